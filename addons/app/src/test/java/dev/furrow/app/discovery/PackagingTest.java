package dev.furrow.app.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.World;
import dev.furrow.app.TypeCheck;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagingTest {
  private static final String IMPORTS =
      "import dev.furrow.*; import dev.furrow.app.*; import dev.furrow.app.discovery.Base;\n";
  private static final String GAME =
      """
      class Game extends Base {
        record Score(int points) implements Component {}
        @AutoSchedule static final SystemSpec PLAY = Systems.once(() -> {}).named("play");
      }
      class Expansion extends Base {}
      record Ball() implements Base.Crop {}
      """;
  private static final String OPTIONAL =
      """
      class Absent {}
      class Bridge extends Absent {}
      class Helper { static Absent make() { return new Bridge(); } }
      class Widget extends Absent implements Base.Crop {}
      class Host extends Base { record Kept() implements Component {} }
      """;
  private static final Found WHOLE_GAME =
      new Found(List.of("Ball", "Score"), List.of(), List.of("play"));

  private static Compiled all;
  private static Compiled game;
  private Path folder;

  @BeforeAll
  static void compile(@TempDir Path sources) throws IOException {
    all =
        Compiled.from(
            sources,
            IMPORTS + GAME,
            "package game;" + IMPORTS + GAME,
            "package optional;" + IMPORTS + OPTIONAL);
    game = all.only(path -> path.startsWith("game/"));
  }

  @BeforeEach
  void chooseAnAwkwardPath(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("my games + 100%"));
  }

  private static URLClassLoader loader(Path... entries) throws IOException {
    URL[] urls = new URL[entries.length];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = entries[i].toUri().toURL();
    }
    return new URLClassLoader(urls, Base.class.getClassLoader());
  }

  private static Class<?> gameInModule(Path path) throws ClassNotFoundException {
    Configuration configuration =
        ModuleLayer.boot()
            .configuration()
            .resolve(ModuleFinder.of(path), ModuleFinder.of(), Set.of("game"));
    ModuleLayer.Controller controller =
        ModuleLayer.defineModulesWithOneLoader(
            configuration, List.of(ModuleLayer.boot()), Base.class.getClassLoader());
    Module module = controller.layer().findModule("game").orElseThrow();
    controller.addReads(module, Base.class.getModule());
    return module.getClassLoader().loadClass("game.Game");
  }

  @Test
  void findsInAFolder() throws Exception {
    try (URLClassLoader loader = loader(game.toFolder(folder))) {
      assertThat(Found.by(loader.loadClass("game.Game"))).isEqualTo(WHOLE_GAME);
    }
  }

  @Test
  void findsAPackageThatIsSplitOverJars() throws Exception {
    Path ball = game.only(path -> path.contains("Ball")).toJar(folder.resolve("ball.jar"));
    Path rest = game.only(path -> !path.contains("Ball")).toJar(folder.resolve("the rest.jar"));
    try (URLClassLoader loader = loader(rest, ball)) {
      assertThat(Found.by(loader.loadClass("game.Game"))).isEqualTo(WHOLE_GAME);
    }
  }

  @Test
  void followsTheClassPathOfAManifest() throws Exception {
    game.toJar(folder.resolve("game.jar"));
    Compiled launcher =
        new Compiled(Map.of("META-INF/MANIFEST.MF", "Class-Path: game.jar\n".getBytes(UTF_8)));
    try (URLClassLoader loader = loader(launcher.toJar(folder.resolve("launcher.jar")))) {
      assertThat(Found.by(loader.loadClass("game.Game"))).isEqualTo(WHOLE_GAME);
    }
  }

  @Test
  void findsAClassThatIsOnlyInAVersionedFolder() throws Exception {
    Path rest = game.only(path -> !path.contains("Ball")).toJar(folder.resolve("rest.jar"));
    Compiled versioned =
        new Compiled(
            Map.of(
                "META-INF/MANIFEST.MF",
                "Multi-Release: true\n".getBytes(UTF_8),
                "META-INF/versions/25/game/Ball.class",
                game.files().get("game/Ball.class")));
    try (URLClassLoader loader = loader(rest, versioned.toJar(folder.resolve("ball.jar")))) {
      assertThat(Found.by(loader.loadClass("game.Game"))).isEqualTo(WHOLE_GAME);
    }
  }

  @Test
  void findsInTheDefaultPackage() throws Exception {
    try (URLClassLoader loader = loader(all.toJar(folder.resolve("all.jar")))) {
      assertThat(Found.by(loader.loadClass("Game"))).isEqualTo(WHOLE_GAME);
    }
  }

  @Test
  void findsAndChecksInANamedModule() throws Exception {
    Class<?> feature = gameInModule(game.asModule("game").toFolder(folder));
    assertThat(Found.by(feature)).isEqualTo(WHOLE_GAME);
    try (World world = World.builder().threads(1).build()) {
      assertThatThrownBy(() -> TypeCheck.assertRegistered(world, "game", feature))
          .hasMessageContaining("game.Ball is not in the catalogue");
    }
  }

  @Test
  void findsTheNestOfAFeatureThatIsOnlyInMemory() throws Exception {
    assertThat(Found.by(all.inMemory().loadClass("Game")))
        .isEqualTo(new Found(List.of("Score"), List.of(), List.of("play")));
  }

  @Test
  void oneScanKeepsLoadersAndLayersWithTheSamePackageApart() throws Exception {
    Compiled noBall = game.only(path -> !path.contains("Ball"));
    try (URLClassLoader plain = loader(noBall.toJar(folder.resolve("plain.jar")))) {
      List<Class<?>> features =
          List.of(
              plain.loadClass("game.Game"),
              gameInModule(noBall.asModule("game").toFolder(folder.resolve("old"))),
              gameInModule(game.asModule("game").toFolder(folder.resolve("new"))));
      assertThat(Found.by(features.get(0), features).types()).containsExactly("Score");
      assertThat(Found.by(features.get(1), features).types()).containsExactly("Score");
      assertThat(Found.by(features.get(2), features)).isEqualTo(WHOLE_GAME);
    }
  }

  @Test
  void absentDependencyFailsOnlyTheCheckAndOnlyForAMarkedClass() throws Exception {
    try (URLClassLoader loader = loader(all.only(p -> !p.contains("Absent")).toFolder(folder));
        World world = World.builder().threads(1).build()) {
      Class<?> feature = loader.loadClass("optional.Host");
      assertThat(Found.by(feature).types()).containsExactly("Kept");
      assertThatThrownBy(() -> TypeCheck.assertRegistered(world, "optional", feature))
          .hasMessageContaining("optional.Widget is marked, but cannot be loaded")
          .hasMessageNotContainingAny("Bridge", "Helper");
    }
  }

  @Test
  void knownPackageIsNotScannedAgain() throws Exception {
    try (URLClassLoader loader = loader(game.toFolder(folder))) {
      assertThat(Found.by(loader.loadClass("game.Game"))).isEqualTo(WHOLE_GAME);
      Files.delete(folder.resolve("game/Ball.class"));
      assertThat(Found.by(loader.loadClass("game.Game"))).isEqualTo(WHOLE_GAME);
      assertThat(Found.by(loader.loadClass("game.Expansion")).types()).containsExactly("Ball");
    }
  }

  @Test
  void droppedLoaderCanBeCollected() throws Exception {
    WeakReference<ClassLoader> dropped = useAndDrop(game.toJar(folder.resolve("game.jar")));
    for (int i = 0; i < 20 && !dropped.refersTo(null); i++) {
      System.gc();
    }
    assertThat(dropped.get()).isNull();
  }

  private static WeakReference<ClassLoader> useAndDrop(Path jar) throws Exception {
    try (URLClassLoader loader = loader(jar)) {
      assertThat(Found.by(loader.loadClass("game.Game"))).isEqualTo(WHOLE_GAME);
      return new WeakReference<>(loader);
    }
  }
}
