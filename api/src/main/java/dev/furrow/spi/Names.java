package dev.furrow.spi;

/** What the names in a file stand for. Each call throws if the name is unknown or was dropped. */
public interface Names {
  /** Returns the class that was saved under a name. */
  Class<?> type(String name);

  /** Returns the constant that was saved under its enum's name and its own. */
  Enum<?> constant(String type, String name);

  /** Returns an object of a class, made as for a file's fields to be put in. */
  Object blank(Class<?> type);

  /** Returns whether the user said to drop a class. */
  boolean isDropped(String name);

  /**
   * Marks a record of an add-on's form. A list of them is loaded without each that holds something
   * dropped or transient, or a function that captured such a thing.
   */
  interface Dispensable {}
}
