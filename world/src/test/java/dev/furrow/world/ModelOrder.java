package dev.furrow.world;

import dev.furrow.Entity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The {@link Model}'s handles and storage order: a list of entities for each set of types. */
final class ModelOrder {
  private static final int CHUNK = 1024;

  final List<Entity> everIssued = new ArrayList<>(List.of(Entity.NONE));
  private final Map<String[], List<Entity>> tables = new TreeMap<>(Arrays::compare);
  private final Deque<Entity> nextHandles = new ArrayDeque<>();
  private long slots;

  Entity issue() {
    everIssued.add(nextHandles.isEmpty() ? new Entity(1L << 32 | slots++) : nextHandles.pop());
    return everIssued.getLast();
  }

  void release(Entity entity) {
    nextHandles.push(new Entity(entity.bits() + (1L << 32)));
  }

  List<Entity> tableOf(Set<Class<?>> types) {
    String[] names = types.stream().map(Class::getName).sorted().toArray(String[]::new);
    return tables.computeIfAbsent(names, _ -> new ArrayList<>());
  }

  Collection<List<Entity>> tables() {
    return tables.values();
  }

  List<Entity> all() {
    return tables().stream().flatMap(List::stream).toList();
  }

  /** The last row fills the gap. */
  static void leave(List<Entity> table, Entity entity) {
    table.set(table.indexOf(entity), table.getLast());
    table.removeLast();
  }

  /** A table's last rows were another's: their full chunks go ahead of its partly filled one. */
  static void arriveByChunk(List<Entity> table, int rows) {
    int before = table.size() - rows;
    int inFullChunks = rows - rows % CHUNK;
    Collections.rotate(table.subList(before - before % CHUNK, before + inFullChunks), inFullChunks);
  }
}
