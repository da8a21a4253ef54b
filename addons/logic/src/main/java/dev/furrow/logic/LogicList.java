package dev.furrow.logic;

import dev.furrow.Component;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.TypeKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One order of some types of logic. Each is made once in a world, and marks its entities with a
 * type.
 */
final class LogicList {
  record Mark() implements Component {}

  final List<LogicType> types;

  /** Those that have objects. */
  final List<ClassType> classes;

  private final Host host;
  private final LogicList empty;
  private final Map<LogicType, LogicList> longer = new HashMap<>();

  /** Made on first need, since a list may only be a step on the way to another. */
  private @Nullable StoredType mark;

  /** Makes the empty list. */
  LogicList(Host host) {
    this(host, null, List.of());
  }

  private LogicList(Host host, @Nullable LogicList empty, List<LogicType> types) {
    this.host = host;
    this.empty = empty != null ? empty : this;
    this.types = types;
    this.classes =
        types.stream().filter(ClassType.class::isInstance).map(ClassType.class::cast).toList();
  }

  boolean hearsOfDeath() {
    boolean any = false;
    for (int i = 0; i < classes.size(); i++) {
      any |= classes.get(i).hearsOfDeath;
    }
    return any;
  }

  LogicList plus(LogicType last) {
    LogicList list = longer.get(last);
    if (list == null) {
      list = new LogicList(host, empty, Stream.concat(types.stream(), Stream.of(last)).toList());
      longer.put(last, list);
    }
    return list;
  }

  LogicList minus(LogicType removed) {
    LogicList list = empty;
    for (LogicType type : types) {
      list = type.equals(removed) ? list : list.plus(type);
    }
    return list;
  }

  /** Adds what gives an entity this list. */
  void mark(List<StoredType.Value> set) {
    if (!types.isEmpty()) {
      set.add(new StoredType.Value(markType(), new Mark()));
    }
  }

  /** Adds what takes it away. */
  void unmark(List<StoredType> removed) {
    if (!types.isEmpty()) {
      removed.add(markType());
    }
  }

  List<Logic> logicsAt(int location) {
    return types.stream().map(type -> type.logicAt(location)).toList();
  }

  @Override
  public String toString() {
    return types.stream().map(type -> type.label).collect(Collectors.joining(", ", "[", "]"));
  }

  StoredType markType() {
    if (mark == null) {
      String name = types.stream().map(type -> type.name).collect(Collectors.joining(";"));
      mark = host.type(new TypeKey(Mark.class, this, name, "logics " + this, null));
    }
    return mark;
  }
}
