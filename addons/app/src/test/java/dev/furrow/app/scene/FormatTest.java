package dev.furrow.app.scene;

import static dev.furrow.app.scene.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Bundle;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.SpawnedAs;
import dev.furrow.World;
import dev.furrow.app.scene.Fixtures.Aim;
import dev.furrow.app.scene.Fixtures.Bag;
import dev.furrow.app.scene.Fixtures.Between;
import dev.furrow.app.scene.Fixtures.Box;
import dev.furrow.app.scene.Fixtures.Cased;
import dev.furrow.app.scene.Fixtures.Diary;
import dev.furrow.app.scene.Fixtures.Escort;
import dev.furrow.app.scene.Fixtures.Health;
import dev.furrow.app.scene.Fixtures.Likes;
import dev.furrow.app.scene.Fixtures.Owes;
import dev.furrow.app.scene.Fixtures.Position;
import dev.furrow.app.scene.Fixtures.Scalars;
import dev.furrow.app.scene.Fixtures.Size;
import dev.furrow.app.scene.Fixtures.Spawner;
import dev.furrow.app.scene.Fixtures.Team;
import dev.furrow.app.scene.Fixtures.Tree;
import dev.furrow.app.scene.Fixtures.Waypoint;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FormatTest {
  private final World world = World.builder().threads(1).build();
  private final Entity sun = world.spawn();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void sampleSpawnsAsWritten() {
    List<Entity> all = load(Fixtures.SAMPLE);
    Entity zoe = all.get(0);
    Entity car = all.get(1);
    Entity wheel = all.get(2);
    Entity last = all.get(3);
    assertThat(world.get(zoe, Health.class)).isEqualTo(new Health(5, 30));
    assertThat(world.get(zoe, Position.class)).isEqualTo(new Position(1, 0.5f));
    assertThat(world.get(zoe, SpawnedAs.class).prefab().isA(Fixtures.ORC)).isTrue();
    assertThat(world.get(world.find(zoe, "blade").orElseThrow(), Box.class))
        .isEqualTo(new Box(new Size(1, 9), Team.BLUE));
    assertThat(world.links(Likes.class).get(zoe, wheel)).isEqualTo(new Likes(1));
    assertThat(world.links(Likes.class).get(zoe, sun)).isEqualTo(new Likes(3));
    assertThat(world.get(wheel, Aim.class)).isEqualTo(new Aim(zoe, 4));
    assertThat(world.children(car)).containsExactly(wheel, last);
    assertThat(world.links(Owes.class).get(last, car)).isEqualTo(new Owes(zoe));
    assertThat(world.get(last, Spawner.class).prefab().name()).isEqualTo("chief");
    assertThat(world.multi(last, Escort.class)).isEmpty();
    Bag bag = world.get(last, Bag.class);
    assertThat(bag.count()).isEqualTo(1);
    assertThat(bag.slots()).containsExactly(1);
    assertThat(bag.owners()).containsExactly(car, Entity.NONE);
    assertThat(bag.trees()).containsExactly(new Tree("a", List.of()));
    assertThat(world.count()).isEqualTo(8);
  }

  @Test
  void componentThatNamesAnEntityIsLeftToItsWireUnlessRequired() {
    List<SceneEntity> scene =
        read(
            """
            {'presets': {'gun': {'components': {'Turret': {}}}}, 'entities': [
              {'name': 'a', 'components': {'Aim': {'at': 'b', 'range': 1}}},
              {'name': 'b', 'preset': 'gun', 'components': {'Aim': {'at': 'a', 'range': 2}}},
              {'components': {'Aim': {'at': null, 'range': 3}}}]}\
            """);
    assertThat(scene.get(0).components()).containsExactly(new Name("a"));
    assertThat(scene.get(1).components()).hasAtLeastOneElementOfType(Aim.class);
    assertThat(scene.get(2).wires()).isEmpty();
    List<Entity> all = Fixtures.spawn(world, scene, sun);
    assertThat(all.stream().map(each -> world.get(each, Aim.class).at()))
        .containsExactly(all.get(1), all.get(0), Entity.NONE);
  }

  @Test
  void standInsDifferAsTheirEntitiesDo() {
    List<Entity> all =
        load("{'entities':[{'name':'a','components':{'Between':{'left':'a','right':'sun'}}}]}");
    assertThat(world.get(all.get(0), Between.class)).isEqualTo(new Between(all.get(0), sun));
  }

  @Test
  void fieldsComeFromThePresetAndThenTheDefault() {
    List<SceneEntity> scene =
        read(
            """
            {'presets': {'crate': {'components':
                {'Box': {'size': {'width': 1, 'height': 2}, 'team': 'RED'}}}},
             'entities': [
              {'preset': 'crate', 'components': {'Box': {'size': {'height': 5}}, 'Health': {'most': 3}}},
              {'preset': 'made', 'components': {'Health': {'most': 3}}}]}\
            """);
    assertThat(scene.get(0).components())
        .containsExactly(new Box(new Size(1, 5), Team.RED), new Health(100, 3));
    assertThat(scene.get(1).components()).containsExactly(new Health(7, 3));
  }

  @Test
  void listReplacesThePresetsAndEachEntityHasItsOwnObject() {
    List<Entity> all =
        load(
            """
            {'presets': {'p': {'components': {'Waypoint': {'x': 1, 'y': 1}, 'Diary': {}}}},
             'entities': [
              {'preset': 'p', 'name': 'a', 'components': {'Escort': [{'who': 'sun'}, {'who': 'a'}]}},
              {'preset': 'p', 'components': {'Waypoint': []}}]}\
            """);
    assertThat(world.multi(all.get(0), Waypoint.class)).containsExactly(new Waypoint(1, 1));
    assertThat(world.multi(all.get(0), Escort.class))
        .containsExactly(new Escort(sun), new Escort(all.get(0)));
    assertThat(world.multi(all.get(1), Waypoint.class)).isEmpty();
    assertThat(world.get(all.get(0), Diary.class)).isNotSameAs(world.get(all.get(1), Diary.class));
  }

  @Test
  void pathPicksAmongNamesakesAndTheFileHidesOuterNames() {
    List<Entity> all =
        load(
            """
            {'entities': [
              {'name': 'car', 'children': [{'name': 'door', 'children': [{'name': 'wheel'}]}]},
              {'name': 'car', 'children': [{'name': 'wheel'}]},
              {'name': 'star'}, {'name': 'a/b'},
              {'links': {'Likes': ['car/wheel', 'car/door/wheel', 'star', 'a/b']}}]}\
            """);
    assertThat(world.links(Likes.class).targets(all.getLast()))
        .containsExactly(all.get(4), all.get(2), all.get(5), all.get(6));
  }

  @Test
  void numbersAreExact() {
    assertThat(components("'Scalars': {'b': -128, 'i': 3.0, 's': 1e2, 'l': 9007199254740993.0}"))
        .containsExactly(
            new Scalars((byte) -128, (short) 100, 3, 9007199254740993L, 0, 0, 'a', false));
    assertThat(components("'Position': {'x': 'NaN', 'y': '-Infinity'}"))
        .containsExactly(new Position(Float.NaN, Float.NEGATIVE_INFINITY))
        .isEqualTo(components("'Position': {'x': NaN, 'y': -Infinity}"));
  }

  @Test
  void longerNameOrExactCaseSettlesAnAmbiguity() {
    assertThat(
            components(
                "'Left.Twin': {}, 'dev.furrow.app.scene.Fixtures.Right.Twin': {},"
                    + " 'Cased': {'iD': 2, 'id': 1}"))
        .containsExactly(new Fixtures.Left.Twin(), new Fixtures.Right.Twin(), new Cased(1, 2));
  }

  @Test
  void nullKeyIsAnAbsentOne() {
    assertThat(read("{'presets': null, 'entities': [{'name': null, 'children': null}]}"))
        .singleElement()
        .satisfies(entity -> assertThat(entity.components()).isEmpty());
    assertThat(read("{}")).isEmpty();
  }

  @Test
  void longChainOfParentsNeedsNoStack() {
    StringBuilder json = new StringBuilder("{'entities': [");
    for (int i = 0; i < 20_000; i++) {
      json.append("{'name':'e" + i + "','links':{'ChildOf':'e" + (i + 1) + "'}},");
    }
    assertThat(read(json + "{'name': 'e20000'}]}")).hasSize(20_001);
  }

  private List<Entity> load(String json) {
    return Fixtures.spawn(world, read(json), sun);
  }

  private static Bundle[] components(String json) {
    return read("{'entities': [{'components': {" + json + "}}]}").getFirst().components();
  }
}
