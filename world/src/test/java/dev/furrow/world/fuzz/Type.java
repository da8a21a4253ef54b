package dev.furrow.world.fuzz;

/** The type of a field in generated source. */
sealed interface Type permits Kind, Shape {
  String source();
}
