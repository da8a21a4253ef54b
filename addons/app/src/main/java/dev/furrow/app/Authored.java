package dev.furrow.app;

import dev.furrow.Edit;
import dev.furrow.Entity;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entity that a batch made: a provider's own, or one of its presets' descendants. */
final class Authored {
  /** Null for a descendant. */
  final @Nullable Provider provider;

  Entity entity = Entity.NONE;

  /** Rises in the order made. */
  long number;

  /** How many ticks the world had completed then. */
  long tick;

  /** Whether its entries have been offered to subsystems. */
  boolean offered;

  /** The converters that have been applied. */
  List<Converter> converters = List.of();

  /** Its entries that subsystems have. */
  private List<Entries.Handed<?>> removals = List.of();

  Authored(@Nullable Provider provider) {
    this.provider = provider;
  }

  void applied(Converter converter) {
    converters = converters.isEmpty() ? new ArrayList<>(2) : converters;
    converters.add(converter);
  }

  void handed(Entries.Handed<?> removal) {
    removals = removals.isEmpty() ? new ArrayList<>(2) : removals;
    removals.add(removal);
  }

  void forget(Entries.Collector<?> collector) {
    if (!removals.isEmpty()) {
      removals.removeIf(handed -> handed.collector().equals(collector));
    }
  }

  /** Tells those that hold something for it, last first and once. */
  void release(Edit edit, Failures failures) {
    List<Entries.Handed<?>> toTell = removals;
    List<Converter> toDestroy = converters;
    removals = List.of();
    converters = List.of();
    offered = false;
    for (int i = toTell.size() - 1; i >= 0; i--) {
      Entries.Handed<?> handed = toTell.get(i);
      failures.attempt(() -> handed.takeBack(entity));
    }
    for (int i = toDestroy.size() - 1; i >= 0; i--) {
      Converter converter = toDestroy.get(i);
      failures.attempt(() -> converter.destroy(entity, edit));
    }
  }
}
