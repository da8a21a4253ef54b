package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.spi.Host;
import dev.furrow.spi.StoredChunk;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the entities of one table run their logics of one group. */
final class Plan {
  /** A list that runs less than this is not worth classes of its own, and their compiling. */
  private static final int TURNS_TO_SPECIALISE = 10_000;

  final StoredTable table;
  final LogicType[] types;
  final Step[] steps;

  private final Host host;
  private final List<ClassType> classes;
  private final @Nullable String whySerial;
  private final StoredType[] written;

  /** The walk that its types have begun in. */
  long begunIn;

  ListLoop loop;

  /**
   * Runs all of its logics with the values in registers, if they reach the world only through it.
   */
  @Nullable Cursor cursor;

  /** How many rows to offer that next; if negative, how many turns to take without it. */
  int reach = 1 << StoredChunk.ROW_BITS;

  private long turns;

  /** Takes at least one type. */
  Plan(Host host, StoredTable table, List<LogicType> types) {
    this.host = host;
    this.table = table;
    this.types = types.toArray(new LogicType[0]);
    this.steps = types.stream().map(type -> requireNonNull(type.step())).toArray(Step[]::new);
    this.classes =
        types.stream().filter(ClassType.class::isInstance).map(ClassType.class::cast).toList();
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

  /** Notes that its entities are about to take turns. */
  void countTurns() {
    if (turns < TURNS_TO_SPECIALISE) {
      turns += table.size();
      if (turns >= TURNS_TO_SPECIALISE && !classes.isEmpty()) {
        specialise();
      }
    }
  }

  private void specialise() {
    List<LogicClass> shapes = classes.stream().map(type -> type.shape).toList();
    String names = Stream.of(types).map(type -> type.name).collect(Collectors.joining(";"));
    // A loop holds no class of the user's, so names are enough to share it between worlds.
    loop = shapes.getFirst().loops.computeIfAbsent(names, _ -> ListLoop.of(steps.length, true));
    if (classes.size() == types.length
        && types.length <= CursorClass.MOST_LOGICS
        && shapes.stream().allMatch(shape -> shape.footprint.isConfined())) {
      cursor = LogicClass.cursorOf(shapes, host).newCursor(classes, host);
    }
  }
}
