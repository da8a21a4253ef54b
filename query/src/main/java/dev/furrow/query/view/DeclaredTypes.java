package dev.furrow.query.view;

import static java.util.Objects.requireNonNull;

import dev.furrow.storage.Store;
import dev.furrow.storage.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The components that a {@code chunks} system said that it would use. Immutable. */
public final class DeclaredTypes {
  private final Store[] read;
  private final Store[] written;
  private final Function<Store, @Nullable Watch> ownWatch;

  public DeclaredTypes(Store[] read, Store[] written, Function<Store, @Nullable Watch> ownWatch) {
    this.read = read;
    this.written = written;
    this.ownWatch = ownWatch;
  }

  /** Returns the system's own watch on a type, which its writes do not mark. */
  @Nullable Watch ownWatch(Store store) {
    return ownWatch.apply(store);
  }

  Store store(Class<?> type) {
    requireNonNull(type, "The type is null. Pass a component's class.");
    for (Store store : written) {
      if (store.layout().type() == type) {
        return store;
      }
    }
    for (Store store : read) {
      if (store.layout().type() == type) {
        return store;
      }
    }
    throw new IllegalArgumentException(
        "This system did not declare %s. Add reads(%<s.class) or writes(%<s.class) to it."
            .formatted(type.getSimpleName()));
  }

  /** Returns the written types whose changes someone reads. */
  public List<Store> watched() {
    List<Store> watched = List.of();
    for (Store store : written) {
      if (store.isWatched()) {
        watched = new ArrayList<>(watched);
        watched.add(store);
      }
    }
    return watched;
  }

  boolean isWritten(Store store) {
    for (Store each : written) {
      if (each.equals(store)) {
        return true;
      }
    }
    return false;
  }

  static IllegalStateException readOnly(Store store) {
    return new IllegalStateException(
        "This system only reads %s. Add writes(%<s.class) to it.".formatted(store.layout().name()));
  }
}
