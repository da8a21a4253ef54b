package dev.furrow.spi.view;

import java.util.List;
import java.util.SequencedMap;

/**
 * A schedule: its stages in order, and the dependencies that no others imply.
 *
 * @param notes the lines that add-ons add to {@link dev.furrow.World#explain()}
 */
public record Plan(List<Stage> stages, List<Wait> waits, String notes) {
  /** That of a world with no systems. */
  public static final Plan NONE = new Plan(List.of(), List.of(), "");

  /**
   * A group.
   *
   * @param step in seconds, or 0 if it runs once a tick
   * @param when sentences on when it runs, each after a space
   */
  public record Section(String name, double step, String when) {}

  /**
   * Systems that all run on one chunk before the next.
   *
   * @param number from 1
   * @param after the numbers of the stages in its group that it waits for
   * @param barrier whether those are all that came before, whatever they use
   */
  public record Stage(
      int number,
      Section group,
      boolean parallel,
      List<Integer> after,
      boolean barrier,
      List<Node> systems) {}

  /**
   * A system.
   *
   * @param number from 1, in the order of the stages
   * @param kind the way that it runs, such as {@code vector}, {@code scalar} or {@code serial}
   * @param way the same, with the reason or the details
   * @param when as for a group
   * @param access types' names, by a verb such as {@code Reads}
   * @param nanos as in {@link dev.furrow.Scheduled#time}
   */
  public record Node(
      int number,
      String name,
      String kind,
      String way,
      String when,
      SequencedMap<String, List<String>> access,
      long nanos,
      long runs) {}

  /**
   * Why one system must not overtake another, by their numbers.
   *
   * @param whole whether all of the earlier must end first; otherwise they can share a stage
   * @param subject what they both use
   */
  public record Wait(int earlier, int later, boolean whole, String subject) {}

  /** Returns every system, in the order of their numbers. */
  public List<Node> systems() {
    return stages.stream().flatMap(stage -> stage.systems().stream()).toList();
  }
}
