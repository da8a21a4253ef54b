package dev.furrow.query.kernel.graph;

import java.lang.classfile.TypeKind;

/** The type of a node. As on the JVM, booleans, bytes, shorts and chars are ints. */
public enum Type {
  INT(TypeKind.INT),
  LONG(TypeKind.LONG),
  FLOAT(TypeKind.FLOAT),
  DOUBLE(TypeKind.DOUBLE),
  /** The outcome of a comparison. */
  MASK(TypeKind.INT),
  /** An object that is the same for every row. */
  REFERENCE(TypeKind.REFERENCE);

  private final TypeKind kind;

  Type(TypeKind kind) {
    this.kind = kind;
  }

  public static Type of(TypeKind kind) {
    return valueOf(kind.asLoadable().name());
  }

  /** Returns how scalar code holds the value. */
  public TypeKind kind() {
    return kind;
  }

  public boolean isWide() {
    return this == LONG || this == DOUBLE;
  }

  public boolean isIntegral() {
    return this == INT || this == LONG;
  }
}
