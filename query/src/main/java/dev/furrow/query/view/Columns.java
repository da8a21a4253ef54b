package dev.furrow.query.view;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.Store;
import java.util.stream.Collectors;

/** Finds a field's column, and opens a view of it. */
class Columns {
  ColumnView open(ChunkView chunk, Class<?> component, String path, Class<?> primitive) {
    Store store = chunk.store(component);
    Field field = find(store.layout(), path, primitive);
    return switch (field.kind()) {
      case FLOAT -> new ColumnView.Floats(chunk, store, field);
      case DOUBLE -> new ColumnView.Doubles(chunk, store, field);
      case INT -> new ColumnView.Ints(chunk, store, field);
      case LONG -> new ColumnView.Longs(chunk, store, field);
      case SHORT -> new ColumnView.Shorts(chunk, store, field);
      case CHAR -> new ColumnView.Chars(chunk, store, field);
      case BYTE -> new ColumnView.Bytes(chunk, store, field);
      case BOOLEAN -> new ColumnView.Booleans(chunk, store, field);
      case REFERENCE, VOID -> throw new AssertionError(field);
    };
  }

  private static Field find(Layout component, String path, Class<?> primitive) {
    for (Field field : component.fields()) {
      if (field.type() == primitive && field.path().equals(path)) {
        return field;
      }
    }
    throw new IllegalArgumentException(
        "%s has no %s field %s. Its columns are: %s."
            .formatted(
                component.name(),
                primitive,
                path,
                component.withoutReferences().fields().stream()
                    .map(field -> field.type().getSimpleName() + " " + field.path())
                    .collect(Collectors.joining(", "))));
  }
}
