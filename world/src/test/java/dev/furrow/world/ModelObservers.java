package dev.furrow.world;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Observer;
import dev.furrow.Subscription;
import dev.furrow.World;
import dev.furrow.world.ModelLinks.Edge;
import dev.furrow.world.ModelParts.Label;
import dev.furrow.world.ModelParts.Ping;
import dev.furrow.world.Parts.Frozen;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The {@link Model}'s observers. A change reaches them by type name, and then as registered. */
final class ModelObservers {
  enum Moment {
    ADD,
    SET,
    REPLACE,
    REMOVE,
    DESTROY
  }

  /** An observer that notes its calls, and may answer each with a command. */
  record Listener(int id, Moment moment, Class<? extends Component> type, boolean answers) {
    Subscription subscribe(World world, List<Object> calls) {
      Observer<Object> observer =
          (entity, value, commands) -> {
            calls.add(List.of(this, entity, value));
            if (answers && freezes()) {
              commands.set(entity, new Frozen());
            } else if (answers) {
              commands.send(new Ping(entity, id));
            }
          };
      return switch (moment) {
        case ADD -> world.onAdd(type, observer);
        case SET -> world.onSet(type, observer);
        case REPLACE -> world.onReplace(type, observer);
        case REMOVE -> world.onRemove(type, observer);
        case DESTROY ->
            world.onDestroy((entity, commands) -> observer.accept(entity, entity, commands));
      };
    }

    /** Setting a value in answer to one being set might never end. */
    private boolean freezes() {
      return moment != Moment.SET && moment != Moment.REPLACE;
    }
  }

  final List<Listener> listeners = new ArrayList<>();
  private final Model model;

  ModelObservers(Model model) {
    this.model = model;
  }

  void born(Entity entity) {
    given(entity, Set.of(), model.typesOf(entity));
  }

  void replacing(Entity entity, Set<Class<?>> types) {
    among(entity, types).forEach(type -> tell(Moment.REPLACE, entity, type));
  }

  /** Returns the values, in storage order, of the one type with objects that systems write. */
  Map<Entity, Label> labels() {
    Map<Entity, Label> labels = new LinkedHashMap<>();
    if (listeners.stream().anyMatch(l -> l.moment == Moment.REPLACE && l.type == Label.class)) {
      for (Entity entity : ModelFilter.everything(true).entities(model)) {
        if (model.typesOf(entity).contains(Label.class)) {
          labels.put(entity, model.get(entity, Label.class));
        }
      }
    }
    return labels;
  }

  void replacedSince(Map<Entity, Label> labels) {
    labels.forEach((entity, old) -> {
      if (!Objects.equals(old.text(), model.get(entity, Label.class).text())) {
        tell(Moment.REPLACE, entity, Label.class, old);
      }
    });
  }

  void given(Entity entity, Set<Class<?>> before, Set<Class<?>> types) {
    for (Class<?> type : among(entity, types)) {
      if (!before.contains(type)) {
        tell(Moment.ADD, entity, type);
      }
      tell(Moment.SET, entity, type);
    }
  }

  void removing(Entity entity, Collection<Class<?>> types) {
    among(entity, types).forEach(type -> tell(Moment.REMOVE, entity, type));
  }

  void dying(Entity entity) {
    listeners.stream()
        .filter(l -> l.moment == Moment.DESTROY)
        .forEach(l -> call(l, entity, entity));
    removing(entity, model.typesOf(entity));
  }

  void tell(Moment moment, Edge edge) {
    tell(moment, edge.source(), edge.type(), model.links.valueOf(edge));
  }

  private void tell(Moment moment, Entity entity, Class<?> type) {
    if (ModelParts.isLink(type)) {
      model.links.from(entity, type).forEach(edge -> tell(moment, edge));
    } else {
      tell(moment, entity, type, model.valueOf(entity, type));
    }
  }

  private void tell(Moment moment, Entity entity, Class<?> type, Object value) {
    for (Listener listener : listeners) {
      if (listener.moment == moment && listener.type == type) {
        call(listener, entity, value);
      }
    }
  }

  private void call(Listener listener, Entity entity, Object value) {
    model.news.expected.add(List.of(listener, entity, value));
    if (listener.answers && listener.freezes()) {
      model.commands.add(() -> model.set(entity, ModelParts.valuesOf(new Frozen())), entity);
    } else if (listener.answers) {
      model.commands.add(() -> model.news.send(new Ping(entity, listener.id)));
    }
  }

  private List<Class<?>> among(Entity entity, Collection<Class<?>> types) {
    return listeners.isEmpty()
        ? List.of()
        : model.typesOf(entity).stream().filter(types::contains).toList();
  }
}
