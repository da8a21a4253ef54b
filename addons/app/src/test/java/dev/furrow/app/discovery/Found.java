package dev.furrow.app.discovery;

import dev.furrow.Prefab;
import dev.furrow.Scheduled;
import dev.furrow.World;
import java.util.List;

/** The names of what one feature's share puts in an empty world. */
record Found(List<String> types, List<String> prefabs, List<String> systems) {
  static Found by(Class<?> feature) throws Exception {
    return by(feature, List.of(feature));
  }

  static Found by(Class<?> feature, List<Class<?>> enabled) throws Exception {
    Discovery discovery = Discovery.of(enabled, Base.class);
    try (World world = World.builder().threads(1).build()) {
      discovery.register(feature, world);
      return new Found(
          world.catalogue().types().stream()
              .filter(type -> !type.getPackageName().equals(World.class.getPackageName()))
              .map(Class::getSimpleName)
              .toList(),
          world.catalogue().prefabs().stream().map(Prefab::name).toList(),
          discovery.systems(feature).stream().map(world::schedule).map(Scheduled::name).toList());
    }
  }
}
