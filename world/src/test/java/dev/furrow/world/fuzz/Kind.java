package dev.furrow.world.fuzz;

import java.util.List;

/** The types of single values. Each number widens to those after it, but for the narrow three. */
enum Kind implements Type {
  BYTE("byte"),
  SHORT("short"),
  CHAR("char"),
  INT("int"),
  LONG("long"),
  FLOAT("float"),
  DOUBLE("double"),
  BOOLEAN("boolean"),
  /** An enum in the function's own file, on whose ordinal javac switches directly. */
  NEAR("Near"),
  /** An enum in another file, on which javac switches through a {@code $SwitchMap}. */
  FAR("Far");

  static final List<Kind> ALL = List.of(values());
  static final List<Kind> NUMBERS = List.of(BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE);
  static final List<Kind> WHOLE = List.of(BYTE, SHORT, CHAR, INT, LONG);
  static final List<Kind> REAL = List.of(FLOAT, DOUBLE);
  static final List<Kind> ENUMS = List.of(NEAR, FAR);

  private final String source;

  Kind(String source) {
    this.source = source;
  }

  @Override
  public String source() {
    return source;
  }

  boolean isNumber() {
    return NUMBERS.contains(this);
  }

  boolean isWhole() {
    return WHOLE.contains(this);
  }

  boolean isEnum() {
    return ENUMS.contains(this);
  }

  boolean isNarrow() {
    return compareTo(INT) < 0;
  }

  String cast(String value) {
    return "((" + source + ") " + value + ")";
  }
}
