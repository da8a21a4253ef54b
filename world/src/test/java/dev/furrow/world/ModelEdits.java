package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.ChildOf;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Multi;
import dev.furrow.World;
import dev.furrow.world.ModelLinks.Edge;
import dev.furrow.world.ModelParts.Waypoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Random operations on one entity: its values, lists, disabled state and links. */
record ModelEdits(World world, Model model, ModelDice dice) {
  /** Returns one kind of change, to make to one entity or to many in a row. */
  Function<Entity, ModelOperation> any() {
    var partTypes = dice.partTypes();
    var bundle = dice.bundleType();
    var type = dice.type();
    var valueType = dice.valueType();
    boolean enabled = dice.oneIn(3);
    List<Function<Entity, ModelOperation>> kinds = new ArrayList<>();
    kinds.add(e -> set(e, dice.parts(partTypes)));
    kinds.add(e -> setThroughHandle(e, valueType));
    kinds.add(e -> remove(e, bundle));
    kinds.add(e -> add(e, type));
    kinds.add(this::destroy);
    if (dice.uses(Waypoint.class)) {
      kinds.add(this::editList);
    }
    if (dice.uses(ModelDice.Feature.TOGGLES)) {
      kinds.add(e -> toggle(e, enabled));
      kinds.add(e -> toggle(e, type, enabled));
    }
    if (!dice.links.isEmpty()) {
      var link = dice.oneOf(dice.links);
      kinds.addAll(
          Collections.nCopies(
              3, e -> link(e, (Link) dice.value(link), target(e, link, dice.oneIn(4)))));
      kinds.add(e -> unlink(e, link));
      kinds.add(
          e -> setParent(e, dice.oneIn(3) ? model.links.parent(e) : dice.entity(), dice.below(3)));
    }
    return dice.oneOf(kinds);
  }

  ModelOperation set(Entity e, Bundle... parts) {
    return ModelOperation.doing(
            "set " + e + Arrays.toString(parts),
            () -> world.set(e, parts),
            () -> model.set(e, ModelParts.valuesOf(parts)))
        .or(commands -> commands.set(e, parts), e);
  }

  private <T extends Component> ModelOperation setThroughHandle(Entity e, Class<T> type) {
    T value = type.cast(dice.value(type));
    return ModelOperation.doing(
            "set " + e + " " + value,
            () -> world.components(type).set(e, value),
            () -> model.set(e, ModelParts.valuesOf(value)))
        .or(commands -> commands.set(e, value), e);
  }

  private ModelOperation add(Entity e, Class<? extends Component> type) {
    ModelOperation add =
        ModelOperation.asking(
            "add " + e + " " + type, () -> world.add(e, type), () -> model.add(e, type));
    return ModelParts.DEFAULTS.containsKey(type)
        ? add.or(commands -> commands.add(e, type), e)
        : add;
  }

  private ModelOperation remove(Entity e, Class<? extends Bundle> type) {
    return ModelOperation.asking(
            "remove " + e + " " + type,
            () -> world.remove(e, type),
            () -> model.remove(e, ModelParts.typesIn(type)))
        .or(commands -> commands.remove(e, type), e);
  }

  private ModelOperation destroy(Entity e) {
    return ModelOperation.asking(
            "destroy " + e, () -> world.destroy(e), () -> model.destruction.destroy(e))
        .or(commands -> commands.destroy(e), e);
  }

  private ModelOperation editList(Entity e) {
    Waypoint value = (Waypoint) dice.value(Waypoint.class);
    int kind = dice.below(4);
    int index = dice.below(3);
    Runnable call =
        () -> {
          Multi<Waypoint> list = world.multi(e, Waypoint.class);
          switch (kind) {
            case 0 -> list.add(index, value);
            case 1 -> list.set(index, value);
            case 2 -> list.remove(index);
            default -> list.clear();
          }
        };
    Consumer<List<Object>> edit =
        list -> {
          ModelRefusal.refuseIf(
              kind < 3 && index >= list.size() + (kind == 0 ? 1 : 0),
              IndexOutOfBoundsException.class);
          switch (kind) {
            case 0 -> list.add(index, value);
            case 1 -> list.set(index, value);
            case 2 -> list.remove(index);
            default -> list.clear();
          }
        };
    Runnable append =
        () -> {
          model.add(e, Waypoint.class);
          model.editList(e, list -> list.add(value));
        };
    return ModelOperation.doing("edit the list of " + e, call, () -> model.editList(e, edit))
        .or(commands -> commands.append(e, value), append, e);
  }

  private ModelOperation toggle(Entity e, boolean enabled) {
    return ModelOperation.doing(
            (enabled ? "enable " : "disable ") + e,
            enabled ? () -> world.enable(e) : () -> world.disable(e),
            () -> model.living(e).disabled = !enabled)
        .or(enabled ? commands -> commands.enable(e) : commands -> commands.disable(e), e);
  }

  private ModelOperation toggle(Entity e, Class<? extends Component> type, boolean enabled) {
    Runnable ifPresent =
        () -> {
          if (model.has(e, type)) {
            model.setEnabled(e, type, enabled);
          }
        };
    return ModelOperation.doing(
            (enabled ? "enable " : "disable ") + e + " " + type,
            enabled ? () -> world.enable(e, type) : () -> world.disable(e, type),
            () -> model.setEnabled(e, type, enabled))
        .or(
            enabled ? commands -> commands.enable(e, type) : commands -> commands.disable(e, type),
            ifPresent,
            e);
  }

  private ModelOperation link(Entity e, Link link, Entity target) {
    return ModelOperation.doing(
            "link " + e + " " + link + " " + target,
            () -> world.link(e, link, target),
            () -> model.links.link(e, link, target))
        .or(commands -> commands.link(e, link, target), e, target);
  }

  private ModelOperation unlink(Entity e, Class<? extends Link> type) {
    Entity target = target(e, type, !dice.oneIn(5));
    return ModelOperation.asking(
            "unlink " + e + " " + type + " " + target,
            () -> world.unlink(e, type, target),
            () -> model.links.unlink(new Edge(e, type, target)))
        .or(commands -> commands.unlink(e, type, target), e, target);
  }

  private Entity target(Entity source, Class<?> type, boolean linkedAlready) {
    List<Edge> edges = model.links.from(source, type);
    return linkedAlready && !edges.isEmpty() ? dice.oneOf(edges).target() : dice.entity();
  }

  private ModelOperation setParent(Entity e, Entity parent, int index) {
    return ModelOperation.doing(
            "setParent " + e + " " + parent + " " + index,
            () -> world.setParent(e, parent, index),
            () -> model.links.setParent(e, parent, index))
        .or(
            commands -> commands.setParent(e, parent),
            () -> model.links.link(e, new ChildOf(), parent),
            e,
            parent);
  }
}
