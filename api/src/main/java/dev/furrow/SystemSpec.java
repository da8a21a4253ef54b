package dev.furrow;

import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Kind;
import dev.furrow.spi.SystemDefinition.Option;
import dev.furrow.spi.SystemDefinition.Role;
import java.util.Objects;

/**
 * A function and the way to run it, made by {@link Systems}. It is immutable: each method returns a
 * changed copy, and one spec can serve many worlds.
 */
public sealed class SystemSpec permits ChunkSpec {
  private final SystemDefinition definition;

  SystemSpec(Kind kind, Fn function) {
    this(SystemDefinition.of(kind, function));
  }

  SystemSpec(SystemDefinition definition) {
    this.definition = definition;
  }

  /** Keeps to entities that also have all of these components. */
  @SafeVarargs
  public final SystemSpec with(Class<? extends Component>... types) {
    return new SystemSpec(definition.plus(Role.WITH, types));
  }

  /** Leaves out entities that have any of these components. */
  @SafeVarargs
  public final SystemSpec without(Class<? extends Component>... types) {
    return new SystemSpec(definition.plus(Role.WITHOUT, types));
  }

  /** Names the system in errors and in {@link World#explain()}. Default: its class and method. */
  public final SystemSpec named(String name) {
    if (Objects.requireNonNull(name, "The name is null. Pass some text.").isBlank()) {
      throw new IllegalArgumentException("The name is blank. Pass some text.");
    }
    return new SystemSpec(definition.named(name));
  }

  /**
   * Runs the function in parallel although its bytecode does not show that to be safe. The caller
   * answers for what else it touches. It still may not change the world except by its result and
   * its {@link Commands}, nor {@code get} a type that it or a neighbouring {@code parallel()}
   * system writes.
   */
  public final SystemSpec parallel() {
    return new SystemSpec(definition.plus(Option.PARALLEL));
  }

  /**
   * Makes {@code schedule} and {@code run} fail, with the reason, if the system would be serial.
   */
  public final SystemSpec requireParallel() {
    return new SystemSpec(definition.plus(Option.REQUIRE_PARALLEL));
  }

  /**
   * Makes {@code schedule} and {@code run} fail, with the reason, unless the function compiles to a
   * vector loop. This judges the function, so it also passes where SIMD is turned off.
   */
  public final SystemSpec requireVector() {
    return new SystemSpec(definition.plus(Option.REQUIRE_VECTOR));
  }

  /** Returns what was asked for, for the engine and add-ons. */
  public final SystemDefinition definition() {
    return definition;
  }
}
