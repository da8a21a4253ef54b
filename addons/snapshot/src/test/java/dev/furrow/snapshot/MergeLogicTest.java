package dev.furrow.snapshot;

import static dev.furrow.snapshot.MergeTest.merge;
import static dev.furrow.snapshot.MergeTest.save;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.World;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.logic.Tags;
import dev.furrow.snapshot.Farm.Poke;
import dev.furrow.snapshot.Farm.Status;
import dev.furrow.snapshot.Farm.Weather;
import dev.furrow.snapshot.MergeTest.Chosen;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeLogicTest {
  static final class Log {
    final List<String> lines = new ArrayList<>();
  }

  /** Hears the pokes of one entity, and of all. */
  static final class Spy extends Logic {
    @Inject Log log;
    @Inject Logics logics;
    @Inject Weather weather;
    final String name;
    final Actor mark;
    int starts;

    Spy(String name, Actor mark) {
      this.name = name;
      this.mark = mark;
    }

    @Override
    protected void init(Actor self) {
      starts++;
      logics.subscribe(Poke.class, (_, _) -> log.lines.add(name + " overheard"));
      mark.subscribe(Poke.class, (_, _) -> log.lines.add(name + " saw"));
    }

    @Override
    protected void run(Actor self) {}
  }

  private final World source = world(1);
  private final World target = world(2);
  private final Logics from = Logics.of(source);
  private final Logics to = Logics.of(target);
  private final Actor mark = from.actor(source.spawn(new Chosen()));
  private final Actor spy = from.actor(source.spawn(new Chosen()));

  MergeLogicTest() {
    target.spawn(5, Farm.Age::new);
    spy.add(new Spy("inside", mark));
  }

  @AfterEach
  void close() {
    source.close();
    target.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLogicKeepsItsStateAndUsesTheNewWorldsResources(boolean isWhole) throws IOException {
    spy.addTag(Status.ITCHY);
    source.tick();

    Merged merged = merge(target, isWhole ? ContinuationTest.bytes(source) : chosen());
    to.actor(merged.get(mark.entity())).send(new Poke(1));
    target.tick();

    Spy copy = spyOf(merged);
    assertThat(copy.starts).isEqualTo(1);
    assertThat(copy.mark).isEqualTo(to.actor(merged.get(mark.entity())));
    assertThat(copy.weather).isEqualTo(new Weather(2));
    assertThat(target.query().with(Tags.of(Status.ITCHY)))
        .containsExactly(merged.get(spy.entity()));
    assertThat(target.resource(Log.class).lines).containsExactly("inside overheard", "inside saw");
  }

  @Test
  void subscriptionsComeAfterTheWorldsOwnAndEndWithTheirLogic() throws IOException {
    source.tick();
    List<String> lines = target.resource(Log.class).lines;
    to.subscribe(Poke.class, (_, _) -> lines.add("first"));
    to.subscribe(Poke.class, (_, _) -> lines.add("second"));
    Merged merged = merge(target, chosen());
    to.subscribe(Poke.class, (_, _) -> lines.add("last"));

    to.actor(merged.get(mark.entity())).send(new Poke(1));
    target.destroy(merged.get(spy.entity()));
    to.actor(merged.get(mark.entity())).send(new Poke(1));

    assertThat(lines)
        .containsExactly(
            "first", "second", "inside overheard", "inside saw", "last", "first", "second", "last");
  }

  @Test
  void subscriptionsOfLogicsThatStayBehindEnd() throws IOException {
    from.actor(source.spawn()).add(new Spy("outside", mark));
    source.tick();

    to.actor(merge(target, chosen()).get(mark.entity())).send(new Poke(1));

    assertThat(target.resource(Log.class).lines).containsExactly("inside overheard", "inside saw");
  }

  @Test
  void aLoadKeepsEveryLogicsSubscriptionToOneEntity() throws IOException {
    from.actor(source.spawn()).add(new Spy("outside", mark));
    source.tick();
    target.clear();

    Snapshots.load(target, new ByteArrayInputStream(ContinuationTest.bytes(source)));
    to.actor(mark.entity()).send(new Poke(1));

    assertThat(target.resource(Log.class).lines).contains("inside saw", "outside saw");
  }

  @Test
  void aLogicThatHadNotStartedStartsInItsNewWorld() throws IOException {
    Merged merged = merge(target, chosen());
    target.tick();

    assertThat(spyOf(merged).starts).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aResourceThatTheWorldLacksIsRefusedByName(boolean isWhole) throws IOException {
    source.tick();
    byte[] file = isWhole ? ContinuationTest.bytes(source) : chosen();
    target.removeResource(Log.class);

    assertThatThrownBy(() -> merge(target, file))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContainingAll("Spy.log", Log.class.getName());
    assertThat(target.count()).isEqualTo(5);
  }

  private Spy spyOf(Merged merged) {
    return to.actor(merged.get(spy.entity())).logic(Spy.class).orElseThrow();
  }

  private byte[] chosen() throws IOException {
    return save(source, source.query(Chosen.class));
  }

  private static World world(long weather) {
    World world = World.create();
    world.register(Chosen.class, Spy.class, Poke.class, Status.class);
    world.setResource(new Log());
    world.setResource(new Weather(weather));
    return world;
  }
}
