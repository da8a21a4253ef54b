package dev.furrow.world;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Links;
import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.Name;
import dev.furrow.Prefab;
import dev.furrow.Query;
import dev.furrow.query.Filters;
import dev.furrow.spi.Host;
import dev.furrow.spi.Term;
import dev.furrow.storage.BulkSpawn;
import dev.furrow.storage.Copier;
import dev.furrow.storage.Names;
import dev.furrow.storage.Parts;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The calls that a world and its sequential systems share. Its parts check which thread calls them.
 */
abstract sealed class EntityCalls implements Edit, Host.Source permits ArchetypeWorld, SystemEdit {
  static final String NOT_IN_PARALLEL =
      "A parallel() system cannot make this call. Use its parameters, or remove parallel().";

  /** Returns the storage, or throws if this object may not be used now. */
  abstract Storage reading();

  /** Does the same for a change. */
  abstract Storage changing();

  abstract Filters filters();

  @Override
  public Entity spawn(Bundle... parts) {
    return changing().calls().spawn(parts);
  }

  @Override
  public Entities spawn(int count, IntFunction<? extends Bundle> parts) {
    return changing().calls().spawn(count, parts);
  }

  @Override
  public Entity spawn(Prefab prefab, Bundle... overrides) {
    Storage storage = changing();
    return storage.change(
        () -> new Entity(BulkSpawn.oneOfPrefab(storage, prefab, parts(overrides))));
  }

  @Override
  public Entities spawn(Prefab prefab, int count) {
    Storage storage = changing();
    BulkSpawn.check(count);
    return storage.change(() -> BulkSpawn.ofPrefab(storage, count, prefab, null));
  }

  @Override
  public Entities spawn(Prefab prefab, int count, IntFunction<? extends Bundle> overrides) {
    Storage storage = changing();
    BulkSpawn.check(count, overrides);
    return storage.change(() -> BulkSpawn.ofPrefab(storage, count, prefab, overrides));
  }

  @Override
  public Entity copy(Entity entity, Bundle... overrides) {
    Storage storage = changing();
    return storage.change(
        () -> new Entity(Copier.copy(storage, storage.living(entity, "copy"), parts(overrides))));
  }

  @Override
  public boolean destroy(Entity entity) {
    return changing().calls().destroy(entity);
  }

  @Override
  public void clear() {
    var _ = changing();
    query().includeDisabled().destroy();
  }

  @Override
  public boolean isAlive(Entity entity) {
    return reading().isAlive(entity);
  }

  @Override
  public long count() {
    return reading().count();
  }

  @Override
  public void set(Entity entity, Bundle... parts) {
    changing().calls().set(entity, parts);
  }

  @Override
  public boolean add(Entity entity, Class<? extends Component> type) {
    Storage storage = changing();
    return storage.change(() -> {
      Store store = store(type);
      long handle = storage.living(entity, "add " + store.layout().name() + " to");
      return !store.has(entity) && storage.edits().set(handle, Parts.byDefault(store));
    });
  }

  @Override
  public boolean remove(Entity entity, Class<? extends Bundle> type) {
    return changing().calls().remove(entity, type);
  }

  @Override
  public boolean has(Entity entity, Class<? extends Component> type) {
    return components(type).has(entity);
  }

  @Override
  public <T extends Component> T get(Entity entity, Class<T> type) {
    return components(type).get(entity);
  }

  @Override
  @SuppressWarnings("unchecked") // A store gives and takes only the class that it was made for.
  public <T extends Component> Components<T> components(Class<T> type) {
    return (Components<T>) store(type);
  }

  @Override
  @SuppressWarnings("unchecked") // The same holds for its lists.
  public <T extends MultiComponent> Multi<T> multi(Entity entity, Class<T> type) {
    return (Multi<T>) store(type).asLists().view(Storage.bits(entity));
  }

  @Override
  public Query query(Class<?>... components) {
    Term with = Term.of(Term.Role.WITH, components);
    return INTERNALS.queryOf(filters().select(with.types().isEmpty() ? List.of() : List.of(with)));
  }

  @Override
  public Optional<Entity> find(String name) {
    Storage storage = reading();
    Name checked = new Name(name);
    return storage.use(NOT_IN_PARALLEL, () -> Names.of(storage).find(checked.text()));
  }

  @Override
  public Optional<Entity> find(Entity parent, String name) {
    Storage storage = reading();
    Name checked = new Name(name);
    return storage.use(NOT_IN_PARALLEL, () -> Names.of(storage).find(parent, checked.text()));
  }

  @Override
  public void disable(Entity entity) {
    changing().calls().setEnabled(entity, false);
  }

  @Override
  public void disable(Entity entity, Class<? extends Component> type) {
    var _ = changing();
    components(type).disable(entity);
  }

  @Override
  public void enable(Entity entity) {
    changing().calls().setEnabled(entity, true);
  }

  @Override
  public void enable(Entity entity, Class<? extends Component> type) {
    var _ = changing();
    components(type).enable(entity);
  }

  @Override
  public boolean isEnabled(Entity entity) {
    Storage storage = reading();
    storage.gate().checkRead();
    return storage.toggles().isEnabled(Storage.bits(entity));
  }

  @Override
  public boolean isEnabled(Entity entity, Class<? extends Component> type) {
    return components(type).isEnabled(entity);
  }

  @Override
  public void link(Entity source, Link link, Entity target) {
    Storage storage = changing();
    storage.change(() ->
        storage
            .linker()
            .link(storage.living(source, "link from"), link, storage.living(target, "link to")));
  }

  @Override
  public boolean unlink(Entity source, Class<? extends Link> type, Entity target) {
    Storage storage = changing();
    return storage.change(() ->
        storage.linker().unlink(Storage.bits(source), store(type).asLinks(), Storage.bits(target)));
  }

  @Override
  @SuppressWarnings("unchecked") // A type of link holds only records of its class.
  public <T extends Link> Links<T> links(Class<T> type) {
    return (Links<T>) store(type).asLinks();
  }

  @Override
  public void setParent(Entity child, Entity parent, int index) {
    Storage storage = changing();
    storage.change(() ->
        storage
            .linker()
            .setParent(
                storage.living(child, "link from"), storage.living(parent, "link to"), index));
  }

  private Store store(Class<?> type) {
    Storage storage = reading();
    storage.gate().checkRead();
    return storage.catalog().store(type);
  }

  private Parts parts(Bundle[] bundles) {
    return Parts.of(reading().catalog(), bundles);
  }
}
