package dev.furrow.query;

import dev.furrow.archetype.Layout;
import java.util.Collections;
import java.util.List;

/**
 * What a system uses.
 *
 * @param reads the components whose values, or whose changes, it reads
 * @param sent the classes of event that it sends, with {@code Object} for any
 */
public record Access(
    List<Layout> reads,
    List<Layout> writes,
    List<Class<?>> resources,
    List<Class<?>> sent,
    List<Class<?>> received) {

  /** Returns whether the order of two systems on one entity can matter. */
  public boolean conflictsWith(Access other) {
    return !Collections.disjoint(writes, other.writes)
        || !Collections.disjoint(writes, other.reads)
        || !Collections.disjoint(reads, other.writes);
  }

  public boolean mayReceiveFrom(Access other) {
    return !received.isEmpty()
        && (other.sent.contains(Object.class) || !Collections.disjoint(received, other.sent));
  }

  public boolean sharesMutableResource(Access other) {
    return !Collections.disjoint(resources(true), other.resources);
  }

  /** Returns the resources that count as written, or those that are values. */
  public List<Class<?>> resources(boolean mutable) {
    return resources.stream()
        .filter(type -> mutable != (type.isRecord() || type.isEnum()))
        .toList();
  }
}
