package dev.furrow.bench.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Which three behaviours each entity has, and the numbers that all sides give them. */
public enum Cast {
  /** All steer, move and heal. */
  ALIKE,
  /** The same, but healing may destroy the entity, so entities must take turns. It never does. */
  MORTAL,
  /** They take 200 different lists in turn. */
  VARIED;

  /** What an entity can do. */
  public enum Role {
    STEER,
    MOVE,
    HEAL,
    BRAKE,
    BOUNCE,
    PULSE,
    TIRE,
    HEAL_OR_DIE
  }

  public static final float DT = 1f / 60;
  public static final float STIFFNESS = 0.5f;
  public static final float FULL_HEALTH = 100;
  public static final float HEALING_PERIOD = 0.04f;
  public static final float WALL = 40;
  public static final int LISTS = 200;

  private static final List<List<Role>> TRIPLES = triples();

  /** Returns an entity's behaviours, in order. */
  public List<Role> rolesOf(int entity) {
    return switch (this) {
      case ALIKE -> List.of(Role.STEER, Role.MOVE, Role.HEAL);
      case MORTAL -> List.of(Role.STEER, Role.MOVE, Role.HEAL_OR_DIE);
      case VARIED -> TRIPLES.get(entity % LISTS);
    };
  }

  /** Returns a number from 0 to 1, from which an entity's behaviours take their settings. */
  public static float trait(int entity) {
    return (entity % 97) / 97f;
  }

  /** Hashes one entity's values. */
  public static int digest(float... values) {
    return Arrays.hashCode(values);
  }

  private static List<List<Role>> triples() {
    List<Role> roles = List.of(Role.values()).subList(0, 7);
    List<List<Role>> triples = new ArrayList<>();
    for (Role first : roles) {
      for (Role second : roles) {
        for (Role third : roles) {
          if (first != second && second != third && first != third) {
            triples.add(List.of(first, second, third));
          }
        }
      }
    }
    return triples;
  }
}
