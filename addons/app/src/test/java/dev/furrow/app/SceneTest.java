package dev.furrow.app;

import static dev.furrow.app.Props.failure;
import static dev.furrow.app.Props.scripted;
import static dev.furrow.app.Props.started;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.app.Props.Aim;
import dev.furrow.app.Props.Knows;
import dev.furrow.app.Props.Lamp;
import dev.furrow.app.Props.Script;
import dev.furrow.app.Props.Scripted;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneTest {
  private static final String TOWN =
      """
      {"presets": {"Post": {"components": {"Lamp": {"power": 2}}}},
       "entities": [
        {"name": "ann", "components": {"Aim": {"target": "bob"}}, "links": {"Knows": ["bob"]},
         "children": [{"name": "lamp", "preset": "Post"}]},
        {"name": "bob", "components": {"Aim": {"target": "ann"}}}]}
      """;
  private static final String VISITOR =
      "{\"entities\": [\n{\"name\": \"eve\", \"links\": {\"Knows\": [\"ann\"]}}]}";

  @TempDir Path folder;
  private final List<String> log = new ArrayList<>();
  private App app;

  @BeforeEach
  void start() throws IOException {
    Script<Scripted> listen =
        self -> {
          self.listen(Scene.Loaded.class, (message, _) -> note("loaded", message.scene(), self));
          self.listen(
              Scene.Unloaded.class, (message, _) -> note("unloaded", message.scene(), self));
        };
    app = started(scripted(listen).scene(write("town.json", TOWN)));
  }

  @AfterEach
  void stop() {
    app.close();
  }

  @Test
  void sceneOfTheBuilderIsThereAfterEachStart() {
    app.start();

    World world = app.world();
    Entity ann = world.find("ann").orElseThrow();
    Entity bob = world.get(ann, Aim.class).target();
    assertThat(world.get(bob, Aim.class).target()).isEqualTo(ann);
    assertThat(world.links(Knows.class).target(ann)).isEqualTo(bob);
    assertThat(world.get(world.children(ann).get(0), Lamp.class)).isEqualTo(new Lamp(2));
    assertThat(log)
        .containsExactly("loaded town.json: 3", "unloaded town.json: 0", "loaded town.json: 3");
  }

  @Test
  void additiveSceneLinksToALoadedOneAndUnloadsAlone() throws IOException {
    Scene visitor = app.authoring().load(write("visitor.json", VISITOR).toUri().toURL());
    assertThat(visitor.isLoaded()).isFalse();
    app.world().tick();
    assertThat(app.world().links(Knows.class).target(visitor.entities().getFirst()))
        .isEqualTo(app.world().find("ann").orElseThrow());

    visitor.unload();
    visitor.unload();
    app.world().tick();

    assertThat(log)
        .containsExactly(
            "loaded town.json: 3", "loaded visitor.json: 4", "unloaded visitor.json: 3");
    assertThat(app.authoring().scenes()).hasSize(1);
  }

  @Test
  void sceneUnloadedBeforeItsDrainPostsNothing() throws IOException {
    app.authoring().load(write("visitor.json", VISITOR)).unload();
    app.world().tick();

    assertThat(log).hasSize(1);
    assertThat(app.world().count()).isEqualTo(3);
  }

  @Test
  void mistakeCreatesNothing() throws IOException {
    Path file = write("bad.json", "{\"entities\": [{},\n{\"components\": {\"Lamb\": {}}}]}");

    assertThatThrownBy(() -> app.authoring().load(file))
        .hasMessageContainingAll("bad.json:2", "Lamb", "Lamp");
    assertThat(app.authoring().pending()).isEmpty();
    assertThat(failure(scripted(_ -> {}).scene(file)).stage()).isEqualTo(Stage.AUTHOR);
  }

  @Test
  void nameThatDiesBeforeTheDrainFailsTheScene() throws IOException {
    Scene visitor = app.authoring().load(write("visitor.json", VISITOR));
    app.world().destroy(app.world().find("ann").orElseThrow());

    assertThatThrownBy(app.authoring()::drain)
        .hasMessageContaining("visitor.json:2: The entity \"ann\"");
    assertThat(app.authoring().scenes()).doesNotContain(visitor);
    assertThat(app.world().count()).isOne();
  }

  private void note(String what, Scene scene, Subsystem self) {
    log.add(what + " " + Path.of(scene.file()).getFileName() + ": " + self.world().count());
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void handlesDoNotDependOnTheNameOfTheFile() throws IOException {
    for (String name : List.of("a.json", "z.json")) {
      try (App own =
          scripted(self -> self.authoring().add(Provider.of("m")))
              .scene(write(name, TOWN))
              .build()) {
        own.start();
        assertThat(own.world().find("ann").orElseThrow().toString()).isEqualTo("0v1");
      }
    }
  }
}
