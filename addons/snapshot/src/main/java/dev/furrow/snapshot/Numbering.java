package dev.furrow.snapshot;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Entities;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/** Some entities of one world, numbered from 0 in the order added. */
final class Numbering {
  private final LongArrayList handles = new LongArrayList();
  private final IntIntHashMap bySlot = new IntIntHashMap();

  /** Returns false, and does nothing, if the slot has a number. */
  boolean add(long handle) {
    return bySlot.getIfAbsentPut((int) handle, size()) == size() && handles.add(handle);
  }

  int size() {
    return handles.size();
  }

  long handle(int number) {
    return handles.get(number);
  }

  /** Returns -1 for any other handle. */
  int of(long handle) {
    int number = ofSlot((int) handle);
    return number >= 0 && handles.get(number) == handle ? number : -1;
  }

  /** Returns -1 for any other slot. */
  int ofSlot(int slot) {
    return bySlot.getIfAbsent(slot, -1);
  }

  Entities toEntities() {
    return INTERNALS.listed(handles.toArray(), size());
  }
}
