package dev.furrow.logic;

import dev.furrow.Tick;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class of logic, or a function that is one, in one world. */
abstract sealed class LogicType permits ClassType, FunctionType {
  /** The same in every process. */
  final String name;

  final String label;
  final Pass pass;

  // The walk that it has begun in, and the batch that it has been refreshed for.
  long begunIn;
  long refreshedFor;

  LogicType(String name, String label, Pass pass) {
    this.name = name;
    this.label = label;
    this.pass = pass;
  }

  abstract Logic logicAt(int location);

  /** Returns what runs it, or null if it has nothing to do each tick. */
  abstract @Nullable Step step();

  /** Returns why a table's entities may not run it out of turn, or null if they may. */
  abstract @Nullable String whySerial(StoredTable table);

  /** Returns the types that it replaces, whose observers would also keep it in turn. */
  List<StoredType> written() {
    return List.of();
  }

  /** Says which way it runs for self-contained entities. */
  abstract String explain();

  /** Returns what a failure in a run is put down to. */
  abstract String runName();

  /** Comes before its first run in a walk. */
  abstract void begin(Tick tick) throws Exception;

  /** Comes before each batch. */
  void refresh() {}

  void end(boolean succeeded) {}
}
