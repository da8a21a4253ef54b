package dev.furrow.world;

import dev.furrow.query.Filters;
import dev.furrow.storage.Storage;

/** The {@link Edit} that sequential systems are given. */
final class SystemEdit extends EntityCalls {
  private final Storage storage;
  private final Filters filters;

  SystemEdit(Storage storage, Filters filters) {
    this.storage = storage;
    this.filters = filters;
  }

  @Override
  Storage reading() {
    if (!storage.gate().isInEdit()) {
      throw new IllegalStateException(
          "This Edit was kept after its system's call. Use it only inside the call; between ticks, call the World.");
    }
    return storage;
  }

  @Override
  Storage changing() {
    return reading();
  }

  @Override
  Filters filters() {
    var _ = reading();
    return filters;
  }
}
