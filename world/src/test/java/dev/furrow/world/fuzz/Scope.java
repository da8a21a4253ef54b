package dev.furrow.world.fuzz;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What the code at one place in a generated method can name and do. */
final class Scope {
  record Value(String text, Kind kind) {}

  record Whole(String text, Shape shape) {}

  record Array(String name, Kind kind, int length) {}

  /** A loop's counter, which stays in {@code [0, bound)}. */
  record Counter(String name, int bound) {}

  final List<Value> values = new ArrayList<>();
  final List<Value> assignable = new ArrayList<>();
  final List<Whole> records = new ArrayList<>();
  final List<Array> arrays = new ArrayList<>();
  final List<Counter> counters = new ArrayList<>();
  final Set<Feature> features = EnumSet.noneOf(Feature.class);

  /** Writes the method's return statement, for the place that it is given. */
  final Function<Scope, String> exit;

  Scope(Set<Feature> features, Function<Scope, String> exit) {
    this.features.addAll(features);
    this.exit = exit;
  }

  Scope inner() {
    Scope inner = new Scope(features, exit);
    inner.values.addAll(values);
    inner.assignable.addAll(assignable);
    inner.records.addAll(records);
    inner.arrays.addAll(arrays);
    inner.counters.addAll(counters);
    return inner;
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** Makes a value readable, and each field of a record. */
  void add(String text, Type type) {
    switch (type) {
      case Kind kind -> values.add(new Value(text, kind));
      case Shape shape -> {
        records.add(new Whole(text, shape));
        shape.members().forEach(member -> add(text + "." + member.name() + "()", member.type()));
      }
    }
  }

  void addVariable(String name, Kind kind) {
    add(name, kind);
    assignable.add(new Value(name, kind));
  }
}
