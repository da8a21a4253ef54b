package dev.furrow.snapshot;

import dev.furrow.spi.Ticks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.LongList;
import org.jspecify.annotations.Nullable;

/** The states after each system, and each system's commands, in one rerun of a tick. */
final class Trace implements Ticks.Listener, AutoCloseable {
  /** Where two traces first differ. */
  record Fork(List<String> systems, boolean areCommands, Difference difference) {
    String describe() {
      return (areCommands ? "the commands of " : "") + String.join(" or ", systems);
    }
  }

  private record Step(List<String> systems, boolean areCommands, LongList digest, Frame state) {
    boolean isLike(Step other) {
      return systems.equals(other.systems) && areCommands == other.areCommands;
    }
  }

  private final Keeper keeper;

  /** The first is the state at the start. */
  private final List<Step> steps = new ArrayList<>();

  Trace(Keeper keeper) {
    this.keeper = keeper;
  }

  @Override
  public boolean beforeInput(String place, boolean isDue) {
    if (steps.isEmpty()) {
      afterSystems(List.of(), false);
    }
    return place.equals(Ticks.INBOX);
  }

  @Override
  public void afterInput(String place) {}

  @Override
  public boolean isTracing() {
    return true;
  }

  @Override
  public void afterSystems(List<String> names, boolean areCommands) {
    LongList digest = Encoding.digest(keeper.world, ItemWriter.Purpose.COMPARE);
    if (!areCommands || !digest.equals(steps.getLast().digest)) {
      Frame state = new Frame();
      keeper.capture(state);
      steps.add(new Step(names, areCommands, digest, state));
    }
  }

  /** Returns null if they agree throughout. */
  @Nullable Fork forkFrom(Trace other) {
    for (int i = 1; i < Math.max(steps.size(), other.steps.size()); i++) {
      boolean isOnlyHere = hasExtra(i, other);
      boolean isOnlyThere = other.hasExtra(i, this);
      Step left = steps.get(isOnlyThere && !isOnlyHere ? Math.min(i, steps.size()) - 1 : i);
      Step right =
          other.steps.get(isOnlyHere && !isOnlyThere ? Math.min(i, other.steps.size()) - 1 : i);
      Optional<Difference> difference =
          left.digest.equals(right.digest)
              ? Optional.empty()
              : Diff.between(
                  new Snapshot(keeper, left.state, true), new Snapshot(keeper, right.state, true));
      if (difference.isPresent()) {
        List<Step> blamed =
            isOnlyHere == isOnlyThere ? List.of(left, right) : List.of(isOnlyHere ? left : right);
        return new Fork(
            blamed.stream().flatMap(step -> step.systems.stream()).distinct().toList(),
            blamed.stream().allMatch(Step::areCommands),
            difference.get());
      }
    }
    return null;
  }

  @Override
  public void close() {
    steps.forEach(step -> step.state.empty(keeper.shelf));
  }

  /** Returns whether it has a step that another lacks, as when a system gave commands only once. */
  private boolean hasExtra(int position, Trace other) {
    if (position >= steps.size()) {
      return false;
    }
    Step step = steps.get(position);
    return (position >= other.steps.size() || !step.isLike(other.steps.get(position)))
        && from(position).filter(step::isLike).count()
            > other.from(position).filter(step::isLike).count();
  }

  private Stream<Step> from(int position) {
    return steps.stream().skip(position);
  }
}
