package dev.furrow.app;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Hands authored objects to the subsystems of one world that collect their types. */
final class Entries {
  /** One subsystem's interest in one type. */
  static final class Collector<T> {
    private final Node node;
    private final Class<T> type;
    private final BiConsumer<Entity, ? super T> added;
    private final BiConsumer<Entity, ? super T> removed;

    /** How many entries it has. */
    private int held;

    Collector(
        Node node,
        Class<T> type,
        BiConsumer<Entity, ? super T> added,
        BiConsumer<Entity, ? super T> removed) {
      this.node = node;
      this.type = type;
      this.added = added;
      this.removed = removed;
    }

    private void hand(Authored authored, Object candidate) {
      if (authored.offered && node.state == Node.State.RUNNING && type.isInstance(candidate)) {
        T entry = type.cast(candidate);
        added.accept(authored.entity, entry);
        Handed<T> handed = new Handed<>(this, entry);
        if (authored.offered) {
          held++;
          authored.handed(handed);
        } else {
          // It has just destroyed the entity.
          removed.accept(authored.entity, entry);
        }
      }
    }
  }

  /** An entry that a subsystem has. */
  record Handed<T>(Collector<T> collector, T entry) {
    void takeBack(Entity entity) {
      if (collector.node.state == Node.State.RUNNING) {
        collector.held--;
        collector.removed.accept(entity, entry);
      }
    }
  }

  private final Realm realm;

  private final Set<Collector<?>> collectors = new LinkedHashSet<>();

  /** Null after a change. A loop can go on over the old one. */
  private @Nullable List<Collector<?>> byRank;

  Entries(Realm realm) {
    this.realm = realm;
  }

  boolean any() {
    return !collectors.isEmpty();
  }

  /** Also hands it those that exist. */
  void add(Collector<?> collector) {
    collectors.add(collector);
    byRank = null;
    realm.author().ledger.inOrderMade().forEach(authored -> offer(authored, collector));
  }

  /** A subsystem that ends is not told of the entries that it still has. */
  void remove(Node node) {
    for (Collector<?> collector : node.collectors) {
      collectors.remove(collector);
      byRank = null;
      if (collector.held > 0) {
        realm.author().ledger.inOrderMade().forEach(authored -> authored.forget(collector));
        collector.held = 0;
      }
    }
  }

  void offer(Authored authored) {
    authored.offered = realm.author().ledger.has(authored);
    if (byRank == null) {
      byRank = collectors.stream().sorted(Comparator.comparingInt(each -> each.node.rank)).toList();
    }
    for (Collector<?> collector : byRank) {
      offer(authored, collector);
    }
  }

  private void offer(Authored authored, Collector<?> collector) {
    if (!authored.offered) {
      return;
    }
    Host host = realm.host();
    for (StoredType stored : host.chunkAt(host.locate(authored.entity.bits())).table().types()) {
      Class<? extends Component> type = stored.valueClass();
      if (authored.offered && stored.key() == null && mayHold(type, collector.type)) {
        valuesOf(authored.entity, type).forEach(value -> collector.hand(authored, value));
      }
    }
    for (int i = 0; i < authored.converters.size(); i++) {
      collector.hand(authored, authored.converters.get(i));
    }
  }

  /** An object may be of a subclass of the type that it is stored as. */
  private static boolean mayHold(Class<?> stored, Class<?> wanted) {
    return !Link.class.isAssignableFrom(stored)
        && (wanted.isAssignableFrom(stored) || !(stored.isRecord() || stored.isEnum()));
  }

  private List<Object> valuesOf(Entity entity, Class<? extends Component> type) {
    Edit edit = realm.host().edit();
    List<Object> values = new ArrayList<>();
    if (edit.has(entity, type) && MultiComponent.class.isAssignableFrom(type)) {
      edit.multi(entity, type.asSubclass(MultiComponent.class)).forEach(values::add);
    } else if (edit.has(entity, type)) {
      values.add(edit.get(entity, type));
    }
    return values;
  }
}
