package dev.furrow.spi.view;

import java.util.List;

/**
 * The entities that have one set of types.
 *
 * @param size the rows in use
 * @param capacity the rows that its chunks have room for, or 0 if the world is not live
 * @param bytes what its columns take off the heap
 */
public record TableView(
    List<TypeView> types, List<ChunkView> chunks, long size, long capacity, long bytes) {
  /** Returns a type's position, by its {@link TypeView#id}, or -1. */
  public int positionOf(String id) {
    int position = types.size() - 1;
    while (position >= 0 && !types.get(position).id().equals(id)) {
      position--;
    }
    return position;
  }

  /** Returns what people are shown of its types: components, tags, and logics in order. */
  public List<String> labels() {
    return types.stream().flatMap(type -> type.labels().stream()).toList();
  }
}
