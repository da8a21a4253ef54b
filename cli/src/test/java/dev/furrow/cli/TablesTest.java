package dev.furrow.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.examples.Example;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The options for tables, and the sweep command. */
class TablesTest {
  private static final String BODIES =
      "name,mass,x,y,z,vx,vy,vz\nSun,4,0,0,0,0,0,0\nRock,0.5,2,0,0,0,1,0\n";

  @TempDir Path folder;

  @Test
  void nbodyStartsFromAFileAndRecordsItsEnergy() throws IOException {
    String report =
        Outcome.of(
                "run",
                "nbody",
                "--bodies",
                write(BODIES),
                "--ticks",
                "20",
                "--every",
                "10",
                "--out",
                path("e.csv"))
            .success();

    assertThat(report).contains("2 entities");
    assertThat(Files.readAllLines(folder.resolve("e.csv")))
        .hasSize(4)
        .startsWith("tick,energy,kinetic,potential", "0,-0.75,0.25,-1.0");
  }

  @Test
  void wrongBodiesAreRefusedInOneLine() throws IOException {
    Map.of("0.5,2", "x,2", "0.5,", "0,", "5,2,0", "5,0,0", "0,1,0", "0,NaN,0")
        .forEach((right, wrong) ->
            assertThat(
                    Outcome.of("run", "nbody", "--bodies", write(BODIES.replace(right, wrong)))
                        .refusal())
                .contains("line 3"));
    assertThat(Outcome.of("run", "nbody", "--bodies", path("none.csv")).refusal())
        .contains("no such file");
    assertThat(
            Outcome.of("run", "nbody", "--bodies", write(BODIES), "--out", path("in.csv"))
                .refusal())
        .contains("would overwrite");
    assertThat(folder.resolve("in.csv")).hasContent(BODIES);
  }

  @Test
  void twoOutputsCannotMeetThroughALinkedFolder() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), folder);

    assertThat(Outcome.of("run", "nbody", "--save", path("x"), "--out", path("link/x")).refusal())
        .contains("would overwrite");
  }

  @ParameterizedTest
  @EnumSource
  void recordingLeavesEachExamplesChecksumAsItWas(Example example) throws IOException {
    List<String> args = new ArrayList<>(List.of("run", example.toString(), "--ticks", "2"));
    if (example.takes(Example.Option.ENTITIES)) {
      args.addAll(List.of("--entities", "20"));
    }
    String plain = Outcome.of(args.toArray(String[]::new)).success();
    args.addAll(List.of("--out", path("out.csv")));

    assertThat(Outcome.of(args.toArray(String[]::new)).success())
        .contains(plain.substring(plain.lastIndexOf("checksum")));
    assertThat(
            Files.readAllLines(folder.resolve("out.csv")).stream().map(row -> row.split(",", 2)[0]))
        .containsExactly("tick", "0", "1", "2");
  }

  @Test
  void rowOfASweepIsWhatARunWithItsSeedGives() throws IOException {
    Outcome.of(
            "sweep",
            "schelling",
            "--vary",
            "radius=1,2",
            "--replicates",
            "2",
            "--ticks",
            "2",
            "--out",
            path("s.csv"))
        .success();

    List<String> rows = Files.readAllLines(folder.resolve("s.csv"));
    assertThat(rows)
        .hasSize(5)
        .startsWith("agents,side,radius,wanted,ticks,replicate,seed,shareContent,error");
    String[] row = rows.get(2).split(",", -1);
    assertThat(Outcome.of("run", "schelling", "--ticks", "2", "--seed", row[6], "--json").success())
        .containsPattern("shareContent\" ?: ?" + row[7]);
  }

  @Test
  void wrongSweepIsRefusedInOneLine() {
    Map.of(
            "radus=1",
            "Choose from",
            "radius",
            "Pass a name and values",
            "radius=a",
            "not a number",
            "radius=3..1",
            "cannot range",
            "radius=1..3,500",
            "or one range")
        .forEach((vary, message) ->
            assertThat(
                    Outcome.of("sweep", "schelling", "--vary", vary, "--out", path("s.csv"))
                        .refusal())
                .contains(message));
    assertThat(Outcome.of("sweep", "schelling").refusal()).contains("--out FILE");
    assertThat(Outcome.of("sweep", "poses", "--out", path("s.csv")).refusal())
        .contains("Choose from");
    assertThat(Outcome.of("run", "poses", "--out", path("s.xlsx")).refusal()).contains("no .xlsx");
    assertThat(Outcome.of("run", "poses", "--plot", path("s.svg")).refusal()).contains(".png");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void killedSweepGoesOnToTheSameTable() throws Exception {
    List<String> sweep =
        List.of("sweep", "schelling", "--vary", "radius=1,2", "--replicates", "400", "--out");
    Process killed = start(sweep, "cut.csv");
    awaitBytes(killed, "cut.csv.resume", 1_000);
    killed.destroyForcibly().waitFor();
    Process stopped = start(sweep, "cut.csv");
    awaitBytes(stopped, "cut.csv.resume", Files.size(folder.resolve("cut.csv.resume")) + 100);
    stopped.destroy();
    stopped.waitFor();

    assertThat(folder.resolve("log")).content().contains("The same command goes on");
    assertThat(Outcome.of(with(sweep, "cut.csv")).success()).contains("from before");
    Outcome.of(with(sweep, "whole.csv")).success();
    assertThat(folder.resolve("cut.csv")).hasSameBinaryContentAs(folder.resolve("whole.csv"));
  }

  @Test
  @Tag("slow")
  void runThatIsStoppedStillEndsItsFiles() throws Exception {
    Process stopped =
        start(
            List.of("run", "nbody", "--ticks", "2000000000", "--plot", path("p.png"), "--out"),
            "e.arrow");
    awaitBytes(stopped, "e.arrow", 1_000);
    stopped.destroy();
    stopped.waitFor();

    assertThat(Files.readAllBytes(folder.resolve("e.arrow"))).endsWith("ARROW1".chars().toArray());
    assertThat(ImageIO.read(folder.resolve("p.png").toFile())).isNotNull();
  }

  private Process start(List<String> args, String file) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(java, "-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(with(args, file)));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  private void awaitBytes(Process process, String file, long bytes) throws InterruptedException {
    while (process.isAlive() && folder.resolve(file).toFile().length() < bytes) {
      Thread.sleep(5);
    }
  }

  private String[] with(List<String> args, String file) {
    return Stream.concat(args.stream(), Stream.of(path(file))).toArray(String[]::new);
  }

  private String write(String text) {
    try {
      return Files.writeString(folder.resolve("in.csv"), text).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }
}
