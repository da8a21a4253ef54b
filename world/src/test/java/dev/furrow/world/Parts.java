package dev.furrow.world;

import static dev.furrow.Systems.visit;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.storage.Invariants;
import java.util.ArrayList;
import java.util.List;

/** Components and helpers that the tests share. */
final class Parts {
  record Rank(int value) implements Component {}

  record Position(float x, float y) implements Component {}

  record Velocity(float x, float y) implements Component {}

  record Target(Entity entity, double weight, byte flags) implements Component {}

  record Frozen() implements Component {}

  record Mover(Rank id, Position position, Velocity velocity) implements Bundle {}

  private Parts() {}

  static Mover mover(int i) {
    return new Mover(new Rank(i), new Position(i, -i), new Velocity(1 + i % 3, 0.5f));
  }

  static World world(int threads) {
    return World.builder().threads(threads).build();
  }

  static void checkInvariants(World world) {
    Invariants.check(((ArchetypeWorld) world).storage);
  }

  static List<Entity> inStorageOrder(World world) {
    List<Entity> entities = new ArrayList<>();
    world.run(visit((Entity e) -> entities.add(e)));
    return entities;
  }
}
