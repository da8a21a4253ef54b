package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the entities of one table run their logics of one group. */
final class Plan {
  /** A list that runs less than this is not worth a class and its compiling. */
  private static final int TURNS_TO_SPECIALISE = 10_000;

  final StoredTable table;
  final LogicType[] types;
  final Step[] steps;
  private final @Nullable String whySerial;
  private final StoredType[] written;

  /** The walk that its types have begun in. */
  long begunIn;

  private ListLoop loop;
  private long turnsLeft = TURNS_TO_SPECIALISE;

  /** Takes at least one type. */
  Plan(StoredTable table, List<LogicType> types) {
    this.table = table;
    this.types = types.toArray(new LogicType[0]);
    this.steps = types.stream().map(type -> requireNonNull(type.step())).toArray(Step[]::new);
    this.whySerial =
        types.stream()
            .flatMap(type ->
                Stream.ofNullable(type.whySerial(table))
                    .map(why -> "in " + type.label + ", " + why))
            .findFirst()
            .orElse(null);
    this.written =
        types.stream()
            .flatMap(type -> type.written().stream())
            .distinct()
            .toArray(StoredType[]::new);
    this.loop = ListLoop.of(steps.length, false);
  }

  /**
   * Returns whether its entities keep to their own values, so that their order makes no difference.
   */
  boolean isSelfContained() {
    boolean plain = whySerial == null;
    for (int i = 0; plain && i < written.length; i++) {
      plain = written[i].isPlain();
    }
    return plain;
  }

  String whySerial() {
    return whySerial != null ? whySerial : "a component that it sets has an observer";
  }

  /** Returns the loop for about this many more turns. */
  ListLoop loopFor(int turns) {
    if (turnsLeft > 0 && turnsLeft <= turns) {
      loop = ownLoop();
    }
    turnsLeft -= turns;
    return loop;
  }

  /** A loop holds no class of the user's, so names are enough to share it between worlds. */
  private ListLoop ownLoop() {
    String names = Stream.of(types).map(type -> type.name).collect(Collectors.joining(";"));
    for (LogicType type : types) {
      if (type instanceof ClassType first) {
        return first.shape.loops.computeIfAbsent(names, _ -> ListLoop.of(steps.length, true));
      }
    }
    return loop;
  }
}
