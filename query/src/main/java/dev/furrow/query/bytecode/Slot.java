package dev.furrow.query.bytecode;

import dev.furrow.archetype.Layout;
import org.jspecify.annotations.Nullable;

/** One of the blocks that a function's loop is given. */
public record Slot(Role role, Layout layout) {
  /** Whose block it is. All but the first are the running thread's own, as chunk 0. */
  public enum Role {
    /** The visited chunk's. */
    OWN,
    /** Where a reduction's values go. */
    VALUE,
    /** A copy of the first entities of some pairs. */
    FIRST,
    SECOND,
    /** What has been added to them. */
    FIRST_SUM,
    SECOND_SUM
  }

  /** Returns whether its rows are ahead of the loop's by the workspace's shift. */
  public boolean isShifted() {
    return role == Role.SECOND || role == Role.SECOND_SUM;
  }

  /** Returns where a parameter is read from, or null if that is no block of the loop's. */
  public static @Nullable Slot of(Parameter parameter) {
    return switch (parameter.kind()) {
      case COMPONENT -> new Slot(Role.OWN, parameter.layout());
      case FIRST -> new Slot(Role.FIRST, parameter.layout());
      case SECOND -> new Slot(Role.SECOND, parameter.layout());
      default -> null;
    };
  }
}
