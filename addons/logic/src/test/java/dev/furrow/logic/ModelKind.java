package dev.furrow.logic;

import static dev.furrow.Group.LATE_UPDATE;
import static dev.furrow.Group.UPDATE;
import static dev.furrow.Systems.each;
import static dev.furrow.Systems.visit;

import dev.furrow.Group;
import dev.furrow.SystemSpec;
import dev.furrow.logic.ModelParts.Mood;
import dev.furrow.logic.ModelParts.Speed;
import java.util.List;

/** The types of logic that the model test uses. */
enum ModelKind {
  COUNT(UPDATE),
  WARM(UPDATE),
  SENSE(UPDATE),
  LISTEN(UPDATE),
  LATE_LISTEN(LATE_UPDATE),
  SAIL(LATE_UPDATE),
  MOVE(UPDATE),
  COOL(UPDATE),
  BLEND(LATE_UPDATE),
  READ(UPDATE),
  TALLY(UPDATE),
  LEAD(UPDATE),
  LATE_LEAD(LATE_UPDATE),
  KEEPER(UPDATE),
  IDLE(UPDATE);

  static final List<ModelKind> ALL = List.of(values());

  /** Those that keep to their entity, and never call the script. */
  static final List<ModelKind> QUIET =
      List.of(COUNT, WARM, SENSE, LISTEN, SAIL, MOVE, COOL, BLEND, READ);

  /** Those whose {@code init} and {@code destroy} call the script. */
  static final List<ModelKind> LIVING = List.of(LATE_LISTEN, LEAD, LATE_LEAD, KEEPER, IDLE);

  static final List<ModelKind> FUNCTIONS = List.of(MOVE, COOL, BLEND, READ, TALLY);

  @SuppressWarnings("ImmutableEnumChecker") // A group is immutable.
  final Group group;

  ModelKind(Group group) {
    this.group = group;
  }

  boolean runsIn(Group running) {
    return this != IDLE && group.equals(running);
  }

  /** Returns a new real logic. */
  Logic make(ModelScript script) {
    return switch (this) {
      case COUNT -> own(new ModelLogics.Count(), script);
      case WARM -> own(new ModelLogics.Warm(), script);
      case SENSE -> own(new ModelLogics.Sense(), script);
      case LISTEN -> own(new ModelLogics.Listen(), script);
      case LATE_LISTEN -> own(new ModelLogics.LateListen(), script);
      case SAIL -> own(new ModelLogics.Sail(), script);
      case MOVE -> function(each(ModelLogics::move));
      case COOL -> function(each(ModelLogics::cool).without(Tags.of(Mood.ANGRY)));
      case BLEND -> function(each(ModelLogics::blend).optional(Speed.class));
      case READ -> function(each(ModelLogics::read));
      case TALLY -> function(visit(ModelLogics::tally));
      case LEAD -> own(new ModelLogics.Lead(), script);
      case LATE_LEAD -> own(new ModelLogics.LateLead(), script);
      case KEEPER -> own(new ModelLogics.Keeper(), script);
      case IDLE -> own(new ModelLogics.Idle(), script);
    };
  }

  private Logic own(ModelLogics.Base logic, ModelScript script) {
    logic.kind = this;
    logic.script = script;
    return logic;
  }

  private Logic function(SystemSpec system) {
    return Logic.of(system.in(group));
  }
}
