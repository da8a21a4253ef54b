package dev.furrow.spi;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A method of objects that each belong to one entity, as a vector loop. It copies the objects'
 * primitive fields to columns and back. The method must have no side effect, as {@link Usage}
 * judges that.
 */
public interface VectorMethod {
  /**
   * Does what calling the method for a range of rows would. Returns false, and does nothing, if the
   * loop is not ready or does not suit them. Any thread that holds the chunk may call it.
   *
   * @param objects those of the chunk
   * @param handle answers the calls that are the same for all of the chunk
   * @param hand as in {@link Host.Task}
   * @param plainly is given the rows that the loop has to leave, in order
   */
  boolean run(
      StoredChunk chunk,
      int from,
      int to,
      @Nullable Object[] objects,
      Object handle,
      int hand,
      Rows plainly)
      throws RowFailure;

  /**
   * Says whether it is a vector loop, and if not why, as {@link dev.furrow.World#explain()} would.
   */
  String explain();

  /** Calls the method itself. */
  @FunctionalInterface
  interface Rows {
    /** Takes a range of rows. */
    void call(StoredChunk chunk, int from, int to) throws RowFailure;
  }

  /**
   * Names the method, and says what the methods of its parameter mean. Any other has no vector
   * form.
   *
   * @param owned the base class of the objects, whose own fields the method does not use
   * @param getters take a class, and return the entity's component
   * @param setter takes a component, and replaces the entity's
   * @param entity returns the entity
   * @param uniform give one answer for a whole chunk
   */
  record Shape(
      java.lang.reflect.Method method,
      Class<?> owned,
      Set<String> getters,
      String setter,
      String entity,
      Set<String> uniform) {}
}
