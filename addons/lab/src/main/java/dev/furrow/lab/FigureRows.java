package dev.furrow.lab;

import static java.util.Objects.requireNonNull;

import dev.furrow.World;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row, from a function of the world. Only its first result tells the columns. */
final class FigureRows implements Rows {
  private final World world;
  private final Function<? super World, ? extends Record> figures;
  private final Shape shape;
  private @Nullable Record next;

  FigureRows(World world, Function<? super World, ? extends Record> figures) {
    this.world = world;
    this.figures = figures;
    this.next = measure();
    this.shape = Shape.ofRecord(next.getClass());
  }

  @Override
  public List<Field> fields() {
    return shape.fields;
  }

  @Override
  public void prepare() {
    next = measure();
  }

  @Override
  public void addTo(Output output, @Nullable Long tick) throws IOException {
    Record now = next != null ? next : measure();
    next = null;
    if (now.getClass() != shape.type) {
      throw new IllegalStateException(
          "The figures were a %s, and are now a %s. Return one class of record."
              .formatted(shape.type.getSimpleName(), now.getClass().getSimpleName()));
    }
    List<@Nullable Object> values = shape.valuesOf(now);
    if (tick != null) {
      values.addFirst(tick);
    }
    output.add(values);
  }

  private Record measure() {
    return requireNonNull(figures.apply(world), "The figures are null. Return a record.");
  }
}
