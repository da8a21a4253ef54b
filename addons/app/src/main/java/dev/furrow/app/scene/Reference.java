package dev.furrow.app.scene;

import static java.util.Objects.requireNonNull;

import dev.furrow.Prefab;
import org.jspecify.annotations.Nullable;

/** A name in a file, which is bound once what it stands for is known. */
sealed interface Reference extends Pending {
  /** The name of an entity, or a path to one. */
  final class ToEntity implements Reference {
    final String name;
    final int line;
    @Nullable Target target;

    ToEntity(String name, int line) {
      this.name = name;
      this.line = line;
    }

    @Override
    public Object complete(@Nullable Object base, Handles handles) {
      return requireNonNull(target).handle(handles);
    }
  }

  /** The name of a preset of the file, or of a registered prefab. */
  final class ToPreset implements Reference {
    final String name;
    final int line;
    @Nullable Prefab prefab;

    ToPreset(String name, int line) {
      this.name = name;
      this.line = line;
    }

    @Override
    public Object complete(@Nullable Object base, Handles handles) {
      return requireNonNull(prefab);
    }
  }
}
