package dev.furrow;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Placement;
import org.jspecify.annotations.Nullable;

/**
 * A part of a tick: its systems run in order, and then their commands apply. Groups run one after
 * another. A group is an immutable value that can serve many worlds; each method returns a changed
 * copy, and one world cannot have two different groups of one name.
 */
public final class Group {
  /**
   * Each of its systems runs once, in the first tick that it can, and again only if a failure drops
   * its commands. Its order number is -2000.
   */
  public static final Group STARTUP = named("Startup").order(-2000);

  /**
   * Takes as many {@linkplain World.Builder#fixedStep fixed steps} as the time so far allows. Its
   * number is -1000.
   */
  public static final Group FIXED_UPDATE = named("FixedUpdate").order(-1000).after(STARTUP);

  /** Where systems go by default. Its number is 0. */
  public static final Group UPDATE = named("Update").order(0).after(FIXED_UPDATE);

  /** For what follows from the update, such as cameras and drawing. Its number is 1000. */
  public static final Group LATE_UPDATE = named("LateUpdate").order(1000).after(UPDATE);

  /** Ends each tick. Its number is 2000. */
  public static final Group CLEANUP = named("Cleanup").order(2000).after(LATE_UPDATE);

  private final String name;
  private final double step;
  private final Placement placement;

  private Group(String name, double step, Placement placement) {
    this.name = name;
    this.step = step;
    this.placement = placement;
  }

  /** Returns a group of the user's own. Unless it says otherwise, it runs after {@link #UPDATE}. */
  public static Group named(String name) {
    if (requireNonNull(name, "The name is null. Pass some text.").isBlank()) {
      throw new IllegalArgumentException("The name is blank. Pass some text.");
    }
    return new Group(name, 0, Placement.ANYWHERE);
  }

  /**
   * Runs before groups that have a higher number. Default: 0, or that of the first group that it
   * names.
   */
  public Group order(int number) {
    return new Group(name, step, placement.at(number));
  }

  /** Runs before another group, whatever their order numbers. */
  public Group before(Group other) {
    return beside(other, placement.before(other));
  }

  /** Runs after another group, whatever their order numbers. */
  public Group after(Group other) {
    return beside(other, placement.after(other));
  }

  /** Takes steps of its own length, in seconds, as {@link #FIXED_UPDATE} does. */
  public Group fixedStep(double seconds) {
    return new Group(name, checkedStep(seconds), placement);
  }

  /** Does the same as {@link SystemSpec#every}, for all of its systems. */
  public Group every(int ticks) {
    return new Group(name, step, placement.every(ticks));
  }

  /**
   * Runs only if the condition holds when its turn comes. A fixed step that it skips is not made
   * up.
   */
  public Group runIf(Fn.Test0 condition) {
    return new Group(name, step, placement.runIf(condition));
  }

  /** Does the same with a condition that takes the {@link Tick} or a resource. */
  public <A> Group runIf(Fn.Test1<A> condition) {
    return new Group(name, step, placement.runIf(condition));
  }

  /** Does the same with two of those. */
  public <A, B> Group runIf(Fn.Test2<A, B> condition) {
    return new Group(name, step, placement.runIf(condition));
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /** Returns what was given to {@link #fixedStep}, or 0. */
  double step() {
    return step;
  }

  /** Returns what else was asked for. */
  Placement placement() {
    return placement;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Group group
        && name.equals(group.name)
        && step == group.step
        && placement.equals(group.placement);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name;
  }

  static double checkedStep(double seconds) {
    if (!(seconds > 0 && seconds <= Float.MAX_VALUE)) {
      throw new IllegalArgumentException(
          "A fixed step cannot last " + seconds + " seconds. Pass a finite time above zero.");
    }
    return seconds;
  }

  private Group beside(Group other, Placement placed) {
    Integer theirs = other.placement.order();
    return new Group(
        name, step, placed.order() == null && theirs != null ? placed.at(theirs) : placed);
  }
}
