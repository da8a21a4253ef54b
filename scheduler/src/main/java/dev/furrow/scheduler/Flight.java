package dev.furrow.scheduler;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * The events for Java Flight Recorder. Their classes load only once it has started, as that is
 * slow.
 */
final class Flight {
  private Flight() {}

  /** Returns null unless a recording wants ticks. */
  static @Nullable TickRun beginTick() {
    return FlightRecorder.isInitialized() ? TickRun.start() : null;
  }

  static boolean recordsSystems() {
    return FlightRecorder.isInitialized() && SystemRun.isWanted();
  }

  static SystemRun beginSystem() {
    SystemRun event = new SystemRun();
    event.begin();
    return event;
  }

  @Name("dev.furrow.Tick")
  @Label("Tick")
  @Category("Furrow")
  @StackTrace(false)
  static final class TickRun extends Event {
    @Label("Tick")
    long tick;

    @Label("Entities")
    long entities;

    private static @Nullable TickRun start() {
      TickRun event = new TickRun();
      event.begin();
      return event.isEnabled() ? event : null;
    }

    void end(long tick, long entities) {
      this.tick = tick;
      this.entities = entities;
      commit();
    }
  }

  @Name("dev.furrow.System")
  @Label("System")
  @Category("Furrow")
  @Description("One run of a system. Systems that share a stage overlap, so compare their work.")
  @StackTrace(false)
  static final class SystemRun extends Event {
    @Label("System")
    String system = "";

    @Label("Group")
    String group = "";

    @Label("Tick")
    long tick;

    @Label("Work")
    @Description("Its own time, added up over threads")
    @Timespan(Timespan.NANOSECONDS)
    long work;

    private static boolean isWanted() {
      return new SystemRun().isEnabled();
    }

    void end(BoundSystem ran, Frame frame) {
      system = ran.name;
      group = frame.group();
      tick = frame.number();
      work = ran.lastNanos();
      commit();
    }
  }
}
