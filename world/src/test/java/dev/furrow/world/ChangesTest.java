package dev.furrow.world;

import static dev.furrow.Systems.chunks;
import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static dev.furrow.world.Parts.checkInvariants;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Removed;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ChangesTest {
  private final World world = Parts.world(2);
  private final List<Entity> seen = new ArrayList<>();
  private final SystemSpec reader = visit((Entity e) -> seen.add(e)).changed(Position.class);

  @AfterEach
  void close() {
    checkInvariants(world);
    world.close();
  }

  @Test
  void equalValueIsNoChangeOnAnyPath() {
    Entities all = world.spawn(2_000, i -> new Position(i, Float.NaN));
    assertThat(news()).hasSize(2_000);
    Position same = world.get(all.get(5), Position.class);
    world.set(all.get(5), same);
    world.components(Position.class).set(all.get(5), same);
    world.run(once((Commands commands) -> commands.set(all.get(5), same)));
    world.run(each((Position p) -> new Position(p.x() * 1, -p.y())).requireVector());
    world.run(each((Position p) -> new Position(Float.parseFloat("" + p.x()), p.y())));
    world.run(
        chunks(c -> c.floats(Position.class, "x").set(0, c.get(0, Position.class).x()))
            .writes(Position.class));
    assertThat(news()).isEmpty();
  }

  @Test
  void everyPathReportsJustTheEntitiesThatChanged() {
    Entities all = world.spawn(2_000, i -> new Position(i, 0));
    news();
    world.set(all.get(1), new Position(1, -0f));
    world.components(Position.class).set(all.get(70), new Position(-1, 0));
    world.run(once((Commands commands) -> commands.set(all.get(700), new Position(-1, 0))));
    world.run(each((Position p) -> p.x() == 1_024 ? new Position(0, 1) : p).requireVector());
    world.run(each((Position p) -> ("" + p.x()).equals("1500.0") ? new Position(0, 1) : p));
    world.run(
        chunks(c -> c.floats(Position.class, "y").set(c.size() - 1, 7)).writes(Position.class));
    assertThat(news())
        .isEqualTo(
            IntStream.of(1, 70, 700, 1_023, 1_024, 1_500, 1_999).mapToObj(all::get).toList());
  }

  @Test
  void movingIsNoChangeAndCarriesOneThatIsUnseen() {
    Entities all = world.spawn(4, i -> new Position(i, 0));
    news();
    world.set(all.get(3), new Position(9, 9));
    world.destroy(all.get(0));
    world.set(all.get(1), new Frozen());
    world.query().set(new Rank(1));
    assertThat(news()).containsExactly(all.get(3));
  }

  @Test
  void readerThatSkipsAThousandTicksSeesEachChangeAndRemovalOnce() {
    Entities all = world.spawn(2_000, i -> new Position(i, 0));
    List<Entity> gone = new ArrayList<>();
    SystemSpec removals = once((Removed<Position> r) -> r.forEach(gone::add)).typed(Position.class);
    world.run(removals);
    news();
    for (int tick = 0; tick < 1_000; tick++) {
      world.set(all.get(tick % 10), new Position(tick, 1));
      var _ =
          tick % 2 == 0
              ? world.destroy(all.get(1_000 + tick))
              : world.remove(all.get(1_000 + tick), Position.class);
      world.tick();
    }
    world.run(removals);
    world.run(removals);
    assertThat(gone).isEqualTo(all.stream().skip(1_000).toList());
    assertThat(news()).isEqualTo(all.stream().limit(10).toList());
    assertThat(news()).isEmpty();
  }

  @Test
  void eachReaderHasItsOwnRecordAndDoesNotSeeItsOwnResults() {
    Entity entity = world.spawn(new Rank(0));
    world.schedule(each((Rank r) -> new Rank(r.value() + 1)).changed(Rank.class));
    world.schedule(visit((Entity e) -> seen.add(e)).added(Rank.class));
    world.tick();
    world.tick();
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(1));
    world.set(entity, new Rank(10));
    world.tick();
    assertThat(world.get(entity, Rank.class)).isEqualTo(new Rank(11));
    assertThat(seen).containsExactly(entity);
  }

  @Test
  void changeWaitsWhileItsEntityIsDisabledOrItsReaderFails() {
    Entity entity = world.spawn(new Position(0, 0));
    world.disable(entity);
    assertThat(news()).isEmpty();
    world.enable(entity);
    assertThat(news()).containsExactly(entity);

    int[] divisor = {0};
    SystemSpec fragile =
        visit((Entity e) -> seen.add(1 / divisor[0] == 1 ? e : null)).changed(Position.class);
    assertThatThrownBy(() -> world.run(fragile)).isInstanceOf(SystemException.class);
    divisor[0] = 1;
    world.run(fragile);
    assertThat(seen).containsExactly(entity);
  }

  @Test
  void spawnThatIsUndoneIsNeitherAddedNorRemoved() {
    List<Entity> gone = new ArrayList<>();
    world.schedule(once((Removed<Position> r) -> r.forEach(gone::add)).typed(Position.class));
    news();
    assertThatThrownBy(() -> world.spawn(3_000, i -> i < 2_999 ? new Position(i, 0) : null))
        .isInstanceOf(NullPointerException.class);
    world.tick();
    assertThat(gone).isEmpty();
    assertThat(news()).isEmpty();
  }

  @Test
  void readerInsideASerialWriterSeesItsEarlierRowsAndLosesNoLaterOne() {
    Entities all = world.spawn(3, i -> new Position(i, 0));
    List<List<Entity>> inside = new ArrayList<>();
    SystemSpec writer =
        each((Position p) -> {
          inside.add(news());
          return new Position(p.x(), p.y() + 1);
        });
    world.run(writer);
    assertThat(news()).containsExactlyElementsOf(all);
    inside.clear();
    world.run(writer);
    assertThat(inside).containsExactly(List.of(), List.of(all.get(0)), List.of(all.get(1)));
    assertThat(news()).containsExactly(all.get(2));
  }

  private List<Entity> news() {
    world.run(reader);
    List<Entity> news = List.copyOf(seen);
    seen.clear();
    return news;
  }
}
