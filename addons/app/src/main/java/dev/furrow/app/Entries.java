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
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Hands authored objects to the subsystems of one world that collect their types. */
final class Entries {
  /** One subsystem's interest in one type. */
  static final class Collector<T> {
    private final Node node;
    private final Class<T> type;
    private final BiConsumer<Entity, ? super T> added;
    private final BiConsumer<Entity, ? super T> removed;

    /** Rises each time that the subsystem ends, which cancels what it is still to be told. */
    private int life;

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
        int then = life;
        added.accept(authored.entity, entry);
        Runnable removal =
            () -> {
              if (life == then) {
                removed.accept(authored.entity, entry);
              }
            };
        if (authored.offered) {
          authored.handed(removal);
        } else {
          // It has just destroyed the entity.
          removal.run();
        }
      }
    }
  }

  private final Realm realm;

  /** By rank. It is replaced, so that a loop can go on over the old one. */
  private List<Collector<?>> collectors = List.of();

  Entries(Realm realm) {
    this.realm = realm;
  }

  boolean any() {
    return !collectors.isEmpty();
  }

  /** Also hands it those that exist. */
  void add(Collector<?> collector) {
    collectors =
        Stream.concat(collectors.stream(), Stream.of(collector))
            .sorted(Comparator.comparingInt(each -> each.node.rank))
            .toList();
    realm.author().ledger.inOrderMade().forEach(authored -> offer(authored, collector));
  }

  void remove(Node node) {
    if (!node.collectors.isEmpty()) {
      node.collectors.forEach(collector -> collector.life++);
      collectors = collectors.stream().filter(collector -> !collector.node.equals(node)).toList();
    }
  }

  void offer(Authored authored) {
    authored.offered = realm.author().ledger.has(authored);
    for (Collector<?> collector : collectors) {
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
