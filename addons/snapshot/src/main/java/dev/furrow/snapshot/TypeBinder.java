package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredType;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the type of this world that each saved one has become. */
final class TypeBinder {
  private final Host host;
  private final Known known;
  private final Map<SavedType, Optional<StoredType>> found = new HashMap<>();

  TypeBinder(Host host, Known known) {
    this.host = host;
    this.known = known;
  }

  /** Returns null if it is dropped, or was transient and is unknown. */
  @Nullable StoredType of(SavedType type) {
    Optional<StoredType> stored = found.get(type);
    if (stored == null) {
      stored = Optional.ofNullable(find(type));
      found.put(type, stored);
    }
    return stored.orElse(null);
  }

  /** Returns whether a saved type's values are not to be loaded, as it was or is transient. */
  boolean isLocal(SavedType type) {
    if (type.kind == SavedType.Kind.LOCAL) {
      return true;
    }
    StoredType stored = of(type);
    return stored != null && SavedType.kindOf(stored, known.shapes) == SavedType.Kind.LOCAL;
  }

  /** Returns an event's class, or null if it is dropped or transient. */
  @Nullable Class<?> event(SavedType type) {
    Class<?> own = known.isDropped(type.name) ? null : known.type(type.name);
    if (own != null && !own.isRecord() && !own.isEnum()) {
      throw changed(type, "no event");
    }
    return own == null || known.shapes.isTransient(own) ? null : own;
  }

  private @Nullable StoredType find(SavedType type) {
    try {
      if (type.key != null) {
        return keyed(type, type.key);
      }
      Class<?> own =
          type.kind == SavedType.Kind.LOCAL ? known.find(type.name) : known.type(type.name);
      return own == null ? null : checked(type, own);
    } catch (Known.Dropped _) {
      return null;
    }
  }

  private StoredType checked(SavedType type, Class<?> own) {
    if (!Component.class.isAssignableFrom(own)) {
      throw changed(type, "no component");
    }
    StoredType stored = host.type(own.asSubclass(Component.class));
    SavedType.Kind kind = SavedType.kindOf(stored, known.shapes);
    Set<SavedType.Kind> both = EnumSet.of(kind, type.kind);
    boolean isOneValue = !both.contains(SavedType.Kind.LINK) && !both.contains(SavedType.Kind.LIST);
    if (kind != type.kind && !(isOneValue && both.contains(SavedType.Kind.LOCAL))) {
      throw changed(type, "of the kind " + kind);
    }
    return stored;
  }

  private StoredType keyed(SavedType type, String key) {
    Class<?> record = known.find(type.name);
    for (Extension extension : record == null ? List.<Extension>of() : host.extensions()) {
      StoredType stored = extension.resolve(requireNonNull(record), key, new AddOnNames(known));
      if (stored != null && SavedType.kindOf(stored, known.shapes) == type.kind) {
        return stored;
      }
    }
    throw Loading.lacksAddOn(type.name);
  }

  private static SnapshotException changed(SavedType type, String now) {
    return new SnapshotException(
        "%s was saved as the kind %s, and is %s now. Keep the old class under another name, or use Migration.dropType()."
            .formatted(type.name, type.kind, now));
  }
}
