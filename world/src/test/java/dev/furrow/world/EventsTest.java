package dev.furrow.world;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.EventWriter;
import dev.furrow.Inbox;
import dev.furrow.SystemException;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventsTest {
  record Hit(int by, int rank) {}

  enum Alarm {
    FIRE {}
  }

  record Mixed(
      byte b,
      boolean on,
      short s,
      char c,
      float f,
      double d,
      Alarm alarm,
      String text,
      Entity entity) {}

  private final World world = World.builder().threads(4).eventBacklog(100).build();
  private final List<Object> seen = new ArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void parallelWritersGiveSerialOrder() {
    world.spawn(300_000, Rank::new);
    world.schedule(visit(EventsTest::first).requireVector());
    world.schedule(
        visit((Rank r, EventWriter<Hit> out) -> out.send(new Hit(2, r.value()))).requireParallel());
    world.schedule(reader(Hit.class));
    List<Hit> expected =
        Stream.concat(
                IntStream.range(0, 300_000).filter(i -> i % 64 == 0).mapToObj(i -> new Hit(1, i)),
                IntStream.range(0, 300_000).mapToObj(i -> new Hit(2, i)))
            .toList();
    for (int tick = 0; tick < 4; tick++) {
      seen.clear();
      world.tick();
      assertThat(seen.equals(expected)).isTrue();
    }
  }

  @Test
  void readerSeesEachEventOnceWhetherItRunsZeroOrThreeTimesInATick() {
    SystemSpec reader = reader(Hit.class);
    world.run(reader);
    world.schedule(
        once((EventWriter<Hit> out, Tick tick) -> out.send(new Hit(0, (int) tick.number()))));
    for (int tick = 0; tick < 21; tick++) {
      world.tick();
      for (int run = 0; tick % 5 == 0 && run < 3; run++) {
        world.run(reader);
      }
    }
    assertThat(seen).isEqualTo(IntStream.range(0, 21).mapToObj(i -> new Hit(0, i)).toList());
  }

  @Test
  void readerThatFallsBehindGetsTheBacklogAndTheCountOfTheRest() {
    long[] counts = new long[2];
    SystemSpec reader =
        once(
                (EventReader<Hit> hits) -> {
                  counts[0] = hits.lost();
                  counts[1] = hits.size();
                })
            .typed(Hit.class);
    world.run(reader);
    for (int tick = 0; tick < 1_000; tick++) {
      world.send(new Hit(0, tick));
      world.tick();
    }
    world.run(reader);
    assertThat(counts).containsExactly(900, 100);
  }

  @Test
  void readerBeforeTheWriterLosesNothingOfABurstPastTheBacklog() {
    world.spawn(5_000, Rank::new);
    world.schedule(reader(Hit.class));
    world.schedule(visit((Rank r, EventWriter<Hit> out) -> out.send(new Hit(0, r.value()))));
    world.tick();
    world.tick();
    assertThat(seen).hasSize(5_000);
  }

  @Test
  void onlyTheReaderThatFailedIsGivenItsEventsAgain() {
    int[] divisor = {0};
    world.schedule(reader(Hit.class).parallel());
    world.schedule(
        once((EventReader<Hit> hits) -> divisor[0] = hits.size() * 10 / divisor[0])
            .typed(Hit.class)
            .parallel());
    world.send(new Hit(0, 0));
    assertThatThrownBy(world::tick).isInstanceOf(SystemException.class);
    divisor[0] = 1;
    world.tick();
    assertThat(seen).hasSize(1);
    assertThat(divisor).containsExactly(10);
  }

  @Test
  void everyKindOfFieldComesBackEqual() {
    Mixed mixed =
        new Mixed(
            (byte) -3,
            true,
            (short) -4,
            '\uFFFE',
            -0f,
            Double.MIN_VALUE,
            Alarm.FIRE,
            "x",
            new Entity(-1));
    world.send(mixed);
    world.send(Alarm.FIRE);
    world.run(reader(Mixed.class));
    world.run(reader(Alarm.class));
    assertThat(seen).containsExactly(mixed, Alarm.FIRE);
  }

  @Test
  void callbackWithASideEffectMakesAReaderSerial() {
    world.schedule(
        once((EventReader<Hit> hits) -> hits.forEach(seen::add)).typed(Hit.class).named("adds"));
    world.schedule(
        once((EventReader<Hit> hits, Commands c) -> hits.forEach(h -> c.spawn(new Rank(h.rank()))))
            .typed(Hit.class)
            .requireParallel());
    assertThat(world.explain()).contains("adds is serial");
  }

  @Test
  void inboxTakesFromManyThreadsDuringTicksAndLosesNothing() throws InterruptedException {
    world.schedule(reader(Hit.class));
    List<Thread> threads = new ArrayList<>();
    for (int by = 0; by < 4; by++) {
      int sender = by;
      threads.add(
          Thread.ofPlatform()
              .start(() -> {
                for (int i = 0; i < 2_000; i++) {
                  world.inbox().send(new Hit(sender, i));
                  world.inbox().submit(commands -> commands.spawn(new Rank(sender)));
                }
              }));
    }
    for (Thread thread : threads) {
      while (!thread.join(Duration.ZERO)) {
        world.tick();
      }
    }
    world.tick();
    assertThat(world.count()).isEqualTo(8_000);
    assertThat(seen)
        .filteredOn(hit -> ((Hit) hit).by() == 3)
        .isEqualTo(IntStream.range(0, 2_000).mapToObj(i -> new Hit(3, i)).toList());
  }

  @Test
  void misuseIsNamed() {
    List<EventWriter<Hit>> writers = new ArrayList<>();
    List<EventReader<Hit>> readers = new ArrayList<>();
    world.run(
        once(
                (EventWriter<Hit> out, EventReader<Hit> in) -> {
                  writers.add(out);
                  readers.add(in);
                })
            .typed(Hit.class));
    assertThatThrownBy(() -> writers.getFirst().send(new Hit(0, 0)))
        .hasMessageContaining("kept after");
    assertThatThrownBy(() -> readers.getFirst().size()).hasMessageContaining("kept after");
    assertThatThrownBy(() -> world.send("text")).hasMessageContaining("String cannot be an event");
    assertThatThrownBy(() -> world.run(once((EventReader<Hit> _) -> {})))
        .hasMessageContaining("erases T from a lambda");
    Inbox inbox = world.inbox();
    world.close();
    assertThatThrownBy(() -> inbox.send(Alarm.FIRE)).hasMessageContaining("closed");
  }

  private SystemSpec reader(Class<?> type) {
    return once((EventReader<Object> events) -> events.forEach(seen::add)).typed(type);
  }

  private static void first(Rank rank, EventWriter<Hit> out) {
    if ((rank.value() & 63) == 0) {
      out.send(new Hit(1, rank.value()));
    }
  }
}
