package dev.furrow.world;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.SystemSpec;
import dev.furrow.Systems;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits on the shapes of records and the signatures of systems, from both sides. */
@Tag("slow")
class ShapeLimitsTest {
  private static URLClassLoader loader;

  private final World world = Parts.world(1);

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    List<String> source = new ArrayList<>();
    source.add(record("Floats253", "Component", 253, _ -> "float"));
    source.add(record("Floats254", "Component", 254, _ -> "float"));
    source.add(record("Doubles126", "Component", 126, _ -> "double"));
    source.add(record("Doubles127", "Component", 127, _ -> "double"));
    source.add(record("Doubles16", "Component", 16, _ -> "double"));
    source.add(record("Handles16", "Component", 16, _ -> "Entity"));
    for (int i = 0; i < 4; i++) {
      source.add(record("Wide" + i, "Component", 16, _ -> "Doubles16"));
      source.add(record("Handles" + i, "Component", 16, _ -> "Handles16"));
    }
    source.add(record("Fields257", "Component", 17, i -> i < 16 ? "Doubles16" : "int"));
    source.add(record("Bundle1024", "Bundle", 4, i -> "Wide" + i));
    source.add(record("Bundle1025", "Bundle", 5, i -> i < 4 ? "Wide" + i : "Deep1"));
    source.add(record("BundleOfHandles", "Bundle", 4, i -> "Handles" + i));
    source.add(record("TwoWide", "Bundle", 2, i -> "Wide" + i));
    for (int i = 0; i < 250; i++) {
      source.add(record("Part" + i, "Component", 4, _ -> "float"));
    }
    source.add(record("Parts100", "Bundle", 100, i -> "Part" + i));
    source.add(record("Parts250", "Bundle", 250, i -> "Part" + i));
    for (int i = 1; i <= 65; i++) {
      int below = i - 1;
      source.add(record("Deep" + i, "Component", 1, _ -> below == 0 ? "int" : "Deep" + below));
      source.add(record("Box" + i, "Bundle", 1, _ -> below == 0 ? "Deep64" : "Box" + below));
    }
    source.add(record("Thicket", "Component", 250, _ -> "Deep63"));
    source.add("public enum Many implements Component {" + list(4000, i -> "C" + i) + "}");
    source.add(
        """
        public static SystemSpec takes1024() {
          return Systems.visit((Wide0 a, Wide1 b, Wide2 c, Wide3 d) -> {});
        }
        public static SystemSpec takes1024Handles() {
          return Systems.visit((Handles0 a, Handles1 b, Handles2 c, Handles3 d) -> {});
        }
        public static SystemSpec swaps512() {
          return Systems.each((Wide0 a, Wide1 b) -> new TwoWide(a, b));
        }
        public static SystemSpec takes1025() {
          return Systems.visit((Wide0 a, Wide1 b, Wide2 c, Wide3 d, Deep1 e) -> {});
        }
        public static SystemSpec returns250() {
          return Systems.each((Tick tick) -> new Parts250(%s));
        }
        """
            .formatted(list(250, i -> "new Part" + i + "(1, 1, 1, 1)")));
    RecordClasses.compile(folder, String.join("\n", source));
    loader = RecordClasses.load(folder);
  }

  @AfterAll
  static void closeLoader() throws IOException {
    loader.close();
  }

  @AfterEach
  void worldIsWholeAndTakesNewTypes() {
    assertThat(world.get(world.spawn(new Rank(7)), Rank.class)).isEqualTo(new Rank(7));
    Parts.checkInvariants(world);
    world.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Floats253",
        "Doubles126",
        "Wide0",
        "Deep64",
        "Many",
        "Bundle1024",
        "BundleOfHandles",
        "Parts100",
        "Parts250",
        "Box64"
      })
  void shapeAtALimitIsStoredByEveryRoute(String name) throws ReflectiveOperationException {
    Bundle value = make(name);
    world.spawn(value);
    world.spawn(20, _ -> value);
    world.set(world.spawn(), value);
    world.run(Systems.once((Commands commands) -> commands.spawn(value)));

    assertThat(world.count()).isEqualTo(23);
    for (Entity entity : world.query()) {
      assertHas(entity, value);
      assertThat(world.remove(entity, value.getClass())).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Floats254  | declares 254 fields, counting a long or a double as two, past the limit of 253
          Doubles127 | past the limit of 253
          Fields257  | past the limit of 256
          Bundle1025 | past the limit of 1024
          Deep65     | limit of 64 deep
          Box65      | limit of 64 deep
          Thicket    | limit of 64 KiB
          """)
  void shapePastALimitIsRefusedByName(String name, String reason)
      throws ReflectiveOperationException {
    Bundle value = make(name);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> world.spawn(value))
        .withMessageContainingAll(name, reason);
    assertThat(world.count()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "takes1024, Bundle1024",
    "takes1024Handles, BundleOfHandles",
    "swaps512, TwoWide",
    "returns250, Parts250"
  })
  void signatureAtTheLimitRuns(String system, String bundle) throws ReflectiveOperationException {
    Bundle value = make(bundle);
    Entity entity = world.spawn(value);
    world.schedule(system(system));
    world.tick();
    assertHas(entity, value);
  }

  @Test
  void widestComponentSurvivesTheJitInCommands() throws ReflectiveOperationException {
    Bundle value = make("Wide0");
    Entity entity = world.spawn();
    for (int i = 0; i < 5000; i++) {
      world.run(Systems.once((Commands commands) -> commands.set(entity, value)));
    }
    assertHas(entity, value);
  }

  @Test
  void signaturePastTheLimitIsRefused() {
    assertThatThrownBy(() -> world.schedule(system("takes1025")))
        .hasMessageContaining("1025 fields, past the limit of 1024");
    assertThat(world.systems()).isEmpty();
  }

  private void assertHas(Entity entity, Object value) throws ReflectiveOperationException {
    if (value instanceof Component component) {
      assertThat(world.get(entity, component.getClass())).isEqualTo(component);
      return;
    }
    for (RecordComponent member : value.getClass().getRecordComponents()) {
      assertHas(entity, member.getAccessor().invoke(value));
    }
  }

  private static SystemSpec system(String name) throws ReflectiveOperationException {
    return (SystemSpec) loader.loadClass("Generated").getMethod(name).invoke(null);
  }

  private static Bundle make(String name) throws ReflectiveOperationException {
    return (Bundle) make(loader.loadClass("Generated$" + name));
  }

  private static Object make(Class<?> type) throws ReflectiveOperationException {
    if (type.isPrimitive()) {
      return 1;
    }
    if (type.isEnum()) {
      return type.getEnumConstants()[type.getEnumConstants().length - 1];
    }
    List<Object> members = new ArrayList<>();
    for (RecordComponent member : type.getRecordComponents()) {
      members.add(make(member.getType()));
    }
    return type.getConstructors()[0].newInstance(members.toArray());
  }

  private static String record(String name, String kind, int fields, IntFunction<String> type) {
    return "public record %s(%s) implements %s {}"
        .formatted(name, list(fields, i -> type.apply(i) + " f" + i), kind);
  }

  private static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(", "));
  }
}
