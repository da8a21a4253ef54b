package dev.furrow.logic;

import dev.furrow.spi.StoredType;
import dev.furrow.spi.TypeKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The logics and the tags that the entities of one table have. Immutable. */
final class Kind {
  final LogicList list;
  private final Enum<?>[] tags;
  private final StoredType[] tagTypes;

  Kind(LogicList empty, List<StoredType> types) {
    LogicList found = empty;
    Map<Enum<?>, StoredType> byTag = new LinkedHashMap<>();
    for (StoredType type : types) {
      TypeKey key = type.key();
      if (key != null && key.subject() instanceof LogicList own) {
        found = own;
      } else if (key != null && key.type() == Tags.Stack.class) {
        byTag.put((Enum<?>) key.subject(), type);
      }
    }
    this.list = found;
    this.tags = byTag.keySet().toArray(new Enum<?>[0]);
    this.tagTypes = byTag.values().toArray(new StoredType[0]);
  }

  List<Enum<?>> tags() {
    return List.of(tags);
  }

  /** Returns the type that holds a tag's counts, or null if these entities lack the tag. */
  @Nullable StoredType typeOf(Enum<?> tag) {
    for (int i = 0; i < tags.length; i++) {
      if (tags[i] == tag) {
        return tagTypes[i];
      }
    }
    return null;
  }
}
