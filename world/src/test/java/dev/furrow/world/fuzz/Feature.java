package dev.furrow.world.fuzz;

/**
 * What a function may use. Each function gets only some, or one construct that the compiler does
 * not lift would keep nearly every large function off the vector loop.
 */
enum Feature {
  ARITHMETIC(100),
  DIVISION(50),
  REMAINDER(25),
  BITS(60),
  BRANCHES(80),
  SWITCHES(35),
  RETURNS(35),
  LOOPS(30),
  ARRAYS(20),
  TABLES(20),
  HELPERS(40),
  CONSTRUCTORS(25),
  RECORD_EQUALS(15),
  BASIC_MATH(60),
  ROUNDING(25),
  SIGNS(20),
  FLOOR_DIVISION(20),
  WRAPPER_CALLS(25),
  TRANSCENDENTALS(20),
  THROWS(25),
  COMMANDS(15),
  EVENTS(15),
  RNG(15),
  LOOKUP(15);

  /** The share of functions that have it. */
  final int percent;

  Feature(int percent) {
    this.percent = percent;
  }

  /** Whether it needs a parameter of the function, which helpers are not given. */
  boolean needsParameter() {
    return compareTo(COMMANDS) >= 0;
  }
}
