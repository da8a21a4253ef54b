package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Reducer;
import dev.furrow.spi.SystemDefinition;

/**
 * A system with a result, which has the same bits at any thread count and with SIMD on or off.
 * {@link World#run(Reduction)} returns the result, and {@link #into} makes it a resource.
 *
 * @param <R> the type of the result
 */
public final class Reduction<R> extends Spec<Reduction<R>> {
  Reduction(SystemDefinition definition) {
    super(definition);
  }

  /**
   * Returns a system that sets a resource from the result each time that it runs, in time for the
   * next system: {@code into(Energy::new)}.
   */
  public <T> SystemSpec into(Fn.Each1<R, T> resource) {
    requireNonNull(resource, "The function is null. Pass one that makes a resource.");
    Reducer reducer = requireNonNull(definition().reducer());
    return new SystemSpec(
        definition()
            .reducedBy(new Reducer(reducer.kind(), reducer.first(), reducer.combine(), resource)));
  }

  @Override
  Reduction<R> copy(SystemDefinition changed) {
    return new Reduction<>(changed);
  }
}
