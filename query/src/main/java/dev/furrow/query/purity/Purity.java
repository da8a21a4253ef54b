package dev.furrow.query.purity;

import dev.furrow.Rng;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.UserFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the first reason that code may not run in parallel. */
public final class Purity {
  private static final ClassValue<Optional<String>> CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Optional<String> computeValue(Class<?> record) {
          List<Set<Origin>> arguments = new ArrayList<>();
          Optional<String> effect = Optional.empty();
          for (RecordType.Member member : RecordType.of(record).members()) {
            arguments.add(Origin.shared(member.type()));
            if (effect.isEmpty() && member.type().isRecord()) {
              effect = get(member.type());
            }
          }
          return effect.or(() -> check(new Bytecode(), MethodRef.constructorOf(record), arguments));
        }
      };

  private Purity() {}

  /**
   * Returns a side effect of a function, or null if it has none.
   *
   * @param captured the exact class of each captured value, with {@code Void} for a null
   * @param read the components that it reads, which calls their records' constructors
   */
  public static @Nullable String sideEffect(
      UserFunction function, List<Class<?>> captured, List<Layout> read, Bytecode bytecode) {
    List<Set<Origin>> arguments = new ArrayList<>();
    for (Class<?> type : captured) {
      arguments.add(type == Void.class ? Origin.NONE : Set.of(new Origin.Shared(type, true)));
    }
    for (Class<?> type : function.parameters()) {
      arguments.add(
          Parameter.Kind.of(type).isGranted()
              ? Set.of(new Origin.Granted())
              : type == Rng.class ? Set.of(new Origin.Made(type, null)) : Origin.shared(type));
    }
    String effect = check(bytecode, function.target(), arguments).orElse(null);
    return effect != null ? effect : sideEffectOfReading(read);
  }

  public static @Nullable String sideEffectOfReading(List<Layout> components) {
    for (Layout component : components) {
      Optional<String> effect =
          component.type().isRecord() ? CONSTRUCTORS.get(component.type()) : Optional.empty();
      if (effect.isPresent()) {
        return effect.get();
      }
    }
    return null;
  }

  private static Optional<String> check(
      Bytecode bytecode, MethodRef target, List<Set<Origin>> arguments) {
    try {
      new Calls(bytecode).checkFully(target, arguments);
      return Optional.empty();
    } catch (Obstacle obstacle) {
      return Optional.of(obstacle.reason());
    }
  }
}
