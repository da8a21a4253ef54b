package dev.furrow.query.purity;

import dev.furrow.Rng;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.UserFunction;
import dev.furrow.spi.Usage;
import dev.furrow.storage.code.HiddenClass;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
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
          return effect.or(() ->
              check(
                  new Calls(new Bytecode(), new Heap()),
                  MethodRef.constructorOf(record),
                  arguments));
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
    String effect =
        check(new Calls(bytecode, new Heap()), function.target(), argumentsOf(function, captured))
            .orElse(null);
    return effect != null ? effect : sideEffectOfReading(read);
  }

  /** Does the same where reading a mutable field of an object of some class counts too. */
  public static @Nullable String sideEffect(
      UserFunction function, List<Class<?>> captured, Class<?> owned) {
    return check(
            new Calls(new Bytecode(), new OwnedHeap(owned)),
            function.target(),
            argumentsOf(function, captured))
        .orElse(null);
  }

  /**
   * Returns the classes that a function gives to add-ons' parameters: all of them if it has no side
   * effect, and else those that are plain to see.
   */
  public static List<Class<?>> namedTypes(UserFunction function, List<Class<?>> captured) {
    Calls calls = new Calls(new Bytecode(), new Heap());
    if (check(calls, function.target(), argumentsOf(function, captured)).isPresent()) {
      calls.named.addAll(NamedTypes.in(function.target()));
    }
    return calls.named.stream().sorted(Comparator.comparing(Class::getName)).toList();
  }

  /** As in {@link dev.furrow.spi.Analyser#usageOf}. */
  public static Usage usageOf(Class<?> type, Method method, Class<?> owned) {
    MethodType signature =
        MethodType.methodType(method.getReturnType(), method.getParameterTypes());
    MethodRef target =
        new MethodRef(
            MethodRef.Dispatch.VIRTUAL, type, method.getName(), HiddenClass.describe(signature));
    List<Set<Origin>> arguments = List.of(Set.of(new Origin.Own(type)), Set.of(HandleCalls.HANDLE));
    Bytecode bytecode = new Bytecode();
    HandleCalls onHandle = new HandleCalls(bytecode);
    String escape = check(onHandle, target, arguments).orElse(null);
    OwnedHeap heap = new OwnedHeap(owned);
    String effect = check(new Calls(bytecode, heap), target, arguments).orElse(null);
    return new Usage(effect, escape, heap.showsIdentity, onHandle.made());
  }

  private static List<Set<Origin>> argumentsOf(UserFunction function, List<Class<?>> captured) {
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
    return arguments;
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
      Calls calls, MethodRef target, List<Set<Origin>> arguments) {
    try {
      calls.checkFully(target, arguments);
      return Optional.empty();
    } catch (Obstacle obstacle) {
      return Optional.of(obstacle.reason());
    }
  }
}
