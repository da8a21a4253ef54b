package dev.furrow.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewCommandTest {
  @TempDir Path folder;

  private static Outcome in(Path where, String command) {
    return Outcome.of(
        Stream.concat(Stream.of("new", "--in=" + where), Stream.of(command.split(" ", -1)))
            .toArray(String[]::new));
  }

  private static Path written(Path where, String command) {
    return Path.of(in(where, command).success().strip());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          widget A                      | no kind 'widget'. Choose from: component, logic,
          logic                         | NAME
          logic my-logic                | not a Java identifier
          logic class                   | reserved
          logic record                  | reserved
          event var                     | reserved
          logic ../Chase                | is a path
          logic Chase.java              | Leave out '.java'
          logic game.Chase              | --package
          logic Logic                   | uses the name 'Logic'
          builder Override              | uses the name 'Override'
          logic A --package a..b        | not a package's name
          logic A --package a.new       | not a package's name
          logic A --package java.game   | belongs to the JDK
          logic A --package javax.tools | belongs to the JDK
          project a/b                   | is a path
          project ..                    | cannot name a project
          project a<b                   | cannot name a project
          project a --package 1         | not a package's name
          """)
  void mistakeGetsOneLineAndWritesNothing(String command, String expected) {
    assertThat(in(folder, command).refusal()).contains(expected);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void emptyAndInvisibleNamesAreShown() {
    assertThat(in(folder, "logic ").refusal()).contains("'' is not");
    assertThat(in(folder, "logic A\nB").refusal()).contains("'A\\u000aB'");
    assertThat(in(folder, "logic A" + (char) 0x200b).refusal()).contains("'A\\u200b'");
  }

  @Test
  void fileGoesInTheCallersFolderOrItsPackages() {
    assertThat(written(folder, "LOGIC Chase")).isEqualTo(real("Chase.java"));
    assertThat(written(folder, "Event Hit --package a.b"))
        .isEqualTo(real("a/b/Hit.java"))
        .content()
        .startsWith("package a.b;\n");
  }

  @Test
  void standInGivesWayToTheUsersName() {
    assertThat(written(folder, "system Position"))
        .content()
        .contains("class Position ", "record SamplePosition(");
  }

  @Test
  void fileInAProjectJoinsItsSources() throws IOException {
    in(folder, "project game --package org.game").success();
    Path home = real("game");
    Path sources = home.resolve("src/main/java");

    assertThat(written(home, "event A")).isEqualTo(sources.resolve("org/game/A.java"));
    assertThat(written(Files.createDirectory(home.resolve("notes")), "event B --package org.ai"))
        .isEqualTo(sources.resolve("org/ai/B.java"));
    assertThat(written(sources.resolve("org/ai"), "event C"))
        .hasParent(sources.resolve("org/ai"))
        .content()
        .startsWith("package org.ai;");
  }

  @Test
  void parentOfModulesIsAnOrdinaryFolder() throws IOException {
    Files.writeString(folder.resolve("pom.xml"), "<project><packaging>pom</packaging></project>");

    assertThat(written(folder, "event Hit")).isEqualTo(real("Hit.java"));
  }

  @Test
  void nothingIsOverwrittenNotEvenThroughALink() throws IOException {
    Path old = Files.writeString(folder.resolve("Old.java"), "kept");
    Files.createSymbolicLink(folder.resolve("Link.java"), folder.resolve("target"));
    Files.createDirectories(folder.resolve("full/notes"));

    assertThat(in(folder, "logic Old").refusal()).contains("Old.java' exists");
    assertThat(in(folder, "logic Link").refusal()).contains("Link.java' exists");
    assertThat(in(folder, "project full").refusal()).contains("not an empty folder");
    assertThat(in(folder, "project Old.java").refusal()).contains("not an empty folder");

    assertThat(old).hasContent("kept");
    assertThat(folder.resolve("target")).doesNotExist();
    assertThat(folder.resolve("full/pom.xml")).doesNotExist();
  }

  @Test
  void failureTakesBackWhatWasWrittenAndNoMore() throws IOException {
    assertThat(in(folder, "project game --package a." + "b".repeat(300)).refusal())
        .contains("Cannot write");
    assertThat(folder).isEmptyDirectory();

    Path old = Files.writeString(folder.resolve("old"), "kept");
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(folder.resolve("a/first"), "");
    files.put(old, "");
    assertThatThrownBy(() -> NewFiles.write(files)).isInstanceOf(Mistake.class);
    assertThat(folder.toFile().list()).containsExactly("old");
    assertThat(old).hasContent("kept");
  }

  @Test
  void missingFolderIsRefused() {
    assertThat(in(folder.resolve("missing"), "logic A").refusal()).contains("There is no folder");
  }

  @Test
  void readOnlyFolderIsRefused() {
    folder.toFile().setReadOnly();
    assumeFalse(Files.isWritable(folder), "This user may write anywhere.");

    assertThat(in(folder, "logic A").refusal()).contains("Cannot write", "Permission denied");
  }

  @Test
  void projectFillsAnEmptyFolderAndSaysHowToRunIt() throws IOException {
    Path home = Files.createDirectories(folder.resolve("with space/2048"));

    assertThat(in(home.getParent(), "project 2048").success())
        .contains("not on Maven Central", "  cd '" + home + "'", "  mvn -q compile exec:exec");
    assertThat(home.resolve(".gitignore")).exists();
    assertThat(home.resolve("pom.xml"))
        .content()
        .contains("<main.class>app2048.Game<", "<furrow.version>" + Build.version() + "<");
    assertThat(Build.checkout().resolve("pom.xml"))
        .content()
        .contains("<version>" + Build.version() + "<");
  }

  private Path real(String path) {
    try {
      return folder.toRealPath().resolve(path);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
