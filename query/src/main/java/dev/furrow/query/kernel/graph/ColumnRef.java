package dev.furrow.query.kernel.graph;

import dev.furrow.archetype.Field;
import java.lang.classfile.TypeKind;

/**
 * A column that a loop reads or writes.
 *
 * @param block the component's position among the system's, or {@link #SCRATCH}
 */
public record ColumnRef(int block, Field field) {
  /** The running thread's own block, in which every column is eight bytes wide. */
  public static final int SCRATCH = -1;

  /** Where the handle of each row's entity is put, for loops that read it. */
  public static final ColumnRef ENTITY = scratch(0, Type.LONG);

  public static ColumnRef scratch(int column, Type type) {
    TypeKind kind = type.kind();
    return new ColumnRef(SCRATCH, new Field("", void.class, kind, column * Long.BYTES));
  }

  public Type type() {
    return Type.of(field.kind());
  }
}
