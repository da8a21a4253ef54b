package dev.furrow.bench.jmh;

/** Creates entities in one call, in a new world. */
public class CreateBulkFresh extends CreateBulk {
  @Override
  void undo() {
    population.close();
    population = library.population(size);
  }
}
