package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Store;

/** An operation on entities from outside any system. The world starts full. */
public abstract class StoreOperation extends Operation {
  @SuppressWarnings("NullAway.Init") // JMH sets the parameters after construction.
  Store store;

  @Override
  void open() {
    store = library.store(size);
    store.create();
  }

  @Override
  public final void close() {
    store.close();
  }
}
