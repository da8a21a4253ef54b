package dev.furrow.bench.jmh;

/** Creates entities one at a time, in a new world. */
public class CreateFresh extends Create {
  @Override
  void undo() {
    population.close();
    population = library.population(size);
  }
}
