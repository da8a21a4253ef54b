package dev.furrow;

import java.io.Serializable;

/**
 * The shapes of function that {@link Systems} accepts. Write a lambda with typed parameters, or a
 * method reference; there is no need to name these types. They are serializable only because that
 * is how Java lets a library find a lambda's method.
 */
public interface Fn extends Serializable {
  /** A function of one parameter that returns what it writes. */
  @FunctionalInterface
  interface Each1<A, R> extends Fn {
    R apply(A a) throws Exception;
  }

  /** A function of two parameters that returns what it writes. */
  @FunctionalInterface
  interface Each2<A, B, R> extends Fn {
    R apply(A a, B b) throws Exception;
  }

  /** A function of three parameters that returns what it writes. */
  @FunctionalInterface
  interface Each3<A, B, C, R> extends Fn {
    R apply(A a, B b, C c) throws Exception;
  }

  /** A function of four parameters that returns what it writes. */
  @FunctionalInterface
  interface Each4<A, B, C, D, R> extends Fn {
    R apply(A a, B b, C c, D d) throws Exception;
  }

  /** A function of five parameters that returns what it writes. */
  @FunctionalInterface
  interface Each5<A, B, C, D, E, R> extends Fn {
    R apply(A a, B b, C c, D d, E e) throws Exception;
  }

  /** A function of six parameters that returns what it writes. */
  @FunctionalInterface
  interface Each6<A, B, C, D, E, F, R> extends Fn {
    R apply(A a, B b, C c, D d, E e, F f) throws Exception;
  }

  /** A function of seven parameters that returns what it writes. */
  @FunctionalInterface
  interface Each7<A, B, C, D, E, F, G, R> extends Fn {
    R apply(A a, B b, C c, D d, E e, F f, G g) throws Exception;
  }

  /** A function of eight parameters that returns what it writes. */
  @FunctionalInterface
  interface Each8<A, B, C, D, E, F, G, H, R> extends Fn {
    R apply(A a, B b, C c, D d, E e, F f, G g, H h) throws Exception;
  }

  /** A run condition of no parameters. */
  @FunctionalInterface
  interface Test0 extends Fn {
    boolean test() throws Exception;
  }

  /** A run condition of one parameter. */
  @FunctionalInterface
  interface Test1<A> extends Fn {
    boolean test(A a) throws Exception;
  }

  /** A run condition of two parameters. */
  @FunctionalInterface
  interface Test2<A, B> extends Fn {
    boolean test(A a, B b) throws Exception;
  }

  /** A function of no parameters that returns nothing. */
  @FunctionalInterface
  interface Visit0 extends Fn {
    void accept() throws Exception;
  }

  /** A function of one parameter that returns nothing. */
  @FunctionalInterface
  interface Visit1<A> extends Fn {
    void accept(A a) throws Exception;
  }

  /** A function of two parameters that returns nothing. */
  @FunctionalInterface
  interface Visit2<A, B> extends Fn {
    void accept(A a, B b) throws Exception;
  }

  /** A function of three parameters that returns nothing. */
  @FunctionalInterface
  interface Visit3<A, B, C> extends Fn {
    void accept(A a, B b, C c) throws Exception;
  }

  /** A function of four parameters that returns nothing. */
  @FunctionalInterface
  interface Visit4<A, B, C, D> extends Fn {
    void accept(A a, B b, C c, D d) throws Exception;
  }

  /** A function of five parameters that returns nothing. */
  @FunctionalInterface
  interface Visit5<A, B, C, D, E> extends Fn {
    void accept(A a, B b, C c, D d, E e) throws Exception;
  }

  /** A function of six parameters that returns nothing. */
  @FunctionalInterface
  interface Visit6<A, B, C, D, E, F> extends Fn {
    void accept(A a, B b, C c, D d, E e, F f) throws Exception;
  }

  /** A function of seven parameters that returns nothing. */
  @FunctionalInterface
  interface Visit7<A, B, C, D, E, F, G> extends Fn {
    void accept(A a, B b, C c, D d, E e, F f, G g) throws Exception;
  }

  /** A function of eight parameters that returns nothing. */
  @FunctionalInterface
  interface Visit8<A, B, C, D, E, F, G, H> extends Fn {
    void accept(A a, B b, C c, D d, E e, F f, G g, H h) throws Exception;
  }
}
