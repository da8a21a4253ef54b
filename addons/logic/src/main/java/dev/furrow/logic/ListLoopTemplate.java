package dev.furrow.logic;

import org.jspecify.annotations.Nullable;

/**
 * {@linkplain Clones Copied} for each list that runs often. It has a call for each step, so each
 * has one target.
 */
final class ListLoopTemplate extends ListLoop {
  private final @Nullable ListLoop rest;

  ListLoopTemplate(@Nullable ListLoop rest) {
    this.rest = rest;
  }

  @Override
  void run(Walk walk, Plan plan) throws Exception {
    Step[] steps = plan.steps;
    while (walk.beginTurn(plan)) {
      steps(walk, steps, 0);
      walk.endTurn();
    }
  }

  @Override
  void steps(Walk walk, Step[] steps, int first) throws Exception {
    int left = steps.length - first;
    if (walk.enter(first)) {
      steps[first].turn(walk.handle, walk.location);
    }
    if (left > 1 && walk.enter(first + 1)) {
      steps[first + 1].turn(walk.handle, walk.location);
    }
    if (left > 2 && walk.enter(first + 2)) {
      steps[first + 2].turn(walk.handle, walk.location);
    }
    if (left > 3 && walk.enter(first + 3)) {
      steps[first + 3].turn(walk.handle, walk.location);
    }
    if (left > 4 && walk.enter(first + 4)) {
      steps[first + 4].turn(walk.handle, walk.location);
    }
    if (left > 5 && walk.enter(first + 5)) {
      steps[first + 5].turn(walk.handle, walk.location);
    }
    if (rest != null) {
      rest.steps(walk, steps, first + STEPS);
    }
  }
}
