package dev.furrow.storage.events;

import dev.furrow.EventReader;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Builds the events in a window. {@link EventCompiler} makes a subclass for each class of event. An
 * iterator is another instance of that subclass, so that the JIT allocates neither it nor the
 * events.
 */
@SuppressWarnings("IterableAndIterator") // iterator() never returns this.
abstract class Reader implements EventReader<Object>, Iterator<Object> {
  private final Window window;
  private int next;

  Reader(Window window) {
    this.window = window;
  }

  /** Returns a new reader of the same class. */
  abstract Reader over(Window window);

  abstract Object build(long[] words, @Nullable Object[] objects, int at);

  @Override
  public final int size() {
    return open().size;
  }

  @Override
  public final long lost() {
    return open().lost;
  }

  @Override
  public Object get(int index) {
    Window events = open();
    int at = ((int) events.from + Objects.checkIndex(index, events.size)) & events.mask;
    return build(events.words, events.objects, at);
  }

  @Override
  public Iterator<Object> iterator() {
    return over(open());
  }

  @Override
  public final boolean hasNext() {
    return next < window.size;
  }

  @Override
  public Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException("There are only " + window.size + " events.");
    }
    if ((next & (Window.PRELOAD - 1)) == Window.PRELOAD - 1) {
      window.preload(next + 1);
    }
    return get(next++);
  }

  private Window open() {
    if (window.expired) {
      throw new IllegalStateException(
          "This reader was kept after its system's run. Copy the events out, and keep no reader.");
    }
    return window;
  }
}
