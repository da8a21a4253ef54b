package dev.furrow.world;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Multi;
import dev.furrow.MultiComponent;
import dev.furrow.Prefab;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.world.Parts.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Multi-components, beside lists on the heap. */
class ListsTest {
  record Stop(byte kind, long place) implements MultiComponent {}

  @Property(tries = 10, seed = "1", shrinking = ShrinkingMode.OFF)
  void listsHoldWhatArrayListsDoAndCountAsChangedJustWhenThoseDiffer(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Entity> changed = new ArrayList<>();
    SystemSpec reader = visit((Entity entity) -> changed.add(entity)).changed(Stop.class);
    try (World world = Parts.world(1)) {
      Stop first = stop(random);
      Entities two = world.spawn(2, _ -> first);
      List<List<Stop>> models =
          List.of(new ArrayList<>(List.of(first)), new ArrayList<>(List.of(first)));
      world.run(reader);

      for (int step = 0; step < 150; step++) {
        int which = random.nextInt(2);
        List<Stop> model = models.get(which);
        List<Stop> before = List.copyOf(model);
        change(world, two.get(which), model, random);
        changed.clear();
        world.run(reader);

        assertThat(changed).isEqualTo(model.equals(before) ? List.of() : List.of(two.get(which)));
        for (int i = 0; i < 2; i++) {
          assertThat(world.multi(two.get(i), Stop.class)).containsExactlyElementsOf(models.get(i));
        }
      }
      Parts.checkInvariants(world);
    }
  }

  @Example
  void listThatFindsNoRowIsFreed() {
    try (World world = World.builder().threads(1).memoryLimit(1 << 20).build()) {
      Entity holder = world.spawn(new Stop((byte) 0, 0));
      assertThatThrownBy(
              () -> {
                while (true) {
                  world.spawn(new Position(0, 0));
                }
              })
          .isInstanceOf(LimitException.class);

      assertThatThrownBy(
              () -> {
                while (true) {
                  world.spawn(new Stop((byte) 1, 1), new Position(0, 0));
                }
              })
          .isInstanceOf(LimitException.class);

      Parts.checkInvariants(world);
      assertThat(world.multi(holder, Stop.class)).containsExactly(new Stop((byte) 0, 0));
    }
  }

  private static void change(
      World world, Entity entity, List<Stop> model, SplittableRandom random) {
    Multi<Stop> list = world.multi(entity, Stop.class);
    Stop stop = stop(random);
    int kind = random.nextInt(12);
    if (kind == 0) {
      list.clear();
      model.clear();
    } else if (kind < 3) {
      world.set(entity, stop);
      model.clear();
      model.add(stop);
    } else if (kind < 5) {
      world.run(once((Commands commands) -> commands.append(entity, stop)));
      model.add(stop);
    } else if (kind < 9 || model.isEmpty()) {
      int index = random.nextInt(model.size() + 1);
      list.add(index, stop);
      model.add(index, stop);
    } else if (kind < 11) {
      int index = random.nextInt(model.size());
      list.set(index, stop);
      model.set(index, stop);
    } else {
      int index = random.nextInt(model.size());
      assertThat(list.remove(index)).isEqualTo(model.remove(index));
    }
  }

  /** From few, so that a value is often set to what it was. */
  private static Stop stop(SplittableRandom random) {
    return new Stop((byte) random.nextInt(2), (long) random.nextInt(2) << 40);
  }

  @Example
  void aPrefabsMakerGivesEachEntityAListOfOne() {
    int[] made = {0};
    Prefab route = Prefab.of("route").withNew(Stop.class, () -> new Stop((byte) 1, made[0]++));
    try (World world = Parts.world(1)) {
      List<Entity> all = new ArrayList<>(List.of(world.spawn(route)));
      world.spawn(route, 3).forEach(all::add);

      for (int i = 0; i < 4; i++) {
        assertThat(world.multi(all.get(i), Stop.class)).containsExactly(new Stop((byte) 1, i));
      }
    }
  }
}
