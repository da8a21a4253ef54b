package dev.furrow.query;

import dev.furrow.Commands;
import dev.furrow.Tick;
import org.jspecify.annotations.Nullable;

/** The body of a {@code once}. */
public final class OnceBody implements Body {
  private final PlainCall call;
  private final @Nullable String sideEffect;

  OnceBody(PlainCall call, @Nullable String sideEffect) {
    this.call = call;
    this.sideEffect = sideEffect;
  }

  @Override
  public Access access() {
    return Access.NONE;
  }

  @Override
  public @Nullable String sideEffect() {
    return sideEffect;
  }

  public void run(Tick tick, Commands commands) throws Exception {
    call.invoke(null, tick, commands);
  }
}
