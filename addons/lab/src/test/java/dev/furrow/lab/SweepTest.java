package dev.furrow.lab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Name;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.spi.Host;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
  enum Rule {
    MILD,
    HARSH
  }

  record Setting(int size, double rate, Rule rule, String label) {}

  record Result(double draw, int size) {}

  record Row(
      int size, double rate, Rule rule, int replicate, long seed, Double draw, String error) {}

  static final class Speechless extends RuntimeException {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      throw new IllegalStateException();
    }
  }

  private static final Setting DEFAULTS = new Setting(1, 0.5, Rule.MILD, "=1+1");

  @TempDir Path folder;
  private final List<Long> seedsRun = Collections.synchronizedList(new ArrayList<>());
  private final Sweep sweep = Sweep.of(this::run, DEFAULTS, Result.class).progress(Progress.NONE);
  private final Sweep twenty = sweep.between("size", 1, 4).replicates(5);

  private Result run(Setting setting, long seed) {
    seedsRun.add(seed);
    if (setting.size == 13) {
      throw new IllegalStateException("unlucky", new IOException("line\nbreak"));
    } else if (setting.size == 14) {
      throw new StackOverflowError();
    }
    return setting.size == 15 ? null : new Result(Rng.of(seed).nextDouble(), setting.size);
  }

  @Test
  void gridHasARowForEachPointAndReplicateInOrder() throws IOException {
    List<Row> rows =
        rowsOf(sweep.vary("rule", Rule.HARSH, "mild").between("size", 1, 3).replicates(2));

    assertThat(
            rows.stream()
                .map(row -> row.rule.name().substring(0, 1) + row.size + row.replicate)
                .collect(joining(" ")))
        .isEqualTo("H10 H11 H20 H21 H30 H31 M10 M11 M20 M21 M30 M31");
    assertThat(rows).allMatch(row -> row.draw == Rng.of(row.seed).nextDouble() && row.seed < 1e15);
    assertThat(seedsRun).hasSize(12).doesNotHaveDuplicates();
    assertThat(Files.readString(table()))
        .startsWith(
            "size,rate,rule,label,replicate,seed,draw,result.size,error\n1,0.5,HARSH,'=1+1,0,");
    assertThat(folder.toFile().list()).containsExactly("table.csv");
  }

  @Test
  void seedFollowsFromTheRunsOwnParametersAndTheSweepsSeed() throws IOException {
    List<Row> narrow = rowsOf(sweep.vary("size", 3).replicates(2));

    assertThat(rowsOf(sweep.vary("rate", 0.25, "0.50").vary("size", 9, 3).replicates(4)))
        .containsAll(narrow);
    assertThat(rowsOf(sweep.vary("size", 3).replicates(2).seed(1)))
        .doesNotContainAnyElementsOf(narrow);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "arrow", "png"})
  void bytesDoNotDependOnThreads(String format) throws IOException {
    Sweep mixed =
        sweep.between("size", 10, 16).vary("rule", (Object[]) Rule.values()).replicates(20);
    mixed.on(Workers.threads(1)).run(folder.resolve("1." + format));
    mixed.on(Workers.threads(8)).run(folder.resolve("8." + format));

    assertThat(folder.resolve("8." + format)).hasSameBinaryContentAs(folder.resolve("1." + format));
  }

  @Test
  void sampleHasDifferentPointsWithinItsRangesAndALargerOneBeginsWithIt() throws IOException {
    Sweep space = sweep.between("rate", -1, 1).between("size", 1, 3).vary("rule", "MILD", "HARSH");
    List<Row> rows = rowsOf(space.sample(300));

    assertThat(rows).hasSize(300).doesNotHaveDuplicates().allMatch(row -> Math.abs(row.rate) <= 1);
    assertThat(
            rows.stream().map(row -> row.size + " " + row.rule + " " + (row.rate > 0)).distinct())
        .hasSize(12);
    assertThat(rowsOf(space.sample(50))).isEqualTo(rows.subList(0, 50));
    assertThat(rowsOf(sweep.between("size", 1, 9).sample(9)))
        .extracting(Row::size)
        .containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 8, 9);
  }

  @Test
  void failedRunIsRecordedWithItsCauseAndTheRestGoOn() throws IOException {
    Sweep.Summary summary = sweep.between("size", 12, 16).run(table());

    String unlucky =
        "java.lang.IllegalStateException: unlucky; caused by java.io.IOException: line\nbreak";
    assertThat(summary).isEqualTo(new Sweep.Summary(5, 0, 3, unlucky));
    List<Row> rows = Csv.of(table()).read(Row.class);
    assertThat(rows)
        .extracting(Row::error)
        .containsExactly(
            "",
            unlucky,
            "java.lang.StackOverflowError",
            "java.lang.NullPointerException: The model returned null.",
            "");
    assertThat(rows).allMatch(row -> (row.draw == null) != row.error.isEmpty());
  }

  @Test
  void oddFailureNeitherStopsNorFailsAnotherRun() throws IOException {
    Model<Setting, Result> model =
        (setting, _) -> {
          Thread.sleep(1);
          Thread.currentThread().interrupt();
          if (setting.size == 1) {
            throw new UncheckedIOException(new IOException("once"));
          } else if (setting.size == 2) {
            throw new Speechless();
          }
          return new Result(0, 0);
        };
    Sweep odd = Sweep.of(model, DEFAULTS, Result.class).progress(Progress.NONE);

    assertThat(rowsOf(odd.between("size", 1, 3).on(Workers.threads(1))))
        .extracting(Row::error)
        .containsExactly(
            "java.io.UncheckedIOException: java.io.IOException: once",
            Speechless.class.getName(),
            "");
  }

  @Test
  void rangeOfLargeLongsHasEachOfThemAndNoOther() throws IOException {
    record Key(long key) {}
    long first = 1L << 60;
    Sweep keys = Sweep.of((key, _) -> key, new Key(0), Key.class).progress(Progress.NONE);

    for (int more : new int[] {2, 200}) {
      keys.between("key", first, first + more).run(table());
      assertThat(Csv.of(table()).read(Key.class)).hasSize(more + 1).endsWith(new Key(first + more));
    }
  }

  @Test
  void interruptedSweepResumesWithoutRepeatingOrLosingARun() throws IOException {
    Path whole = folder.resolve("whole.csv");
    twenty.run(whole);
    seedsRun.clear();
    Thread caller = Thread.currentThread();
    Progress interrupter =
        (done, _) -> {
          if (done == 7) {
            caller.interrupt();
            while (caller.isInterrupted() || caller.getState() != Thread.State.WAITING) {
              Thread.onSpinWait();
            }
          }
        };

    assertThatThrownBy(() -> twenty.on(Workers.threads(3)).progress(interrupter).run(table()))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(table()).doesNotExist();
    int before = seedsRun.size();

    assertThat(twenty.run(table()).resumed()).isEqualTo(before).isBetween(7, 19);
    assertThat(seedsRun).hasSize(20).doesNotHaveDuplicates();
    assertThat(table()).hasSameBinaryContentAs(whole);
  }

  @Test
  void ledgerCutAtAnyLengthOrDamagedGivesTheSameTable() throws IOException {
    Sweep four = sweep.between("size", 12, 15);
    four.run(table());
    byte[] expected = Files.readAllBytes(table());
    stopAfter(four, 3);
    byte[] whole = Files.readAllBytes(ledger());

    for (int length = 0; length <= whole.length; length += 7) {
      Files.write(ledger(), Arrays.copyOf(whole, length));
      four.run(table());
      assertThat(table()).hasBinaryContent(expected);
    }
    whole[whole.length - 3] ^= 1;
    Files.write(ledger(), whole);
    assertThat(four.run(table()).resumed()).isEqualTo(2);
    assertThat(table()).hasBinaryContent(expected);
  }

  @Test
  void anotherSweepsRunsAreNeitherUsedNorLost() throws IOException {
    stopAfter(twenty, 5);

    for (Sweep other : List.of(twenty.seed(1), twenty.replicates(6), twenty.vary("rate", 0.1))) {
      assertThatThrownBy(() -> other.run(table()))
          .hasMessageContainingAll("another sweep", "size=1..4");
    }
    assertThat(twenty.run(table()).resumed()).isEqualTo(5);

    Files.writeString(ledger(), "my notes");
    assertThatThrownBy(() -> twenty.run(table())).hasMessageContaining("is in the way");
    assertThat(ledger()).hasContent("my notes");
  }

  @Test
  void twoSweepsCannotShareAFileAndARepeatedOutcomeCountsOnce() throws IOException {
    Workers repeating =
        (job, runs, outcomes) -> {
          assertThatThrownBy(() -> twenty.run(table()))
              .hasMessageContaining("Another sweep is using");
          IntStream.of(runs)
              .flatMap(run -> IntStream.of(run, run))
              .forEach(run -> outcomes.accept(job.run(run)));
        };
    List<Long> counts = new ArrayList<>();

    assertThat(rowsOf(twenty.on(repeating).progress((done, _) -> counts.add(done)))).hasSize(20);
    assertThat(counts).isEqualTo(LongStream.rangeClosed(0, 20).boxed().toList());
  }

  @Test
  void sweepKeepsNoWorldAndNoThread() throws IOException, InterruptedException {
    List<WeakReference<Object>> made = Collections.synchronizedList(new ArrayList<>());
    Model<Setting, Result> model =
        (_, seed) -> {
          try (World world = World.builder().seed(seed).build()) {
            world.spawn(100, i -> new Name("n" + i));
            made.add(new WeakReference<>(world));
            made.add(new WeakReference<>(Thread.currentThread()));
            return new Result(0, Host.of(world).hands());
          }
        };
    record Threaded(int size) {}
    Sweep.of(model, DEFAULTS, Result.class)
        .replicates(200)
        .on(Workers.threads(4))
        .progress(Progress.NONE)
        .run(table());

    assertThat(Csv.of(table()).column("result.size", "size").read(Threaded.class))
        .containsOnly(new Threaded(1));
    for (int tries = 0;
        tries < 50 && made.stream().anyMatch(each -> !each.refersTo(null));
        tries++) {
      System.gc();
      Thread.sleep(10);
    }
    assertThat(made).hasSize(400).allMatch(each -> each.refersTo(null));
  }

  @Test
  void wrongPlanIsRefusedBeforeAnyRun() {
    assertThatThrownBy(() -> sweep.vary("sise", 1))
        .hasMessageContaining("Choose from: size, rate, rule, label");
    assertThatThrownBy(() -> sweep.vary("size", 1.5))
        .hasMessageContaining("size: '1.5' is not a whole number");
    assertThatThrownBy(() -> sweep.vary("size", List.of(1, 2)))
        .hasMessageContaining("an argument of its own");
    assertThatThrownBy(() -> sweep.vary("size", 1, "1")).hasMessageContaining("a value twice");
    assertThatThrownBy(() -> sweep.vary("size", 1).vary("SIZE", 2))
        .hasMessageContaining("varied twice");
    assertThatThrownBy(() -> sweep.between("size", 2, 1))
        .hasMessageContaining("cannot range from 2 to 1");
    assertThatThrownBy(() -> sweep.between("rate", 0, 1).run(table()))
        .hasMessageContaining("ask for a sample");
    assertThatThrownBy(() -> sweep.vary("size", 1, 2).sample(3).run(table()))
        .hasMessageContaining("there are 2");
    assertThatThrownBy(() -> sweep.between("size", 0, 10_000_000).run(table()))
        .hasMessageContaining("10,000,001 runs");
    assertThatThrownBy(() -> sweep.run(table(), folder.resolve("no/plot.png")))
        .hasMessageContaining("does not exist");
    assertThatThrownBy(() -> sweep.run(table(), ledger()))
        .hasMessageContaining("where finished runs are kept");
    assertThat(seedsRun).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  private void stopAfter(Sweep stopped, int count) {
    Workers few =
        (job, runs, outcomes) ->
            IntStream.of(runs).limit(count).forEach(run -> outcomes.accept(job.run(run)));
    assertThatThrownBy(() -> stopped.on(few).run(table()))
        .hasMessageContaining("ended after " + count);
  }

  private List<Row> rowsOf(Sweep some) throws IOException {
    some.run(table());
    return Csv.of(table()).read(Row.class);
  }

  private Path table() {
    return folder.resolve("table.csv");
  }

  private Path ledger() {
    return folder.resolve("table.csv.resume");
  }
}
