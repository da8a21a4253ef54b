package dev.furrow.spatial;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.spatial.Form.Double2;
import dev.furrow.spatial.Seen.Frozen;
import dev.furrow.spatial.Seen.Heat;
import dev.furrow.spatial.Seen.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How long a cursor lasts, and what it says when it is misused. */
class CursorTest {
  private static final Double2 ORIGIN = new Double2(0, 0);

  record Likes() implements Link {}

  record Item(int price) implements MultiComponent {}

  static final class Diary implements Component {
    int pages;
  }

  private final World world = World.create();
  private final Space<Double2> own = Space.of(Double2.class, 1).in(world);

  /** They are at 0, 1, 2 and so on, and the even ones have heat. */
  private final Entities line = world.spawn(6, i -> new Double2(i, 0));

  CursorTest() {
    for (int i = 0; i < line.size(); i += 2) {
      world.set(line.get(i), new Heat(i));
    }
  }

  @AfterEach
  void close() {
    world.close();
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void queriesNest(View view) {
    use(view, space -> assertThat(walks(space, line.get(0), 4)).isEqualTo(5 * 5 * 5 * 5));
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void anOuterCursorOutlastsTheInnerOnesThatAreAbandoned(View view) {
    use(
        view,
        space -> {
          Neighbours outer = space.nearest(ORIGIN, 6);
          for (int i = 0; outer.next(); i++) {
            for (int inner = 0; inner < 10; inner++) {
              assertThat(space.around(ORIGIN, 9).next()).isTrue();
            }
            assertThat(outer.entity()).isEqualTo(line.get(i));
          }
        });
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void countedAndUnfinishedCursorsDoNotCrowdEachOtherOut(View view) {
    use(
        view,
        space -> {
          for (int i = 0; i < 40; i++) {
            assertThat(space.around(ORIGIN, 9).next()).isTrue();
          }
          Neighbours counted = space.around(ORIGIN, 2);
          assertThat(counted.count()).isEqualTo(3);
          Neighbours unfinished = space.around(ORIGIN, 1);
          assertThat(Hit.allOf(counted)).hasSize(3);

          for (int i = 0; i < 40; i++) {
            assertThat(space.around(ORIGIN, 9).count()).isEqualTo(6);
          }
          assertThat(Hit.allOf(unfinished)).hasSize(2);
        });
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void aCursorWhoseRoomWasTakenSaysSoAndKeepsItsCount(View view) {
    use(
        view,
        space -> {
          Neighbours first = space.around(ORIGIN, 2);
          assertThat(first.next()).isTrue();
          for (int i = 0; i < 100; i++) {
            var _ = space.around(ORIGIN, 9);
          }

          assertThatThrownBy(first::entity).hasMessageContaining("has ended");
          assertThatThrownBy(first::next).hasMessageContaining("has ended");
          assertThatThrownBy(first::entities).hasMessageContaining("has ended");
          assertThat(first.count()).isEqualTo(3);
        });
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void aCursorIsAtAnEntityOnlyAfterNextReturnsTrue(View view) {
    use(
        view,
        space -> {
          Neighbours near = space.around(ORIGIN, 0);
          assertThatThrownBy(near::dx).hasMessageContaining("not at an entity");
          assertThat(near.next()).isTrue();
          assertThat(near.next()).isFalse();
          assertThat(near.next()).isFalse();
          assertThatThrownBy(() -> near.get(Heat.class)).hasMessageContaining("not at an entity");
        });
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void withDropsOnlyThoseYetToCome(View view) {
    world.disable(line.get(4), Heat.class);
    use(
        view,
        space -> {
          assertThat(space.nearest(ORIGIN, 6).with(Heat.class).entities())
              .containsExactly(line.get(0), line.get(2));
          assertThat(space.nearest(ORIGIN, 6).with(Heat.class).with(Frozen.class).count()).isZero();

          Neighbours near = space.nearest(ORIGIN, 6);
          assertThat(List.of(near.next(), near.next())).containsOnly(true);
          assertThat(near.with(Heat.class).entity()).isEqualTo(line.get(1));
          assertThat(Hit.allOf(near)).containsExactly(new Hit(line.get(2), 2, 0, 0));
        });
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void randomPicksEachAndDrawsOnceEvenFromNone(View view) {
    use(
        view,
        space -> {
          Rng rng = Rng.of(1);
          assertThat(
                  Stream.generate(() -> space.around(ORIGIN, 9).random(rng)).limit(200).distinct())
              .containsExactlyInAnyOrderElementsOf(line);

          Rng some = Rng.of(2);
          Rng none = Rng.of(2);
          assertThat(space.around(ORIGIN, 9).random(some)).isIn(line);
          assertThat(space.around(new Double2(0, 9), 1).random(none)).isEqualTo(Entity.NONE);
          assertThat(none.nextLong()).isEqualTo(some.nextLong());
        });
  }

  @ParameterizedTest
  @EnumSource(View.class)
  void getNamesTheEntityThatLacksAComponentOrHasItDisabled(View view) {
    world.disable(line.get(0), Heat.class);
    use(
        view,
        space -> {
          Neighbours near = space.nearest(ORIGIN, 2);
          while (near.next()) {
            assertThatThrownBy(() -> near.get(Heat.class))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContainingAll(near.entity().toString(), "Heat");
          }
        });
  }

  @Test
  void aParallelSystemIsToldOfALackingComponentToo() {
    assertThatThrownBy(() ->
            world.run(
                each((Entity e, Heat _, Space<Double2> space) ->
                        new Heat(space.around(e, 1).sum(near -> near.get(Heat.class).degrees())))
                    .requireParallel()))
        .rootCause()
        .isInstanceOf(NoSuchElementException.class)
        .hasMessageContainingAll(line.get(1).toString(), "Heat");
  }

  @Test
  void linksListsAndObjectsAreComponentsOfNeighboursToo() {
    Diary diary = new Diary();
    world.link(line.get(1), new Likes(), line.get(0));
    world.add(line.get(2), Item.class);
    world.multi(line.get(2), Item.class).add(new Item(3));
    world.set(line.get(3), diary);

    world.run(
        once((Space<Double2> space) -> {
          assertThat(space.around(ORIGIN, 9).with(Likes.class).entities())
              .containsExactly(line.get(1));
          assertThat(space.around(ORIGIN, 9).with(Item.class).entities())
              .containsExactly(line.get(2));
          Neighbours writer = space.around(ORIGIN, 9).with(Diary.class);
          assertThat(writer.next()).isTrue();
          writer.get(Diary.class).pages++;
        }));
    assertThat(diary.pages).isOne();
  }

  @Test
  void aSequentialSystemsCursorReadsWhatWasSetAfterItsQuery() {
    View.run(
        world,
        once((Space<Double2> space, Edit edit) -> {
          Neighbours near = space.nearest(ORIGIN, 3);
          edit.set(line.get(0), new Heat(70), new Double2(50, 50));
          edit.set(line.get(1), new Label("new", 1));
          edit.remove(line.get(2), Heat.class);

          assertThat(near.next()).isTrue();
          assertThat(near.get(Heat.class)).isEqualTo(new Heat(70));
          assertThat(near.dx()).isZero();
          assertThat(space.around(ORIGIN, 0).count()).isZero();
          assertThat(near.next()).isTrue();
          assertThat(near.get(Label.class)).isEqualTo(new Label("new", 1));
          assertThat(near.next()).isTrue();
          assertThat(near.has(Heat.class)).isFalse();
        }));
  }

  @Test
  void aNeighbourThatDiesAfterTheQueryHasNothing() {
    View.run(
        world,
        once((Space<Double2> space, Edit edit) -> {
          Neighbours near = space.nearest(ORIGIN, 6);
          edit.destroy(line.get(0));
          edit.spawn(ORIGIN, new Heat(9));
          edit.destroy(line.get(2));

          assertThat(near.next()).isTrue();
          assertThat(near.has(Heat.class)).isFalse();
          assertThatThrownBy(() -> near.get(Heat.class))
              .hasMessageContaining(line.get(0).toString());
          assertThat(near.with(Heat.class).entities()).containsExactly(line.get(0), line.get(4));
        }));
  }

  @Test
  void aCursorAndItsSpaceEndWithTheirSystemsRun() {
    List<Space<Double2>> spaces = new ArrayList<>();
    List<Neighbours> cursors = new ArrayList<>();
    use(
        View.STILL,
        space -> {
          spaces.add(space);
          cursors.add(space.around(ORIGIN, 9));
        });

    assertThatThrownBy(cursors.getFirst()::next).hasMessageContaining("has ended");
    assertThatThrownBy(() -> spaces.getFirst().around(ORIGIN, 1))
        .hasMessageContaining("kept after");
  }

  @Test
  void entitiesAreACopy() {
    Entities first = own.nearest(ORIGIN, 2).entities();
    var _ = own.nearest(new Double2(9, 0), 2).entities();

    assertThat(first).containsExactly(line.get(0), line.get(1));
  }

  private static int walks(Space<Double2> space, Entity from, int steps) {
    return steps == 0
        ? 1
        : (int) space.around(from, 9).sum(near -> walks(space, near.entity(), steps - 1));
  }

  private void use(View view, Consumer<Space<Double2>> code) {
    view.use(world, Double2.class, own, code);
  }
}
