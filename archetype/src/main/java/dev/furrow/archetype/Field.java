package dev.furrow.archetype;

import java.lang.classfile.TypeKind;

/**
 * One column of a component.
 *
 * @param path the names that lead to it from the component, such as {@code position.x}
 * @param type the declared type: a primitive or an enum
 * @param kind the primitive that is stored; for an enum, one wide enough for its ordinals
 * @param bytesBefore the total width of the columns that come before it in a block
 */
public record Field(String path, Class<?> type, TypeKind kind, int bytesBefore) {

  /** Returns the bytes that one value takes. */
  public int width() {
    return switch (kind) {
      case BOOLEAN, BYTE -> 1;
      case SHORT, CHAR -> 2;
      case INT, FLOAT -> 4;
      case LONG, DOUBLE -> 8;
      case REFERENCE, VOID -> throw new AssertionError(kind);
    };
  }
}
