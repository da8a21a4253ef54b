package dev.furrow.storage;

/** A structural change to one entity. */
public enum Change {
  SPAWN,
  SET,
  REMOVE,
  DESTROY
}
