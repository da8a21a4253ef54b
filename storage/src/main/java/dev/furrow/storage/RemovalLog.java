package dev.furrow.storage;

import dev.furrow.Entity;
import dev.furrow.storage.events.EventLog;
import dev.furrow.storage.events.Events;

/** Writes down each entity that loses a type, for the systems that read its removals. */
public final class RemovalLog extends RowState {
  private final Rows rows;
  private final EventLog log;

  private RemovalLog(Store store, EventLog log) {
    super(store);
    this.rows = store.storage.rows();
    this.log = log;
  }

  /** Returns a type's log, which starts on the first call. The caller must hold the gate. */
  public static EventLog of(Store store, Events events) {
    for (RowState state : store.states) {
      if (state instanceof RemovalLog known) {
        return known.log;
      }
    }
    EventLog log = events.newLog(Entity.class, store);
    store.storage.track(new RemovalLog(store, log));
    return log;
  }

  @Override
  void drop(int location, long handle) {
    if (!rows.isUndoing()) {
      log.addWord(handle);
    }
  }
}
