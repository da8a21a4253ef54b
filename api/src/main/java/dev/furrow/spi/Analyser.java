package dev.furrow.spi;

import dev.furrow.Component;
import dev.furrow.Fn;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads users' code. Any thread may call it, and its answers hold for every world. */
public interface Analyser {
  /**
   * Analyses an instance method of one parameter, as objects of exactly one class have it.
   *
   * @param owned the base class of the objects that each belong to one entity
   */
  Usage usageOf(Class<?> type, Method method, Class<?> owned);

  /** Returns why building a component from its row may not be done in parallel, or null. */
  @Nullable String sideEffectOfReading(Class<? extends Component> type);

  /** Returns the name that a system of this lambda or method reference would have. */
  String nameOf(Fn function);

  /** Returns what stands for its method: equal for every reference to that method. */
  Object methodOf(Fn function);

  /** Returns the values that it captured, with any receiver first. */
  List<@Nullable Object> capturedBy(Fn function);

  /**
   * Returns a hash of the code of each of a class's lambdas, by the name of its method. It is empty
   * if the class file cannot be read.
   */
  Map<String, Integer> lambdasIn(Class<?> type);

  /** Returns a lookup that reaches a class's private members, or throws with the line to add. */
  MethodHandles.Lookup lookupIn(Class<?> type);
}
