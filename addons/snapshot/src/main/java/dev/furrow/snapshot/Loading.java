package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.World;
import dev.furrow.spi.Calls;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.image.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Replaces a world's state with a file's. All that can fail comes before the first change. */
final class Loading {
  private final Host host;
  private final Known known;
  private final Saved saved;
  private final Shelf shelf;
  private final ItemBinder items;
  private final ImageBinder binder;
  private final Locals locals;

  private Loading(Host host, Known known, Saved saved, Shelf shelf) {
    this.host = host;
    this.known = known;
    this.saved = saved;
    this.shelf = shelf;
    this.items = new ItemBinder(known, saved.items, host, UnaryOperator.identity());
    this.binder = new ImageBinder(host, known, shelf, items, null);
    this.locals = new Locals(host, known.shapes);
  }

  /**
   * @param others classes that the file may name, beside the world's own
   * @param isWhole whether anything after the snapshot is an error
   */
  static void load(
      World world,
      InputStream in,
      Migration migration,
      Collection<Class<?>> others,
      boolean isWhole)
      throws IOException {
    Known known =
        Known.of(
            world,
            requireNonNull(migration, "The migration is null. For none, leave it out."),
            others);
    Host host = Host.of(world);
    try (var _ = host.freeze(Keeper.BETWEEN_TICKS);
        Shelf shelf = host.newShelf(true)) {
      prepare(host, known, in, shelf, isWhole).apply();
    }
  }

  private static Loading prepare(
      Host host, Known known, InputStream in, Shelf shelf, boolean isWhole) throws IOException {
    try {
      Saved saved = SavedReader.read(in, shelf, isWhole);
      if (saved.isSelection) {
        throw new SnapshotException(
            "The snapshot has a query's entities, and not a whole world. Use Snapshots.merge().");
      }
      Loading loading = new Loading(host, known, saved, shelf);
      refusing(loading::bind);
      return loading;
    } catch (OutOfMemoryError _) {
      throw outOfHeap();
    }
  }

  /** All that was made is garbage by then, and the world is as it was. */
  static LimitException outOfHeap() {
    return new LimitException("The snapshot does not fit in the heap. Raise -Xmx.");
  }

  /** Codecs and add-ons may throw anything at a value that they never wrote. */
  static void refusing(Runnable binding) {
    try {
      binding.run();
    } catch (SnapshotException | LimitException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new SnapshotException(
          "The snapshot does not fit this world: " + Objects.requireNonNullElse(e.getMessage(), e),
          e);
    } catch (StackOverflowError e) {
      throw new SnapshotException(
          "The snapshot has a key or a value that contains itself, or is nested too deep for this thread's stack.",
          e);
    }
  }

  static SnapshotException lacksAddOn(String name) {
    return new SnapshotException(
        "The snapshot has %s, of an add-on that this world has not started. Start it first, as with Logics.of(world) or Field.of().in(world), or lose it with Migration.dropType()."
            .formatted(name));
  }

  private void bind() {
    Map<Class<?>, @Nullable Object> resources = new LinkedHashMap<>();
    saved.resources.forEach((name, value) -> {
      if (!known.isDropped(name) && !locals.isLocalResource(known.type(name))) {
        if (resources.put(known.type(name), value) != null) {
          throw new SnapshotException(
              "Two resources would become one "
                  + known.type(name).getName()
                  + ". Drop one of them.");
        }
      }
    });
    // Objects that the program holds keep their identity, so these come before any reference to
    // them.
    resources.forEach((type, value) ->
        Optional.ofNullable(host.resources().get(type))
            .ifPresent(existing -> items.adopt(value, existing)));
    resources.values().forEach(items::noteResource);
    saved.extensions.forEach(this::adopt);
    binder.bindEntities(saved);
    binder.bindTheRest(saved);
    resources.forEach((type, value) -> {
      binder.image.resourceTypes.add(type);
      binder.image.resources.add(
          requireNonNull(items.bind(value, type, type.getName()), "a resource is null"));
    });
    Object posts = known.isDropped(Posts.NAME) ? null : saved.extensions.get(Posts.NAME);
    List<Calls> batches =
        posts == null ? List.of() : Posts.callsOf(items.bind(posts, List.class, Posts.PLACE));
    items.finish();
    batches.forEach(calls -> binder.image.posted.add(shelf.batchOf(calls)));
    for (Extension extension : host.extensions()) {
      Optional.ofNullable(formOf(extension))
          .ifPresent(form -> extension.checkForm(form, new AddOnNames(known)));
    }
    shelf.check(binder.image);
  }

  private void adopt(String name, @Nullable Object value) {
    if (!known.isDropped(name) && !name.equals(Posts.NAME)) {
      items.adopt(
          value,
          host.extensions().stream()
              .filter(each -> each.getClass().getName().equals(name))
              .findFirst()
              .orElseThrow(() -> lacksAddOn(name)));
      // One that could not be adopted would be left as it is.
      if (!(items.bind(value, Extension.class, name) instanceof Extension bound
          && host.extensions().contains(bound))) {
        throw new SnapshotException(
            "Cannot load the add-on "
                + name
                + " in place. Give it a Codec.ofMutable(), or mark it @Transient.");
      }
    }
  }

  private @Nullable Object formOf(Extension extension) {
    String name = extension.getClass().getName();
    Item item = known.isDropped(name) ? null : items.itemOf(saved.extensions.get(name));
    return item == null || item.def().kind() != Item.Kind.CODED
        ? null
        : items.bind(item.values().getFirst(), Object.class, name);
  }

  private void apply() {
    host.extensions().forEach(extension -> extension.loading(formOf(extension)));
    locals.release(_ -> false);
    shelf.load(binder.image, locals::isLocalResource);
    for (StoredType placeholder : binder.placeholders) {
      for (long handle : locals.holders(placeholder).toArray()) {
        host.change(new Entity(handle), List.of(), List.of(placeholder));
      }
    }
    items.commit();
    host.extensions().stream()
        .filter(each ->
            !saved.extensions.containsKey(each.getClass().getName())
                || known.isDropped(each.getClass().getName()))
        .forEach(Extension::reset);
    Keeper.tellRestored(host);
  }
}
