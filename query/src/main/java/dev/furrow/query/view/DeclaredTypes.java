package dev.furrow.query.view;

import static java.util.Objects.requireNonNull;

import dev.furrow.storage.Store;

/** The components that a {@code chunks} system said that it would use. Immutable. */
public final class DeclaredTypes {
  private final Store[] read;
  private final Store[] written;

  public DeclaredTypes(Store[] read, Store[] written) {
    this.read = read;
    this.written = written;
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
