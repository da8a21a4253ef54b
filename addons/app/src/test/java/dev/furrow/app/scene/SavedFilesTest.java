package dev.furrow.app.scene;

import static dev.furrow.app.scene.Fixtures.SAMPLE;
import static dev.furrow.app.scene.Fixtures.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.app.SceneException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SavedFilesTest {
  private static final List<String> CLEAN = describe(read(SAMPLE));

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void encodingAndLineEndsChangeNothing(String encoding) {
    for (String mark : List.of("", "\uFEFF")) {
      for (String end : List.of("\n", "\r\n", "\r")) {
        byte[] bytes = (mark + SAMPLE.replace("\n", end)).getBytes(Charset.forName(encoding));
        assertThat(describe(read(bytes))).isEqualTo(CLEAN);
      }
    }
  }

  @Test
  void commentsTrailingCommasAndLetterCaseChangeNothing() {
    String typed =
        SAMPLE
            .replace("\n", " // note\n")
            .replace(": {", ": /* note */ {")
            .replace("}]", "},]")
            .replace("]}", "],}")
            .replace("components", "Components")
            .replace("Health", "health")
            .replace("points", "POINTS")
            .replace("RED", "Red");
    assertThat(describe(read(typed))).isEqualTo(CLEAN);
  }

  @Test
  void legacyEncodingIsNamedAsTheCause() {
    assertThatThrownBy(() -> read(SAMPLE.getBytes(ISO_8859_1)))
        .hasMessageStartingWith("forest.json:3: Invalid UTF-8")
        .hasMessageEndingWith("Save the file as UTF-8.");
  }

  @Test
  void pathMustBeAFile(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("forest.json");
    assertThatThrownBy(() -> readFile(file)).hasMessageStartingWith(file + ": There is no file at");
    assertThatThrownBy(() -> readFile(folder))
        .hasMessageStartingWith(folder + ": This is a folder");
    Files.writeString(file, SAMPLE, UTF_8);
    assertThat(describe(readFile(file))).isEqualTo(CLEAN);
  }

  @Test
  void streamThatFailsIsReported() throws IOException {
    InputStream closed = InputStream.nullInputStream();
    closed.close();
    assertThatThrownBy(() -> SceneReader.read("a", closed, Fixtures.CATALOGUE, Fixtures.OUTER))
        .isInstanceOf(SceneException.class)
        .hasMessage("a:1: The file cannot be read: Stream closed.");
  }

  private static List<SceneEntity> readFile(Path file) {
    return SceneReader.read(file, Fixtures.CATALOGUE, Fixtures.OUTER);
  }

  private static List<String> describe(List<SceneEntity> scene) {
    return scene.stream()
        .map(each ->
            Arrays.asList(
                    each.line(),
                    each.preset(),
                    each.parent(),
                    each.wires().size(),
                    Arrays.toString(each.components()).replaceAll("@\\p{XDigit}+", ""))
                .toString())
        .toList();
  }
}
