package dev.furrow.logic;

import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Group;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.Names;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.Image;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Wires one world's parts together. They are for the thread that holds the world, unless they say
 * otherwise.
 */
final class Wiring implements Extension {
  final Host host;
  final Logics logics = new Logics(this);
  final Registry registry;
  final Calls calls = new Calls(this);
  final Lifecycle lifecycle = new Lifecycle(this);
  final TagStacks tags = new TagStacks(this);
  final Mail mail = new Mail(this);
  final Delivery delivery = new Delivery(this);
  final Injector injector = new Injector(this);
  final Attachments.Column attachments;
  final Walk walk;

  Wiring(Host host) {
    this.host = host;
    this.registry = new Registry(this);
    this.attachments = new Attachments.Column(host);
    this.walk = new Walk(this);
    List.of(Group.FIXED_UPDATE, Group.UPDATE, Group.LATE_UPDATE, Group.CLEANUP)
        .forEach(registry::passIn);
    Saving.registerCodecs(this);
  }

  /** Returns a living entity's location, or throws for an action such as "add a tag to". */
  int living(long handle, String action) {
    int location = host.locate(handle);
    if (location < 0) {
      throw new IllegalArgumentException(
          "Cannot %s entity %s: it is not alive in this world. Check isAlive() first."
              .formatted(action, new Entity(handle)));
    }
    return location;
  }

  @Override
  public void hash(Consumer<@Nullable Object> values) {
    new StateHash(this, values).run();
  }

  @Override
  public List<Class<?>> types() {
    return Saving.types(this);
  }

  @Override
  public @Nullable StoredType resolve(Class<?> record, String name, Names names) {
    return Saving.resolve(this, record, name, names);
  }

  @Override
  public void check(Image image) {
    image.tables.forEach(LoadCheck::check);
  }

  @Override
  public void restored() {
    registry.followSeed();
  }

  @Override
  public void reset() {
    Saving.restore(this, new Saving.Shared());
  }

  @Override
  public Object partFor(Entities entities) {
    return new Merging(this, entities).part();
  }

  @Override
  public void merged(Entities entities, @Nullable Object part) {
    new Merging(this, entities).join((Saving.Shared) part);
  }

  @Override
  public void endTick() {
    mail.endTick();
  }

  @Override
  public String explain() {
    return Explanation.of(this);
  }

  @Override
  public Object shownFor(Object value) {
    return value instanceof Actor actor ? actor.entity() : value;
  }

  @Override
  public void close() {
    lifecycle.endAll();
  }
}
