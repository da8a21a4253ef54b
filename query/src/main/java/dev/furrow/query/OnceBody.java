package dev.furrow.query;

import dev.furrow.query.kernel.Workspace;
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

  public void run(Workspace work) throws Exception {
    call.invoke(null, supply.argumentsFor(work));
  }
}
