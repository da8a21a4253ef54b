package dev.furrow.query;

import static dev.furrow.Systems.chunks;
import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static dev.furrow.spi.Internals.INTERNALS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Chunk;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Components;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.storage.Storage;
import dev.furrow.storage.events.Events;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class PurityTest {
  record N(int value) implements Component {}

  enum Kind {
    PLAIN,
    SPECIAL {
      @Override
      int weight() {
        return 2;
      }
    };

    int weight() {
      return 1;
    }
  }

  record Tagged(Kind kind) implements Component {}

  record Counted(int value) implements Component {
    Counted {
      total++;
    }
  }

  record Wrapper(Counted counted) implements Component {}

  static class Cell {
    int value;
    Cell next;
    int[] slots = new int[2];

    int step(int n) {
      return n + value;
    }

    @Override
    public String toString() {
      return "Cell " + value++;
    }
  }

  static final class CountingCell extends Cell {
    @Override
    int step(int n) {
      return n + value++;
    }
  }

  record Holder(Cell cell) {}

  static final class Counting extends Exception {
    @Override
    public synchronized Throwable fillInStackTrace() {
      total++;
      return this;
    }
  }

  static int total;

  private final Storage storage = new Storage(Long.MAX_VALUE);
  private final Cell shared = new Cell();
  private final int[] counts = new int[2];

  @Test
  void readingSharedStateIsPure() {
    List<Integer> table = new ArrayList<>(List.of(1, 2));
    assertPure(each((N n) -> new N(shared.value + counts[n.value] + total)));
    assertPure(each((N n) -> new N(table.get(n.value))));
    assertPure(each((N n) -> new N(Objects.requireNonNull(shared).slots.length)));
  }

  @Test
  void writingToObjectsThatItMadeIsPure() {
    assertPure(
        each((N n) -> {
          int[][] grid = new int[2][2];
          grid[1][0] = n.value;
          int[] copy = counts.clone();
          Arrays.fill(copy, 3);
          Cell cell = new CountingCell();
          cell.slots[0]++;
          List<Integer> list = new ArrayList<>();
          list.add(cell.step(copy[0]));
          return new N(grid[1][0] + list.getFirst() + new StringBuilder().append(1).length());
        }));
  }

  @Test
  void throwingTextLambdasEnumsAndRecursionArePure() {
    assertPure(
        each((N n, Tagged t, Entity e) -> {
          if (n.value < 0 || e.equals(Entity.NONE)) {
            throw new IllegalStateException("Bad " + n + t + e + "%d".formatted(n.value));
          }
          int bonus =
              switch (t.kind) {
                case PLAIN -> 1;
                case SPECIAL -> t.kind.weight();
              };
          return new N(twice(x -> x + bonus, factorial(n.value)));
        }));
  }

  @Test
  void assertionsPatternsAndWrappedExceptionsArePure() {
    assertPure(
        each((N n) -> {
          assert n.value >= 0 : "Negative";
          try {
            return n instanceof N(int value) ? new N(9 / value) : n;
          } catch (ArithmeticException e) {
            throw new IllegalStateException("Zero", e);
          }
        }));
  }

  @Test
  void exceptionThatOverridesWhatTheJdkCallsIsFollowed() {

    assertThat(
            effectOf(
                once(() -> {
                  throw new Counting();
                })))
        .contains("writes the field");
  }

  @Test
  void lambdaThatMayWrapItselfEndsTheCheck() {
    assertThat(effectOf(each((N n) -> new N(wrap(wrap(x -> x)).applyAsInt(n.value)))))
        .contains("may call themselves");
  }

  @SuppressWarnings("UnnecessaryMethodReference") // The wrapping is what is tested.
  private static IntUnaryOperator wrap(IntUnaryOperator inner) {
    return inner::applyAsInt;
  }

  @Test
  void usingItsOwnCommandsAndChunkIsPure() {
    assertPure(visit((Entity e, Commands commands) -> commands.destroy(e)));
    assertPure(once((Commands commands) -> commands.spawnThen(new N(1), (_, _) -> total++)));
    assertPure(chunks(chunk -> chunk.ints(N.class, "value").set(0, 1)).writes(N.class));
  }

  @Test
  void sideEffectIsNamedWithItsLine() {
    List<N> seen = new ArrayList<>();
    AtomicInteger atomic = new AtomicInteger();
    Random random = new Random(1);
    assertEffect(visit((N n) -> seen.add(n)), "it calls ArrayList.add");
    assertEffect(visit((N n) -> counts[0]++), "it writes to an array that it did not make");
    assertEffect(visit((N n) -> total++), "it writes the field PurityTest.total");
    assertEffect(visit((N n) -> shared.value = n.value), "it writes the field Cell.value");
    assertEffect(visit((N n) -> IO.println(n)), "it calls IO.println");
    assertEffect(
        visit((N n) -> atomic.incrementAndGet()), "it calls AtomicInteger.incrementAndGet");
    assertEffect(each((N n) -> new N(random.nextInt())), "it calls Random.nextInt");
    assertEffect(each((N n) -> new N((int) (Math.random() * 9))), "it calls Math.random");
    assertEffect(each((N n) -> new N((int) System.nanoTime())), "it calls System.nanoTime");
    assertEffect(visit((N n) -> Arrays.fill(counts, 1)), "it calls Arrays.fill");
    assertEffect(
        once(() -> System.arraycopy(new int[1], 0, counts, 0, 1)), "it calls System.arraycopy");
  }

  @Test
  void capturedComponentsAreASideEffectEvenToRead() {
    Components<Component> values = storage.catalog().store(N.class);
    assertThat(effectOf(each((Entity e, N n) -> (N) values.get(e)))).contains("Components.get");
  }

  @Test
  void sharedObjectIsFollowedThroughObjectsThatItMade() {
    assertEffect(visit((N n) -> new Holder(shared).cell.value++), "it writes the field Cell.value");
    assertEffect(
        visit((N n) -> (n.value > 0 ? new Cell() : shared).value++),
        "it writes the field Cell.value");
    assertEffect(
        visit((N n) -> new Cell[] {shared}.clone()[0].value++), "it writes the field Cell.value");
    assertEffect(visit((N n) -> twice(_ -> total++, 1)), "it writes the field PurityTest.total");
    assertEffect(
        visit((N n) -> {
          Cell first = new Cell();
          for (int i = 0; i < 2; i++) {
            if (first.next != null) {
              first.next.value++;
            }
            first.next = shared;
          }
        }),
        "it writes the field Cell.value");
  }

  @Test
  void hiddenCallsAreFollowed() {
    Holder holder = new Holder(new CountingCell());
    assertThat(effectOf(each((N n) -> new N(("" + holder).length())))).isNotNull();
    assertThat(effectOf(each((N n) -> new N("%s".formatted(holder.cell).length())))).isNotNull();
    assertEffect(visit((Wrapper w) -> {}), "it writes the field PurityTest.total");
    assertEffect(
        chunks((Chunk c) -> {}).reads(Counted.class), "it writes the field PurityTest.total");
    assertEffect(
        visit((N n) -> {
          try {
            Objects.checkIndex(n.value, 1);
          } catch (IndexOutOfBoundsException e) {
            total++;
          }
        }),
        "it writes the field PurityTest.total");
  }

  @Test
  void verdictFollowsTheClassOfTheCapturedObject() {
    assertPure(stepping(new Cell()));
    assertThat(effectOf(stepping(new CountingCell()))).contains("it writes the field");
    assertPure(stepping(new Cell()));
    assertEffect(each((N n) -> new N(shared.step(1))), "it calls Cell.step");
  }

  private static SystemSpec stepping(Cell cell) {
    return each((N n) -> new N(cell.step(n.value)));
  }

  private static int twice(IntUnaryOperator operator, int n) {
    return operator.applyAsInt(operator.applyAsInt(n));
  }

  private static int factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
  }

  private void assertPure(SystemSpec system) {
    assertThat(effectOf(system)).isNull();
  }

  private void assertEffect(SystemSpec system, String effect) {
    assertThat(effectOf(system)).startsWith(effect).matches(".* \\(PurityTest\\.java:\\d+\\)");
  }

  private String effectOf(SystemSpec system) {
    return new Binder(
            new Context(
                storage,
                new Filters(storage, null),
                new Events(0),
                new Streams(0),
                new Sources(),
                null,
                1,
                true))
        .bind(INTERNALS.definitionOf(system))
        .sideEffect();
  }
}
