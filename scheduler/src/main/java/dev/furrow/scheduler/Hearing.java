package dev.furrow.scheduler;

import dev.furrow.spi.Ticks;
import dev.furrow.storage.Gate;
import java.util.List;

/** Tells a listener of one tick's steps, with the gate open to snapshots. */
record Hearing(Gate gate, List<Ticks.Batch> batches, Ticks.Listener listener) {
  void input(String place, boolean isDue, Runnable work) {
    boolean[] enters = {false};
    settled(() -> enters[0] = listener.beforeInput(place, isDue));
    if (enters[0]) {
      work.run();
      settled(() -> listener.afterInput(place));
    }
  }

  void afterSystem(BoundSystem system) {
    settled(() -> listener.afterSystems(List.of(system.name), false));
  }

  void afterCommands(List<String> sources) {
    settled(() -> listener.afterSystems(sources, true));
  }

  private void settled(Runnable call) {
    Gate.Phase outer = gate.beginSettled();
    try {
      call.run();
    } finally {
      gate.endSettled(outer);
    }
  }
}
