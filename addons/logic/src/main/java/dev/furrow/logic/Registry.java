package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Group;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.SystemDefinition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The types of logic that one world has met, the groups that they run in, and what each table has.
 */
final class Registry {
  final LogicList empty;
  private final Wiring wiring;
  private final Host host;
  private final Kind ofTheDead;
  private final Map<Class<?>, ClassType> classes = new HashMap<>();
  private final Map<String, FunctionType> functions = new HashMap<>();
  private final Map<String, Pass> passes = new HashMap<>();

  // In the order met.
  private final List<ClassType> classList = new ArrayList<>();
  private final List<Pass> passList = new ArrayList<>();

  /** By table. Threads may race on it, since a kind is immutable. */
  private @Nullable Kind[] kinds = {};

  private long seed;

  Registry(Wiring wiring) {
    this.wiring = wiring;
    this.host = wiring.host;
    this.seed = host.world().seed();
    this.empty = new LogicList(host);
    this.ofTheDead = new Kind(empty, List.of());
  }

  static Logic checked(Logic logic) {
    return requireNonNull(logic, "The logic is null. Pass a new one.");
  }

  /**
   * Returns what the entity at a location has, which for a dead one is nothing. Any thread may ask.
   */
  Kind kindAt(int location) {
    return location < 0 ? ofTheDead : kindOf(host.chunkAt(location).table());
  }

  Kind kindOf(StoredTable table) {
    @Nullable Kind[] known = kinds;
    Kind kind = table.id() < known.length ? known[table.id()] : null;
    return kind != null ? kind : meet(table);
  }

  /** Returns a logic's type, or throws with the reason that it cannot run in this world. */
  LogicType typeOf(Logic logic) {
    if (logic instanceof FunctionLogic function) {
      return typeOf(function);
    }
    ClassType type = classes.get(logic.getClass());
    if (type == null) {
      LogicClass shape = LogicClass.of(logic.getClass(), host);
      type = new ClassType(wiring, shape, passFor(shape.label, logic));
      classes.put(logic.getClass(), type);
      classList.add(type);
      if (shape.hasDestroy) {
        wiring.lifecycle.tellOfDeath(type);
      }
    } else if (!type.pass.group.equals(logic.group())) {
      throw new IllegalArgumentException(
          "One %s runs in %s, and another asks for %s. Give each group a class of its own."
              .formatted(type.label, type.pass.group, logic.group()));
    }
    return type;
  }

  /** Returns a function logic that has been met, by its name in a list. */
  @Nullable LogicType function(String name) {
    return functions.values().stream()
        .filter(type -> type.name.equals(name))
        .findFirst()
        .orElse(null);
  }

  /** Comes after a load, which may have changed the seed. */
  void followSeed() {
    if (seed != host.world().seed()) {
      seed = host.world().seed();
      classList.forEach(type -> type.followSeed(seed));
    }
  }

  List<ClassType> classes() {
    return classList;
  }

  List<Pass> passes() {
    return passList;
  }

  Pass passIn(Group group) {
    if (group.equals(Group.STARTUP)) {
      throw new IllegalArgumentException("Logics cannot run in Startup. Do that work in init().");
    }
    var _ = host.world().group(group);
    Pass pass = passes.get(group.name());
    if (pass == null) {
      pass = new Pass(wiring, group);
      passes.put(group.name(), pass);
      passList.add(pass);
    }
    return pass;
  }

  private FunctionType typeOf(FunctionLogic logic) {
    SystemDefinition definition = logic.definition;
    String name =
        definition.name() != null
            ? definition.name()
            : host.analyser().nameOf(definition.function());
    FunctionType type = functions.get(name);
    if (type == null) {
      type = new FunctionType(host, name, logic, passFor(name, logic));
      functions.put(name, type);
    } else if (!type.isDefinedBy(definition)) {
      throw new IllegalArgumentException(
          "Two logics are named %s, but differ in their function, what that captured, or their terms. Tell them apart with named(); for values of each entity's own, use a component or a class."
              .formatted(name));
    }
    return type;
  }

  private Pass passFor(String label, Logic logic) {
    Group group =
        requireNonNull(
            logic.group(),
            () -> label + ".group() returned null. Return one, such as Group.UPDATE.");
    Pass pass = passes.get(group.name());
    if (pass == null || !pass.group.equals(group)) {
      throw new IllegalArgumentException(
          "%s asks for the group %s, where logics do not run. %s"
              .formatted(
                  label,
                  group,
                  group.equals(Group.STARTUP)
                      ? "Do that work in init()."
                      : "Call runIn() with it first."));
    }
    return pass;
  }

  private synchronized Kind meet(StoredTable table) {
    Kind kind = new Kind(empty, table.types());
    @Nullable Kind[] known =
        table.id() < kinds.length ? kinds : Arrays.copyOf(kinds, table.id() * 2 + 1);
    known[table.id()] = kind;
    kinds = known;
    return kind;
  }
}
