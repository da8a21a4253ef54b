package dev.furrow.app.scene;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.furrow.Bundle;
import dev.furrow.Catalogue;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Prefab;
import dev.furrow.Requires;
import dev.furrow.World;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The types that the tests' scenes name, and the least that it takes to spawn a scene. */
final class Fixtures {
  record Position(float x, float y) implements Component {}

  record Frozen() implements Component {}

  record Health(int points, int most) implements Component {
    Health {
      if (points < 0) {
        throw new IllegalArgumentException("points=" + points);
      }
    }

    Health() {
      this(100, 100);
    }
  }

  enum Team implements Component {
    RED,
    BLUE {}
  }

  record Waypoint(int x, int y) implements MultiComponent {}

  record Escort(Entity who) implements MultiComponent {}

  record Aim(Entity at, int range) implements Component {}

  record Between(Entity left, Entity right) implements Component {
    Between {
      if (left.equals(right)) {
        throw new IllegalArgumentException("the same");
      }
    }
  }

  @Requires(Aim.class)
  record Turret() implements Component {}

  @Requires({Turret.class, Health.class})
  record Tower() implements Component {}

  record Size(int width, int height) {}

  record Box(Size size, Team team) implements Component {}

  record Scalars(byte b, short s, int i, long l, float f, double d, char c, boolean z)
      implements Component {
    Scalars() {
      this((byte) 0, (short) 0, 0, 0, 0, 0, 'a', false);
    }
  }

  record Tree(String label, List<Tree> branches) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Bag(Integer count, int[] slots, List<Entity> owners, List<Tree> trees, Map<?, ?> extras)
      implements Component {
    Bag() {
      this(1, null, null, null, null);
    }
  }

  record Label(String text) implements Component {}

  record Spawner(Prefab prefab) implements Component {}

  static final class Diary implements Component {}

  static final class Socket implements Component {
    Socket(int unused) {}
  }

  static final class Left {
    record Twin() implements Component {}
  }

  static final class Right {
    record Twin() implements Component {}
  }

  record Cased(int id, int iD) implements Component {}

  record Likes(int amount) implements Link {
    Likes() {
      this(1);
    }
  }

  record Owes(Entity witness) implements Link {}

  @Link.Rules(shape = Link.Shape.ONE_TO_ONE)
  record Married() implements Link {}

  record Body(Position position, Health health) implements Bundle {}

  static final Prefab ORC = Prefab.of("orc", new Body(new Position(1, 2), new Health(20, 30)));

  static final Catalogue CATALOGUE =
      new Catalogue() {
        @Override
        public List<Class<?>> types() {
          List<Class<?>> types = new ArrayList<>(List.of(Fixtures.class.getDeclaredClasses()));
          types.addAll(List.of(Left.Twin.class, Right.Twin.class));
          return types;
        }

        @Override
        public List<Prefab> prefabs() {
          return List.of(
              ORC,
              ORC.variant("ghost").without(Position.class),
              Prefab.of("made").withNew(Health.class, () -> new Health(7, 8)),
              Prefab.of("fort").child(Prefab.of("gun", new Turret())));
        }
      };

  static final Map<String, Integer> OUTER = Map.of("sun", 1, "star", 2);

  /** Uses every part of the format. */
  static final String SAMPLE =
      """
      {
        "entities": [
          {"name": "Zoë", "components": {"Health": {"points": 5}, "Team": "RED"}, "preset": "chief",
           "links": {"Likes": ["car/wheel", {"to": "sun", "value": {"amount": 3}}]}},
          {"name": "car", "components": {"Waypoint": [{"x": 1, "y": 2}], "Frozen": {}, "Diary": {}},
           "children": [
             {"name": "wheel", "components": {"Tower": {}, "Aim": {"at": "Zoë", "range": 4}}}]},
          {"components": {"Spawner": {"prefab": "chief"}, "Escort": [],
                          "Scalars": {"d": 1.5e3, "c": "x", "z": true, "l": -7},
                          "Bag": {"slots": [1], "owners": ["car", null],
                                  "trees": [{"label": "a", "branches": []}]}},
           "links": {"ChildOf": "car", "Owes": {"to": "car", "value": {"witness": "Zoë"}}}}
        ],
        "presets": {
          "chief": {"extends": "orc", "components": {"Position": {"y": 0.5}},
                    "children": [{"name": "blade", "preset": "sword"}, {"children": [{}]}]},
          "sword": {"components": {"Box": {"size": {"width": 1, "height": 9}, "team": "BLUE"}}}
        }
      }
      """;

  private Fixtures() {}

  /** Reads a scene in which apostrophes stand for quotes. */
  static List<SceneEntity> read(String json) {
    return read(json.replace('\'', '"').getBytes(UTF_8));
  }

  static List<SceneEntity> read(byte[] bytes) {
    return SceneReader.read("forest.json", new ByteArrayInputStream(bytes), CATALOGUE, OUTER);
  }

  static List<Entity> spawn(World world, List<SceneEntity> scene, Entity outer) {
    List<Entity> spawned = new ArrayList<>();
    for (SceneEntity each : scene) {
      Entity entity =
          each.preset() == null
              ? world.spawn(each.components())
              : world.spawn(each.preset(), each.components());
      if (each.parent() >= 0) {
        world.setParent(entity, spawned.get(each.parent()));
      }
      spawned.add(entity);
    }
    Handles handles =
        new Handles() {
          @Override
          public Entity inner(int index) {
            return spawned.get(index);
          }

          @Override
          public Entity outer(String name) {
            return outer;
          }
        };
    for (int i = 0; i < scene.size(); i++) {
      for (Wire wire : scene.get(i).wires()) {
        wire.connect(spawned.get(i), handles, world);
      }
    }
    return spawned;
  }
}
