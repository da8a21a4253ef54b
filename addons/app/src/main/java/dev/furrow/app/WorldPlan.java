package dev.furrow.app;

import dev.furrow.Group;
import dev.furrow.Runner;
import dev.furrow.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Function;

/** What an app's builder was told of one world. An app has its own copy, and only reads it. */
final class WorldPlan {
  static final String DEFAULT = "default";
  static final String NO_NAME = "The world's name is null. Pass some text.";
  static final String NO_FEATURE = "The feature is null. Pass its class.";
  static final String NO_GROUP = "The group is null. Pass one, such as Group.UPDATE.";
  static final String NO_FUNCTION = "The function is null. Pass a lambda or a method reference.";

  final String name;
  final Map<Class<?>, FeatureEntry> features = new LinkedHashMap<>();
  final List<Callable<? extends Subsystem>> subsystems = new ArrayList<>();
  final List<Group> groups = new ArrayList<>();
  final List<Consumer<World>> registrars = new ArrayList<>();
  final List<Consumer<Authoring>> scenes = new ArrayList<>();
  World.Builder settings = World.builder();
  Function<World, Runner> runner = world -> Runner.of(world, 1.0 / 60);

  WorldPlan(String name) {
    this.name = name;
  }

  void add(FeatureEntry entry) {
    if (features.putIfAbsent(entry.type(), entry) != null) {
      throw entry.givenTwice();
    }
  }

  WorldPlan copy() {
    WorldPlan copy = new WorldPlan(name);
    copy.features.putAll(features);
    copy.subsystems.addAll(subsystems);
    copy.groups.addAll(groups);
    copy.registrars.addAll(registrars);
    copy.scenes.addAll(scenes);
    copy.settings = settings;
    copy.runner = runner;
    return copy;
  }
}
