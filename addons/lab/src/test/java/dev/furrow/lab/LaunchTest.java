package dev.furrow.lab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LaunchTest {
  private static final String LIBRARY =
      ".*(target.classes|furrow-|furrow.jar|fastcsv|fastdoubleparser|arrow-format|flatbuffers"
          + "|xchart|progressbar|jline|jspecify|eclipse-collections).*";

  private static final String MODULE =
      """
      module study {
        requires dev.furrow.lab;
        opens study;
      }
      """;

  /** It closes nothing. No record can have more doubles than Wide. */
  private static final String PROGRAM =
      """
      package study;

      import dev.furrow.*;
      import dev.furrow.lab.*;
      import java.nio.file.*;

      public class Demo {
        private record Height(double metres) implements Component {}
        private record Setting(int size) {}
        private record Wide(double %s) {}

        public static void main(String[] args) throws Exception {
          World world = World.create();
          Csv.of(Path.of("in.csv")).spawn(world, Height.class);
          Table.of(world.query(Height.class)).record(Path.of("trees.arrow"), Path.of("trees.png"));
          world.tick();
          Sweep.of((setting, _) -> new Height(setting.size()), new Setting(0), Height.class)
              .vary("size", 1, 2)
              .run(Path.of("sweep.csv"));
          System.out.println(Csv.of(Path.of("wide.csv")).read(Wide.class));
        }
      }
      """;

  @Test
  void readsRecordsAndSweepsOnTheModulePathAndLetsTheJvmEnd(@TempDir Path folder) throws Exception {
    String library =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> entry.matches(LIBRARY))
            .collect(joining(File.pathSeparator));
    List<String> names = IntStream.range(0, 127).mapToObj(i -> "f" + i).toList();
    String header = String.join(",", names);
    Files.writeString(folder.resolve("wide.csv"), header + "\n" + header.replace("f", ""));
    Files.writeString(folder.resolve("in.csv"), "height\n1.25e1");
    String out = folder.resolve("out").toString();
    Path info = Files.writeString(folder.resolve("module-info.java"), MODULE);
    Path source =
        Files.writeString(
            folder.resolve("Demo.java"), PROGRAM.replace("%s", String.join(", double ", names)));
    String[] arguments = {"-p", library, "-d", out, info.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    Path output = folder.resolve("output.txt");

    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Ddev.furrow.terminal=true",
                "-Djava.awt.headless=true",
                "-p",
                library + File.pathSeparator + out,
                "-m",
                "study/study.Demo")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(java.waitFor(1, TimeUnit.MINUTES)).isTrue();
    } finally {
      java.destroyForcibly();
    }

    assertThat(Files.readString(output))
        .contains("sweep 100%", "f126=126.0")
        .doesNotContain("Exception");
    assertThat(Files.readAllLines(folder.resolve("sweep.csv"))).hasSize(3);
    assertThat(ArrowFiles.read(folder.resolve("trees.arrow")).getLast())
        .containsExactly(1L, "0v1", 12.5);
    assertThat(ImageIO.read(folder.resolve("trees.png").toFile())).isNotNull();
  }
}
