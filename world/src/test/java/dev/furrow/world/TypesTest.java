package dev.furrow.world;

import static dev.furrow.Systems.visit;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypesTest {
  record Rank(int value) implements Component {}

  @TempDir Path folder;

  @Test
  void matchesStayExactAmongAThousandTypesMetAfterTheQuery() throws Exception {
    RecordClasses.compile(
        folder,
        IntStream.range(0, 1000)
            .mapToObj("public record T%d(int value) implements Component {}\n"::formatted)
            .collect(joining()));
    try (URLClassLoader loader = RecordClasses.load(folder);
        World world = World.create()) {
      List<Entity> visited = new ArrayList<>();
      List<Component> values = new ArrayList<>();
      for (int i = 0; i < 1000; i++) {
        values.add(RecordClasses.instance(loader, "T" + i, i));
      }
      world.schedule(visit((Entity e) -> visited.add(e)).with(values.getFirst().getClass()));
      world.tick();

      List<Entity> pairs = new ArrayList<>();
      for (int i = 0; i < 1000; i++) {
        pairs.add(world.spawn(values.get(i), values.get((i + 64) % 1000)));
      }
      world.tick();
      assertThat(visited).containsExactlyInAnyOrder(pairs.get(0), pairs.get(936));

      for (int i : new int[] {0, 31, 32, 62, 63, 64, 65, 127, 128, 255, 256, 999}) {
        visited.clear();
        Class<? extends Component> type = values.get(i).getClass();
        world.run(
            visit((Entity e) -> visited.add(e))
                .with(type)
                .without(values.get((i + 64) % 1000).getClass()));
        assertThat(visited).containsExactly(pairs.get((i + 936) % 1000));
        assertThat(world.get(pairs.get(i), type)).isEqualTo(values.get(i));
      }

      Entity withAll = world.spawn(values.toArray(Component[]::new));
      assertThat(values).allMatch(value -> world.get(withAll, value.getClass()).equals(value));
      Parts.checkInvariants(world);
    }
  }

  @Test
  void classesWithOneNameAreDistinctTypes() throws Exception {
    RecordClasses.compile(folder, "public record Twin(int value) implements Component {}");
    try (URLClassLoader first = RecordClasses.load(folder);
        URLClassLoader second = RecordClasses.load(folder);
        World world = World.create()) {
      List<Component> values =
          List.of(
              new Rank(1),
              new Parts.Rank(2),
              RecordClasses.instance(first, "Twin", 3),
              RecordClasses.instance(second, "Twin", 4));
      Entity all = world.spawn(values.toArray(Component[]::new));
      for (Component value : values) {
        Entity alone = world.spawn(value);
        List<Entity> visited = new ArrayList<>();
        world.run(visit((Entity e) -> visited.add(e)).with(value.getClass()));
        assertThat(visited).containsExactlyInAnyOrder(all, alone);
        assertThat(world.get(all, value.getClass())).isEqualTo(value);
      }
    }
  }

  @Test
  void closedWorldKeepsNoLoaderAlive() throws Exception {
    RecordClasses.compile(
        folder,
        """
        public record Twin(int value) implements Component {}
        public static SystemSpec system() {
          return Systems.each((Twin t) -> new Twin(100 / t.value()));
        }
        """);
    World world = Parts.world(2);
    WeakReference<ClassLoader> loader = useAndClose(world);
    for (int attempt = 0; attempt < 100 && loader.get() != null; attempt++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(loader.get()).isNull();
    world.close();
  }

  private WeakReference<ClassLoader> useAndClose(World world) throws Exception {
    try (URLClassLoader loader = RecordClasses.load(folder);
        world) {
      Component value = RecordClasses.instance(loader, "Twin", 5);
      Entity first = world.spawn(5_000, _ -> value).get(0);
      world.schedule((SystemSpec) loader.loadClass("Generated").getMethod("system").invoke(null));
      world.schedule(visit((Entity _) -> assertThat(value).isNotNull()).with(Rank.class));
      world.tick();
      assertThat(world.get(first, value.getClass())).hasToString("Twin[value=20]");
      return new WeakReference<>(loader);
    }
  }
}
