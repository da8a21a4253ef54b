package dev.furrow.world;

import dev.furrow.query.Filters;
import dev.furrow.spi.Host;
import dev.furrow.storage.Storage;
import java.util.function.Supplier;

/** The {@link Edit} that sequential systems are given. */
final class SystemEdit extends EntityCalls {
  private final Storage storage;
  private final Filters filters;

  private final Supplier<Host> host;
  private final boolean expires;

  /**
   * @param expires false for add-ons', which also works between ticks
   */
  SystemEdit(Storage storage, Filters filters, Supplier<Host> host, boolean expires) {
    this.host = host;
    this.expires = expires;
    this.storage = storage;
    this.filters = filters;
  }

  @Override
  Storage reading() {
    if (expires && !storage.gate().isInEdit()) {
      throw new IllegalStateException(
          "This Edit was kept after its system's call. Use it only inside the call; between ticks, call the World.");
    }
    return storage;
  }

  @Override
  public Host host() {
    return host.get();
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
