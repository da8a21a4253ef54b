package dev.furrow.world;

import dev.furrow.Bundle;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.world.Parts.Mover;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Random operations that make entities. */
record ModelSpawns(World world, Model model, ModelDice dice, List<Object> seen) {
  ModelOperation any() {
    Bundle[] parts = dice.parts(dice.partTypes());
    Optional<ModelPrefab> prefab =
        dice.uses(ModelDice.Feature.PREFABS) && dice.oneIn(2)
            ? Optional.of(dice.oneOf(ModelPrefab.ALL))
            : Optional.empty();
    return switch (dice.below(4)) {
      case 0 -> prefab.map(this::many).orElseGet(() -> many(count()));
      case 1 ->
          dice.uses(ModelDice.Feature.PREFABS)
              ? copy(dice.entity(), dice.oneIn(2) ? parts : new Bundle[0])
              : withCallback();
      default -> prefab.map(p -> one(p, parts)).orElseGet(() -> one(parts));
    };
  }

  ModelOperation one(Bundle... parts) {
    return ModelOperation.asking(
            "spawn " + Arrays.toString(parts),
            () -> world.spawn(parts),
            () -> model.spawning.spawn(parts))
        .or(commands -> commands.spawn(parts));
  }

  ModelOperation movers(int count) {
    return many(IntStream.range(0, count).<Bundle>mapToObj(Parts::mover).toList(), -1);
  }

  ModelOperation many(int count) {
    return many(inStretches(count), failingIndex(count));
  }

  private ModelOperation many(List<Bundle> parts, int failing) {
    int count = parts.size();
    return ModelOperation.asking(
        "spawn " + count,
        () -> world.spawn(count, failingAt(failing, parts)),
        () -> {
          ModelRefusal.refuseIf(failing >= 0, IllegalArgumentException.class);
          return model.spawning.spawn(parts.stream().map(ModelParts::valuesOf).toList(), List.of());
        });
  }

  private ModelOperation withCallback() {
    Bundle part = dice.value(dice.valueType());
    Runnable meaning =
        () -> {
          Entity born = model.spawning.spawn(part);
          model.news.expected.add(born);
          model.commands.add(() -> model.set(born, ModelParts.valuesOf(new Rank(1))), born);
        };
    return one(part)
        .or(
            commands ->
                commands.spawnThen(
                    part,
                    (born, more) -> {
                      seen.add(born);
                      more.set(born, new Rank(1));
                    }),
            meaning);
  }

  private ModelOperation one(ModelPrefab prefab, Bundle[] overrides) {
    return ModelOperation.asking(
            "spawn " + prefab + Arrays.toString(overrides),
            () -> world.spawn(prefab.prefab(), overrides),
            () ->
                model
                    .spawning
                    .spawn(List.of(prefab.instance(overrides)), prefab.children())
                    .getFirst())
        .or(commands -> commands.spawn(prefab.prefab(), overrides));
  }

  private ModelOperation many(ModelPrefab prefab) {
    int count = count() / (1 + 2 * prefab.children().size());
    String name = "spawn " + count + " of " + prefab;
    if (dice.oneIn(2)) {
      return ModelOperation.asking(
          name,
          () -> world.spawn(prefab.prefab(), count),
          () ->
              model.spawning.spawn(
                  Collections.nCopies(count, prefab.instance()), prefab.children()));
    }
    List<Bundle> overrides = inStretches(count);
    int failing = failingIndex(count);
    return ModelOperation.asking(
        name + " with overrides",
        () -> world.spawn(prefab.prefab(), count, failingAt(failing, overrides)),
        () -> {
          ModelRefusal.refuseIf(failing >= 0, IllegalArgumentException.class);
          return model.spawning.spawn(
              overrides.stream().map(prefab::instance).toList(), prefab.children());
        });
  }

  private ModelOperation copy(Entity e, Bundle[] overrides) {
    return ModelOperation.asking(
            "copy " + e + Arrays.toString(overrides),
            () -> world.copy(e, overrides),
            () -> model.spawning.copy(e, ModelParts.valuesOf(overrides)))
        .or(commands -> commands.copy(e, overrides), e);
  }

  /** Returns where a bulk spawn's function throws, which is mostly nowhere. */
  private int failingIndex(int count) {
    return count > 0 && dice.oneIn(8) ? dice.below(count) : -1;
  }

  private int count() {
    return dice.below(dice.large && model.entities.size() < 3000 ? 2600 : 20);
  }

  /** Returns a part for each index: mostly of one type, which now and then gives way to another. */
  private List<Bundle> inStretches(int count) {
    List<Bundle> parts = new ArrayList<>();
    Class<?> type = Mover.class;
    for (int i = 0; i < count; i++) {
      if (dice.oneIn(i == 0 ? 3 : count)) {
        type = dice.partTypes().stream().findFirst().orElse(Mover.class);
      }
      parts.add(dice.value(type));
    }
    return parts;
  }

  private static IntFunction<Bundle> failingAt(int failing, List<Bundle> parts) {
    return i -> {
      if (i == failing) {
        throw new IllegalArgumentException("Asked to fail");
      }
      return parts.get(i);
    };
  }
}
