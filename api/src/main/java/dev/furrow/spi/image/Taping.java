package dev.furrow.spi.image;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a snapshot in memory keeps a mutable object on a {@link Tape}, so that its form is only made
 * for a file or a reader. See {@link dev.furrow.spi.Coding#ofTaped}.
 *
 * @param <T> the class
 * @param <S> the form
 */
public interface Taping<T, S> {
  /**
   * Appends an object's state. The snapshot does not look into what is put on the tape.
   *
   * @param reached takes the objects whose own state has to be kept too
   */
  void write(T object, Tape tape, Consumer<@Nullable Object> reached);

  /** Reads that back into the same object. Other objects may not have been put back yet. */
  void putBack(T object, Tape tape);

  /** Reads that as a form. Any thread may, while the world goes on, so it reads nothing mutable. */
  S formOf(Tape tape);
}
