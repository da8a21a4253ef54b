package dev.furrow.logic;

import dev.furrow.Group;
import dev.furrow.logic.ModelParts.Heat;
import dev.furrow.logic.ModelParts.Meter;
import dev.furrow.logic.ModelParts.Mood;
import dev.furrow.logic.ModelParts.Note;
import dev.furrow.logic.ModelParts.Ordinal;
import dev.furrow.logic.ModelParts.Speed;
import dev.furrow.logic.ModelParts.Sum;
import dev.furrow.logic.ModelParts.Wind;
import java.util.ArrayList;
import java.util.List;

/** The real logics of each {@link ModelKind}. {@link ModelEntity} says again what they do. */
final class ModelLogics {
  abstract static class Base extends Logic {
    int field;

    // Set by the kind that makes it.
    transient ModelKind kind;
    transient ModelScript script;

    @Override
    protected Group group() {
      return kind.group;
    }
  }

  /** Gives the script the start and the end of its life. */
  abstract static class Living extends Base {
    private int id;

    @Override
    protected void init(Actor self) {
      id = self.get(Ordinal.class).n();
      script.started(kind, id);
    }

    @Override
    protected void destroy(Actor self) {
      script.ended(kind, self.get(Ordinal.class).n());
    }

    void hear(Actor target, Record event) {
      script.heard(ModelSide.OWN_EAR, target.get(Ordinal.class).n(), event);
    }

    void play(List<Record> polled) {
      field++;
      script.ran(kind, id, polled);
    }

    void note(List<Record> polled) {
      script.note("then " + polled);
    }
  }

  static final class Count extends Base {
    @Override
    protected void run(Actor self) {
      field++;
      self.set(new Sum(self.get(Sum.class).n() * 3 + field));
    }
  }

  /** Runs in turn until its entity has the component. */
  static final class Warm extends Base {
    @Override
    protected void run(Actor self) {
      self.set(new Heat(self.getOrCreate(Heat.class).n() + self.get(Sum.class).n()));
    }
  }

  static final class Sense extends Base {
    @Override
    protected void run(Actor self) {
      field = field * 5 + self.tagCount(Mood.ANGRY) + (self.hasTag(Mood.CALM) ? 100 : 0);
      field += self.has(Speed.class) ? self.get(Speed.class).n() : -1;
    }
  }

  static final class Listen extends Base {
    @Override
    protected void run(Actor self) {
      field = digest(field, self);
    }
  }

  /** Its run keeps to its entity, though its {@code init} and {@code destroy} do not. */
  static final class LateListen extends Living {
    @Override
    protected void run(Actor self) {
      field = digest(field, self);
    }
  }

  static final class Sail extends Base {
    @Inject Wind wind;

    @Override
    protected void run(Actor self) {
      self.set(new Sum(self.get(Sum.class).n() * 7 + wind.n()));
    }
  }

  /** Does not let its handle out, so has a cursor that must follow the entity's moves. */
  abstract static class Scripted extends Living {
    @Override
    protected void run(Actor self) {
      play(listOf(self.poll(Record.class)));
      note(listOf(self.poll(Record.class)));
      if (self.isAlive()) {
        self.set(new Sum(self.get(Sum.class).n() * 9 + 1));
      }
    }
  }

  static final class Lead extends Scripted {}

  static final class LateLead extends Scripted {}

  /** Keeps its handle, so is given no cursor. */
  static final class Keeper extends Scripted {
    transient Actor kept;

    @Override
    protected void run(Actor self) {
      kept = self;
      super.run(kept);
    }
  }

  /** Has no run, so gives its entity no turn. */
  static final class Idle extends Living {}

  private ModelLogics() {}

  static Sum move(Sum sum, Speed speed) {
    return new Sum(sum.n() * 11 + speed.n());
  }

  static Heat cool(Heat heat) {
    return new Heat(heat.n() * 13 - 1);
  }

  static Sum blend(Sum sum, Speed speed) {
    return new Sum(sum.n() * 15 + (speed == null ? 2 : speed.n()));
  }

  static Sum read(Sum sum, Meter meter) {
    return new Sum(sum.n() * 17 + meter.reading);
  }

  static void tally(Sum sum, Meter meter) {
    meter.reading = meter.reading * 19 + sum.n();
  }

  private static int digest(int before, Actor self) {
    int digest = before * 3 + self.poll(TagChanged.class).size();
    Polled<Note> notes = self.poll(Note.class);
    for (int i = 0; i < notes.size(); i++) {
      digest = digest * 31 + notes.get(i).n();
    }
    return digest;
  }

  private static List<Record> listOf(Polled<Record> polled) {
    List<Record> events = new ArrayList<>();
    polled.forEach(events::add);
    return events;
  }
}
