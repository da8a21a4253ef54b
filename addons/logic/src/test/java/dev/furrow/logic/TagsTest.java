package dev.furrow.logic;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.logic.Fixtures.Health;
import dev.furrow.logic.Fixtures.Position;
import dev.furrow.logic.Fixtures.Status;
import dev.furrow.logic.Fixtures.Team;
import java.lang.reflect.Field;
import org.junit.jupiter.api.Test;

class TagsTest extends InWorld {
  @Test
  void tagsStackAndListenersHearOnlyOfZero() {
    Actor actor = spawn();
    actor.subscribe(
        TagChanged.class,
        (self, change) ->
            log.add(change.tag() + " " + change.present() + " " + self.tagCount(change.tag())));

    assertThat(actor.removeTag(Status.STUNNED)).isFalse();
    actor.addTag(Status.STUNNED);
    actor.addTag(Status.STUNNED);
    actor.addTag(Team.RED);
    assertThat(actor.removeTag(Status.STUNNED)).isTrue();
    assertThat(actor.hasTag(Status.STUNNED)).isTrue();
    assertThat(actor.tags()).containsExactly(Status.STUNNED, Team.RED);
    actor.removeTag(Status.STUNNED);
    actor.addTag(Team.RED);
    actor.clearTags();

    assertThat(log)
        .containsExactly("STUNNED true 1", "RED true 1", "STUNNED false 0", "RED false 0");
    assertThat(actor.tags()).isEmpty();
  }

  @Test
  void countPastTheLimitIsRefused() throws ReflectiveOperationException {
    Actor actor = spawn();
    actor.addTag(Team.RED);
    Field wiring = Logics.class.getDeclaredField("wiring");
    wiring.setAccessible(true);
    ((Wiring) wiring.get(logics))
        .tags.change(actor.entity().bits(), Team.RED, 1, Integer.MAX_VALUE);

    assertThatThrownBy(() -> actor.addTag(Team.RED))
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("2147483647 times");
    assertThat(actor.tagCount(Team.RED)).isEqualTo(Integer.MAX_VALUE);
  }

  @Test
  void queriesAndVectorSystemsFilterOnTags() {
    Entities all = logics.spawn(100, draft -> draft.set(new Position(0)));
    logics.actor(all.get(3)).addTag(Status.STUNNED);
    logics.actor(all.get(4)).addTag(Status.BURNING);
    world.schedule(
        each((Position p) -> new Position(p.x() + 1))
            .without(Tags.of(Status.STUNNED))
            .requireVector());

    world.tick();

    assertThat(world.query().with(Tags.of(Status.STUNNED)).single()).isEqualTo(all.get(3));
    assertThat(world.query().anyOf(Tags.of(Status.STUNNED), Tags.of(Status.BURNING)).count())
        .isEqualTo(2);
    assertThat(all.stream().filter(entity -> world.get(entity, Position.class).x() == 0))
        .containsExactly(all.get(3));
    assertThatThrownBy(() -> world.query().with(Tags.of(Team.RED)).without(Tags.of(Team.RED)))
        .hasMessageContaining("needs Team.RED");
  }

  @Test
  void systemTagsThroughCommandsAndTheDeadAreSkipped() {
    Entities all = world.spawn(2, i -> new Health(i));
    logics.subscribe(TagChanged.class, (self, _) -> log.add(self.toString()));
    world.schedule(
        visit(
                (Entity entity, Health h, Commands commands) -> {
                  if (h.points() == 0) {
                    commands.destroy(entity);
                  }
                  Logics.change(commands, entity, actor -> actor.addTag(Status.BURNING));
                })
            .requireParallel());

    world.tick();

    assertThat(log).containsExactly(all.get(1).toString());
  }

  @Test
  void deadEntityHasNoTagsAndTakesNone() {
    Actor actor = logics.spawn(draft -> draft.addTag(Team.RED));
    actor.destroy();
    Actor successor = logics.spawn(draft -> draft.addTag(Team.RED));

    assertThat(actor.hasTag(Team.RED)).isFalse();
    assertThat(actor.removeTag(Team.RED)).isFalse();
    assertThatThrownBy(() -> actor.addTag(Team.RED)).hasMessageContaining("not alive");
    assertThat(successor.tagCount(Team.RED)).isEqualTo(1);
  }
}
