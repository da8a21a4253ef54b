package dev.furrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColonyCommandTest {
  private static final String NEST =
      """
      {"name": "home", "components": {"Nest": {}, "Position": {"x": 9, "y": 9}}}\
      """;

  @TempDir Path folder;

  @Test
  void runsItsOwnSceneTwice() {
    assertThat(Outcome.of("run", "colony", "--entities=10", "--ticks=5").success())
        .contains(", 5 ticks")
        .containsPattern("nests +2")
        .containsPattern("restart +same checksum");
  }

  @Test
  void sceneFileReplacesItsOwn() throws IOException {
    assertThat(run(scene(NEST)).success()).containsPattern("nests +1").containsPattern("ants +10");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"components": {"Postion": {}}}         | Did you mean Position?
          {"preset": "aple"}                      | apple
          {"components": {"Nest": {}}}            | Position
          {"links": {"Trail": "nowhere"}}         | nowhere
          {"name" "no colon"}                     | colon
          """)
  void wrongSceneIsOneLineWithFileAndLine(String entity, String hint) throws IOException {
    Path file = scene(NEST + ",\n" + entity);

    assertThat(run(file).refusal()).startsWith("furrow: " + file + ":3: ").contains(hint);
  }

  @Test
  void valueThatAComponentRefusesIsReportedAtItsLine() throws IOException {
    Path file = scene("{\"components\": {\"Food\": {\"crumbs\": 0}}}");

    Outcome outcome = run(file);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains(file + ":2: ", "Give 1 or more.");
  }

  @Test
  void sceneNeedsANest() throws IOException {
    Path file = scene("");

    assertThat(run(file).refusal()).contains(file.toString(), "Give an entity a Nest.");
  }

  @Test
  void trailMustGoFromANestToAFood() throws IOException {
    Path file = scene(NEST + ", {\"links\": {\"Trail\": \"home\"}}");

    assertThat(run(file).refusal()).contains(file.toString(), "A Trail to \"home\"");
  }

  @Test
  void sceneCannotHoldAnts() throws IOException {
    String ant =
        """
        {"components": {"Errand":
          {"nest": null, "target": null, "goal": {"x": 1, "y": 1}, "laden": false}}}\
        """;

    assertThat(run(scene(NEST + "," + ant)).refusal()).contains("Remove each Errand.");
  }

  @Test
  void missingSceneIsOneLine() {
    Path file = folder.resolve("absent.json");

    assertThat(run(file).refusal()).contains(file.toString(), "There is no file");
  }

  @Test
  void emptySceneIsOneLine() {
    assertThat(Outcome.of("run", "colony", "--scene", "").refusal()).contains("--scene is empty");
  }

  @Test
  void otherExamplesTakeNoScene() {
    assertThat(Outcome.of("run", "solar", "--scene=any.json").refusal())
        .contains("solar takes no --scene");
  }

  private Path scene(String entities) throws IOException {
    return Files.writeString(
        folder.resolve("my scene.json"), "{\"entities\": [\n" + entities + "\n]}");
  }

  private static Outcome run(Path scene) {
    return Outcome.of("run", "colony", "--entities=10", "--ticks=5", "--scene=" + scene);
  }
}
