package dev.furrow.world;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.world.ModelParts.Ping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What the {@link Model}'s readers have yet to see: additions, changes, removals and events. */
final class ModelNews {
  /**
   * The entities that one system has yet to see gain one type, or with {@code changes}, change it.
   */
  record Watch(Class<? extends Component> type, boolean changes, Set<Entity> unseen) {}

  /** What systems and observers must have been given since the last comparison, in order. */
  final List<Object> expected = new ArrayList<>();

  private final List<Watch> watches = new ArrayList<>();
  private final Map<Class<?>, List<List<Object>>> unread = new HashMap<>();
  private final List<Object> eventsOfLastTick = new ArrayList<>();
  private final List<Object> eventsSince = new ArrayList<>();

  /** To a new reader, every entity that has the type has just gained it. */
  void start(Watch watch, Model model) {
    model.entities.keySet().stream()
        .filter(e -> model.has(e, watch.type))
        .forEach(watch.unseen::add);
    watches.add(watch);
  }

  /**
   * Starts to fill a reader's list with events, or with the entities that lose a type. A new reader
   * of events also gets those of the last tick and since.
   */
  void start(List<Object> list, Class<?> type) {
    if (type == Ping.class) {
      list.addAll(eventsOfLastTick);
      list.addAll(eventsSince);
    }
    unread.computeIfAbsent(type, _ -> new ArrayList<>()).add(list);
  }

  void gained(Entity entity, Class<?> type) {
    on(type).forEach(watch -> watch.unseen.add(entity));
  }

  void changed(Entity entity, Class<?> type) {
    on(type).filter(Watch::changes).forEach(watch -> watch.unseen.add(entity));
  }

  void lost(Entity entity, Class<?> type) {
    on(type).forEach(watch -> watch.unseen.remove(entity));
    unread.getOrDefault(type, List.of()).forEach(list -> list.add(entity));
  }

  void send(Ping event) {
    eventsSince.add(event);
    unread.getOrDefault(Ping.class, List.of()).forEach(list -> list.add(event));
  }

  void endTick() {
    eventsOfLastTick.clear();
    eventsOfLastTick.addAll(eventsSince);
    eventsSince.clear();
  }

  private Stream<Watch> on(Class<?> type) {
    return watches.stream().filter(watch -> watch.type == type);
  }
}
