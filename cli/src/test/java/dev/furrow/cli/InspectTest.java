package dev.furrow.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
  @TempDir Path folder;

  @Test
  void anInspectedRunPrintsItsAddressAndHasTheSameChecksum() {
    Outcome plain = Outcome.of("run", "solar", "--entities", "50", "--ticks", "5");
    Outcome inspected =
        Outcome.of(
            "run", "solar", "--entities", "50", "--ticks", "5", "--inspect", "--history", "2");

    assertThat(inspected.err())
        .containsPattern("The inspector is at http://127.0.0.1:\\d+/\\w{32}/");
    assertThat(checksumIn(inspected.out())).isEqualTo(checksumIn(plain.out()));
  }

  @Test
  void mistakesAreNamed() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.txt"), "These are only some notes.");

    assertThat(Outcome.of("run", "poses", "--paused").err()).contains("Add --inspect");
    assertThat(Outcome.of("run", "poses", "--inspect", "--history", "-1").err())
        .contains("--history cannot be -1");
    assertThat(Outcome.of("inspect", text.toString()).err()).contains("notes.txt").hasLineCount(1);
    assertThat(Outcome.of("inspect", folder.resolve("none").toString()).status()).isEqualTo(2);
  }

  @Test
  @Tag("slow")
  void anEndlessRunIsSteppedInterruptedSavedAndOpenedAgain() throws Exception {
    String file = folder.resolve("town").toString();
    Process run =
        launch("run", "schelling", "--inspect", "--paused", "--history", "5", "--save", file);
    try (BufferedReader output = run.inputReader(UTF_8)) {
      URI url = urlIn(output);
      ask("POST", url, "step");
      assertThat(ask("POST", url, "step")).contains("PAUSED");
      while (!ask("GET", url, "status").contains("\"past\":[0,1,2]")) {
        Thread.onSpinWait();
      }

      run.toHandle().destroy();
      assertThat(output.readAllAsString()).contains(" 2 ticks", "checksum");
    } finally {
      run.destroyForcibly();
    }

    Process inspect = launch("inspect", file);
    try (BufferedReader output = inspect.inputReader(UTF_8)) {
      assertThat(ask("GET", urlIn(output), "status"))
          .contains("SAVED", "\"tick\":2,", "\"entities\":1000");
    } finally {
      inspect.destroyForcibly();
    }
  }

  @Test
  @Tag("slow")
  void anInterruptedRunWritesItsPictureOrSaysWhyNot() throws Exception {
    Path picture = folder.resolve("colony.png");
    Path gone = Files.createDirectory(folder.resolve("gone"));

    assertThat(interrupted(picture, () -> {}))
        .contains("ants")
        .doesNotContain("Exception", "other checksum");
    assertThat(ImageIO.read(picture.toFile()).getWidth()).isPositive();
    assertThat(interrupted(gone.resolve("colony.png"), gone.toFile()::delete))
        .contains("Cannot write");
  }

  private static String interrupted(Path picture, Runnable meanwhile) throws IOException {
    Process run = launch("run", "colony", "--inspect", "--png", picture.toString());
    try (BufferedReader output = run.inputReader(UTF_8)) {
      var _ = urlIn(output);
      meanwhile.run();
      run.toHandle().destroy();
      return output.readAllAsString();
    } finally {
      run.destroyForcibly();
    }
  }

  private static String checksumIn(String report) {
    return report.lines().filter(line -> line.contains("checksum")).findFirst().orElseThrow();
  }

  private static Process launch(String... args) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(args));
    return new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private static URI urlIn(BufferedReader output) {
    String line =
        output.lines().filter(each -> each.startsWith(InspectCommand.AT)).findFirst().orElseThrow();
    return URI.create(line.substring(InspectCommand.AT.length()));
  }

  private static String ask(String method, URI url, String name)
      throws IOException, InterruptedException {
    try (HttpClient http = HttpClient.newHttpClient()) {
      HttpRequest request =
          HttpRequest.newBuilder(url.resolve("api/" + name))
              .method(method, HttpRequest.BodyPublishers.noBody())
              .build();
      return http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    }
  }
}
