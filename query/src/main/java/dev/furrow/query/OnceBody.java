package dev.furrow.query;

import dev.furrow.Entity;
import dev.furrow.Tick;
import dev.furrow.query.kernel.Workspace;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The body of a {@code once}. */
public final class OnceBody extends Body {
  private final PlainCall call;

  OnceBody(Supply supply, Access access, @Nullable String sideEffect, PlainCall call) {
    super(supply, access, sideEffect);
    this.call = call;
  }

  @Override
  public void start() {
    supply.start(new Changes(Map.of()), false);
  }

  @Override
  public void prepare(Tick tick) {
    var _ = supply.prepare(tick, List.of());
  }

  public void run(Workspace work) throws Exception {
    call.invoke(null, supply.argumentsFor(work, Entity.NONE.bits()));
  }
}
