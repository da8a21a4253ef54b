package dev.furrow.logic;

import static dev.furrow.logic.ModelSide.NOBODY;
import static dev.furrow.logic.ModelSide.OWN_EAR;

import dev.furrow.Component;
import dev.furrow.logic.ModelParts.Heat;
import dev.furrow.logic.ModelParts.Mood;
import dev.furrow.logic.ModelParts.Note;
import dev.furrow.logic.ModelParts.Shape;
import dev.furrow.logic.ModelParts.Speed;
import dev.furrow.logic.ModelParts.State;
import dev.furrow.logic.ModelParts.Sum;
import dev.furrow.logic.ModelParts.Wind;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Makes random calls on one side whenever that calls it, and logs what it sees. Two scripts of one
 * seed write the same log for as long as their sides behave alike.
 */
final class ModelScript {

  private static final int MOST_DEPTH = 4;
  private static final int EARS = 4;
  private static final List<Class<? extends Record>> EVENTS =
      List.of(Note.class, TagChanged.class, Record.class);

  private final ModelSide side;
  private final SplittableRandom random;
  private final List<String> log = new ArrayList<>();

  /** The latest targets. Returning to them makes calls meet, even in a large world. */
  private final int[] recent = new int[6];

  private int depth;
  private int spawnsLeft = 60;
  private boolean silent;

  ModelScript(ModelSide side, long seed) {
    this.side = side;
    this.random = new SplittableRandom(seed);
  }

  static <T> T oneOf(SplittableRandom random, List<T> all) {
    return all.get(random.nextInt(all.size()));
  }

  static Shape shape(SplittableRandom random, List<ModelKind> kinds, int mostLogics) {
    return new Shape(
        Stream.<Component>of(new Speed(random.nextInt(9)), new Heat(random.nextInt(9)))
            .filter(_ -> random.nextInt(3) > 0)
            .toList(),
        someOf(random, kinds, mostLogics),
        someOf(random, List.of(Mood.values()), 2));
  }

  /** Returns the log since the last call. */
  List<String> drained() {
    List<String> copy = List.copyOf(log);
    log.clear();
    return copy;
  }

  int logged() {
    return log.size();
  }

  /** Makes it log and do nothing else. */
  void silence() {
    silent = true;
  }

  void note(String text) {
    log.add(" ".repeat(depth) + text);
  }

  void started(ModelKind kind, int id) {
    called("init " + kind, id);
  }

  void ran(ModelKind kind, int id, List<Record> polled) {
    called("run " + kind + polled, id);
  }

  void ended(ModelKind kind, int id) {
    called("destroy " + kind, id);
  }

  void heard(int ear, int id, Record event) {
    called("ear " + ear + " hears " + event, id);
  }

  void called(String why, int self) {
    note(why + " of " + self);
    // Deeper calls do less, so that chains of them end.
    if (!silent && depth < MOST_DEPTH && random.nextInt(1 + 2 * depth) == 0) {
      depth++;
      for (int calls = random.nextInt(4); calls > 0; calls--) {
        act(target(self));
      }
      depth--;
    }
  }

  private static <T> List<T> someOf(SplittableRandom random, List<T> all, int most) {
    return Stream.generate(() -> oneOf(random, all)).limit(random.nextInt(most + 1)).toList();
  }

  private int target(int self) {
    int slot = random.nextInt(recent.length);
    return switch (random.nextInt(8)) {
      case 0, 1, 2 -> self;
      case 3, 4 -> recent[slot];
      case 5 -> remember(slot, self);
      default -> remember(slot, random.nextInt(side.spawned()));
    };
  }

  private int remember(int slot, int id) {
    recent[slot] = id;
    return id;
  }

  private void act(int id) {
    State state = side.state(id);
    note(id + " is " + state + " at " + side.meter().reading);
    ModelKind kind = oneOf(random, ModelKind.ALL);
    Mood tag = oneOf(random, List.of(Mood.values()));
    switch (random.nextInt(state == null ? 12 : 36)) {
      case 0, 1, 2, 3 -> note("sent " + side.send(id, new Note(random.nextInt(1000))));
      case 4 -> note("destroyed " + side.destroy(victim(id, state)));
      case 5, 6 -> removeLogic(id, state, kind);
      case 7 -> note("lost " + side.remove(id, random.nextBoolean() ? Speed.class : Heat.class));
      case 8 -> note("lost " + tag + " " + side.removeTag(id, tag));
      case 9 -> side.meter().reading += random.nextInt(100);
      case 10 -> spawn(id);
      case 11 -> subscription(random.nextBoolean() ? NOBODY : id, null, false);
      case 12, 13, 14, 15 -> note("added " + kind + " " + side.addLogic(id, kind));
      case 16, 17 -> side.addTag(id, tag);
      case 18 -> side.clearTags(id);
      case 19, 20 -> side.set(id, new Sum(random.nextInt(100)));
      case 21 -> side.set(id, new Speed(random.nextInt(100)));
      case 22 -> side.set(id, new Heat(random.nextInt(100)));
      case 23 -> side.setEnabled(id, false);
      case 24, 25, 26 -> side.setEnabled(id, true);
      case 27 -> adopt(id, recent[random.nextInt(recent.length)]);
      case 28 -> {
        if (state.speed() != null) {
          side.setSpeedEnabled(id, !state.speedEnabled());
        }
      }
      case 29 -> {
        if (state.has(ModelKind.SAIL)) {
          side.inject(id, new Wind(random.nextInt(100)));
        }
      }
      case 30 -> subscription(NOBODY, null, random.nextBoolean());
      case 31, 32 -> subscription(id, state, false);
      default -> subscription(id, state, true);
    }
  }

  private int victim(int id, State state) {
    return state != null && state.parent() != NOBODY && random.nextBoolean() ? state.parent() : id;
  }

  /** Mostly takes one that is there, and sometimes puts a new one of its kind back. */
  private void removeLogic(int id, State state, ModelKind other) {
    boolean hasSome = state != null && !state.logics().isEmpty();
    ModelKind kind =
        hasSome && random.nextInt(4) > 0 ? oneOf(random, state.logics()).kind() : other;
    note("removed " + kind + " " + side.removeLogic(id, kind));
    if (random.nextInt(3) == 0 && side.state(id) != null) {
      note("added it again " + side.addLogic(id, kind));
    }
  }

  private void spawn(int parent) {
    if (spawnsLeft-- > 0) {
      side.spawn(1, shape(random, ModelKind.ALL, 6));
      if (random.nextBoolean()) {
        adopt(parent, side.spawned() - 1);
      }
    }
  }

  /** The older is the parent, so there is no cycle. */
  private void adopt(int one, int other) {
    if (one != other && side.state(one) != null && side.state(other) != null) {
      side.setParent(Math.max(one, other), Math.min(one, other));
    }
  }

  private void subscription(int id, State state, boolean begins) {
    int first = state != null && state.has(ModelKind.LEAD) ? OWN_EAR : OWN_EAR + 1;
    int ear = random.nextInt(first, EARS);
    Class<? extends Record> type = oneOf(random, EVENTS);
    boolean changed = begins ? side.subscribe(id, type, ear) : side.unsubscribe(id, type, ear);
    note(
        "%s ear %d, %s of %d: %b"
            .formatted(
                begins ? "subscribed" : "unsubscribed", ear, type.getSimpleName(), id, changed));
  }
}
