package dev.furrow;

import dev.furrow.spi.Placement;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Kind;
import dev.furrow.spi.SystemDefinition.Option;
import dev.furrow.spi.Term;
import dev.furrow.spi.Term.Role;

/** A system: what it does, and its place in the schedule. Each method returns a changed copy. */
public sealed class SystemSpec extends Spec<SystemSpec> permits ChunkSpec {
  SystemSpec(Kind kind, Fn function) {
    this(SystemDefinition.of(kind, function));
  }

  SystemSpec(SystemDefinition definition) {
    super(definition);
  }

  /** Visits each entity after its {@linkplain ChildOf parent}, and not in storage order. */
  public final SystemSpec parentsFirst() {
    return plus(Term.of(Role.PARENTS_FIRST));
  }

  /**
   * Fills the parameters of these types from the entity's parent, and runs {@link #parentsFirst},
   * so they hold what the system has just written there. Of two parameters of one type, the second
   * is the parent's. An entity whose parent lacks one, or that has no parent, is skipped unless the
   * type is {@link #optional}.
   */
  @SafeVarargs
  @SuppressWarnings("varargs")
  public final SystemSpec fromParent(Class<? extends Component>... types) {
    return plus(Term.of(Role.FROM_PARENT, types)).parentsFirst();
  }

  /**
   * Gives a {@linkplain Edit sequential} system's entities their turns in a fresh random order each
   * run.
   */
  public final SystemSpec shuffled() {
    return copy(definition().plus(Option.SHUFFLED));
  }

  /** Puts the system in a group. Default: {@link Group#UPDATE}. */
  public final SystemSpec in(Group group) {
    return copy(definition().in(group));
  }

  /**
   * Runs before systems of its group that have a higher number. Default: 0. Equals run as
   * scheduled.
   */
  public final SystemSpec order(int number) {
    return placed(definition().placement().at(number));
  }

  /**
   * Runs before every system of this name, whatever their order numbers. It may be scheduled later.
   */
  public final SystemSpec before(String system) {
    return placed(definition().placement().before(system));
  }

  /** Does the same for the name that a spec has. */
  public final SystemSpec before(SystemSpec system) {
    return placed(definition().placement().before(system));
  }

  /**
   * Runs after every system of this name, whatever their order numbers. It may be scheduled later.
   */
  public final SystemSpec after(String system) {
    return placed(definition().placement().after(system));
  }

  /** Does the same for the name that a spec has. */
  public final SystemSpec after(SystemSpec system) {
    return placed(definition().placement().after(system));
  }

  /**
   * Runs only when {@link Tick#number()} is a multiple of this. Its {@code Tick} is still one step.
   */
  public final SystemSpec every(int ticks) {
    return placed(definition().placement().every(ticks));
  }

  /** Runs only if the condition holds when its turn comes. Several must all hold. */
  public final SystemSpec runIf(Fn.Test0 condition) {
    return placed(definition().placement().runIf(condition));
  }

  /** Does the same with a condition that takes the {@link Tick} or a resource. */
  public final <A> SystemSpec runIf(Fn.Test1<A> condition) {
    return placed(definition().placement().runIf(condition));
  }

  /** Does the same with two of those. */
  public final <A, B> SystemSpec runIf(Fn.Test2<A, B> condition) {
    return placed(definition().placement().runIf(condition));
  }

  @Override
  final SystemSpec copy(SystemDefinition changed) {
    return new SystemSpec(changed);
  }

  private SystemSpec placed(Placement placement) {
    return copy(definition().placed(placement));
  }
}
