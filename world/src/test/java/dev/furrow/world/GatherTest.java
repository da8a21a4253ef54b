package dev.furrow.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** {@link Components#forEach} means a loop of gets, in a world large enough to read ahead in. */
class GatherTest {
  record Mixed(byte small, double wide, String text) implements Component {}

  record Red() implements Component {}

  private final World world = World.create();
  private final Components<Mixed> mixed = world.components(Mixed.class);
  private final List<Entity> all =
      new ArrayList<>(world.spawn(60_000, i -> new Mixed((byte) i, i, "n")).stream().toList());

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void valuesComeInTheOrderGiven() {
    all.add(world.spawn(new Mixed((byte) 1, -1, null), new Red()));
    all.addAll(List.copyOf(all.subList(0, 9)));
    Collections.shuffle(all, new Random(1));
    List<Object> seen = new ArrayList<>();

    mixed.forEach(Entities.copyOf(all), (entity, value) -> seen.add(List.of(entity, value)));

    assertThat(seen)
        .isEqualTo(all.stream().map(entity -> List.of(entity, mixed.get(entity))).toList());
  }

  @Test
  void actionSeesItsOwnChangesAndADeadEntityThrowsInItsTurn() {
    List<Double> seen = new ArrayList<>();

    assertThatThrownBy(() ->
            mixed.forEach(
                Entities.copyOf(all),
                (_, value) -> {
                  seen.add(value.wide());
                  world.set(all.get(1), new Mixed((byte) 0, 7, ""), new Red());
                  world.destroy(all.get(3));
                }))
        .hasMessageContaining(all.get(3).toString());
    assertThat(seen).containsExactly(0.0, 7.0, 2.0);
  }
}
