package dev.furrow.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class LaunchTest {
  private static final String MODULE =
      """
      module game {
        requires dev.furrow.inspector;
        opens game;
      }
      """;

  /** It closes nothing. */
  private static final String PROGRAM =
      """
      package game;

      import dev.furrow.*;
      import dev.furrow.inspector.Inspector;

      public class Demo {
        private static class Purse implements Component {
          private int coins = 7;
        }

        public static void main(String[] args) throws Exception {
          World world = World.create();
          world.spawn(new Purse());
          var url = Inspector.start(world).url();
          for (String path : new String[] {"", "uplot/uPlot.min.css", "api/status", "api/entity?handle=0v1"}) {
            try (var answer = url.resolve(path).toURL().openStream()) {
              System.out.write(answer.readAllBytes());
            }
          }
          System.out.flush();
        }
      }
      """;

  @Test
  void servesOnTheModulePathAndLetsTheJvmEnd(@TempDir Path folder) throws Exception {
    String library =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry ->
                entry.matches(
                    ".*(target.classes|furrow-|furrow.jar|jackson|jspecify|eclipse-collections).*"))
            // Only the tests depend on these.
            .filter(entry -> !entry.matches(".*(addons.|furrow-)(logic|app|snapshot).*"))
            .collect(joining(File.pathSeparator));
    String out = folder.resolve("out").toString();
    Path info = Files.writeString(folder.resolve("module-info.java"), MODULE);
    Path source = Files.writeString(folder.resolve("Demo.java"), PROGRAM);
    String[] arguments = {"-p", library, "-d", out, info.toString(), source.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    Path output = folder.resolve("output.txt");

    String launcher = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process java =
        new ProcessBuilder(
                launcher, "-p", library + File.pathSeparator + out, "-m", "game/game.Demo")
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(java.waitFor(1, TimeUnit.MINUTES)).isTrue();
    } finally {
      java.destroyForcibly();
    }

    assertThat(Files.readString(output, UTF_8))
        .contains(
            "inspector is at http://127.0.0.1:",
            "<title>Furrow",
            ".uplot",
            "IDLE",
            "\"name\":\"coins\",\"text\":\"7\"");
  }
}
