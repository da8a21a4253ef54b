package dev.furrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.World;
import dev.furrow.snapshot.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SnapshotCommandTest {
  private static final String HOSTILE = "\033[2J\n" + (char) 0x9B;

  record Label(String text, int size) implements Component {}

  record Likes() implements Link {}

  record Rang(int times) {}

  record Motto(String text) {}

  @TempDir Path folder;

  @Test
  void infoDescribesEveryPart() throws IOException {
    assertThat(Outcome.of("snapshot", "info", save("a", "hello")).success())
        .containsPattern("format +version 1")
        .containsPattern("tick +1\\R")
        .containsPattern("seed +-5")
        .containsPattern("entities +2")
        .containsPattern("bytes +" + Files.size(folder.resolve("a")))
        .contains("1  " + Label.class.getName() + ": value (reference text, int size)")
        .contains(
            "1  Label, Likes",
            "1  no components",
            "1  Likes",
            "1  Rang, of 1",
            "Motto {text=\"hello\"}");
  }

  @Test
  void infoAsJsonKeepsTextExactly() throws IOException {
    String out = Outcome.of("snapshot", "info", "--json", save("a", HOSTILE)).success();
    JsonNode info = JsonMapper.shared().readTree(out);

    assertThat(out.strip()).matches("[ -~]+");
    assertThat(info.propertyNames())
        .containsExactlyInAnyOrder(
            "version",
            "bytes",
            "isSelection",
            "tick",
            "seed",
            "entities",
            "types",
            "tables",
            "links",
            "events",
            "resources",
            "addOns");
    assertThat(info.at("/resources/0/fields/text").asString()).contains(HOSTILE);
  }

  @Test
  void diffsStatusSaysWhetherTheyAreEqual() throws IOException {
    assertThat(Outcome.of("snapshot", "diff", save("a", "x"), save("b", "x")).success())
        .contains("equal");

    Outcome outcome = Outcome.of("snapshot", "diff", save("a", "x"), save("b", "y"));

    assertThat(outcome.status()).isOne();
    assertThat(outcome.out().strip()).isEqualTo("Entity 0v1, Label.text: \"x\" versus \"y\"");
  }

  @Test
  void textFromAFileCannotWorkTheTerminal() throws IOException {
    String file = save("a", HOSTILE);
    String escaped = "\\u001b[2J\\u000a\\u009b";

    assertThat(Outcome.of("snapshot", "info", file).success()).contains(escaped);
    assertThat(Outcome.of("snapshot", "diff", file, save("b", "")).out()).contains(escaped);
  }

  @ParameterizedTest
  @CsvSource({
    "truncated, is truncated",
    "corrupt, is corrupt",
    "foreign, not a Furrow snapshot",
    "newer, format version 9",
    "empty, is empty",
    "missing, no such file",
    "folder, is a folder"
  })
  void badFileIsOneLineThatNamesIt(String fault, String cause) throws IOException {
    String good = save("good", "x");
    byte[] bytes = Files.readAllBytes(Path.of(good));
    Path bad = folder.resolve("bad");
    switch (fault) {
      case "truncated" -> Files.write(bad, Arrays.copyOf(bytes, bytes.length / 2));
      case "corrupt" ->
          Files.write(bad, changed(bytes, bytes.length / 2, ~bytes[bytes.length / 2]));
      case "foreign" -> Files.writeString(bad, "Dear diary, today I saved nothing.");
      case "newer" -> Files.write(bad, changed(bytes, 8, 9));
      case "empty" -> Files.createFile(bad);
      case "folder" -> Files.createDirectory(bad);
      default -> {}
    }
    String name = bad.toString();

    assertThat(Outcome.of("snapshot", "info", name).refusal()).contains(name, cause);
    assertThat(Outcome.of("snapshot", "diff", good, name).refusal())
        .contains(name, cause)
        .doesNotContain(good);
    assertThat(Outcome.of("run", "poses", "--load", name).refusal()).contains(name, cause);
  }

  @Test
  void missingArgumentsAreMistakes() {
    assertThat(Outcome.of("snapshot").refusal()).contains("furrow snapshot --help");
    assertThat(Outcome.of("snapshot", "diff", "a").refusal()).contains("B");
    assertThat(Outcome.of("snapshot", "info", "").refusal()).contains("FILE is empty");
  }

  @Test
  void anExampleRefusesAnotherProgramsFile() throws IOException {
    assertThat(Outcome.of("run", "poses", "--load", save("a", "x")).refusal())
        .contains("another program");
  }

  private static byte[] changed(byte[] bytes, int at, int value) {
    bytes[at] = (byte) value;
    return bytes;
  }

  private String save(String name, String text) throws IOException {
    try (World world = World.builder().threads(1).seed(-5).build()) {
      Entity labelled = world.spawn(new Label(text, 3));
      world.link(labelled, new Likes(), world.spawn());
      world.setResource(new Motto(text));
      world.tick();
      world.send(new Rang(2));
      Snapshots.save(world, folder.resolve(name));
    }
    return folder.resolve(name).toString();
  }
}
