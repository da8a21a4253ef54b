package dev.furrow.archetype;

import java.lang.classfile.TypeKind;

/**
 * One column of a component.
 *
 * @param path the names that lead to it from the component, such as {@code position.x}
 * @param type the declared type
 * @param kind the primitive that is stored; for an enum, one wide enough for its ordinals; or
 *     {@code REFERENCE}, for a column on the heap
 * @param bytesBefore the total width of the columns that come before it in a block; for a
 *     reference, how many references come before it
 */
public record Field(String path, Class<?> type, TypeKind kind, int bytesBefore) {

  public boolean isReference() {
    return kind == TypeKind.REFERENCE;
  }

  /** Returns the bytes that one value takes off-heap. */
  public int width() {
    return widthOf(kind);
  }

  public static int widthOf(TypeKind kind) {
    return switch (kind) {
      case BOOLEAN, BYTE -> 1;
      case SHORT, CHAR -> 2;
      case INT, FLOAT -> 4;
      case LONG, DOUBLE -> 8;
      case REFERENCE -> 0;
      case VOID -> throw new AssertionError(kind);
    };
  }
}
