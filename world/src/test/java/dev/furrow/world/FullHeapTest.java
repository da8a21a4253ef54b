package dev.furrow.world;

import static dev.furrow.Systems.once;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Accumulate;
import dev.furrow.Commands;
import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Link;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.world.Parts.Rank;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Grows each of a world's large arrays until a small heap has no room for it. */
@Tag("slow")
class FullHeapTest {
  record Knows() implements Link {}

  @Test
  void eachIsRefusedAndTheWorldGoesOn() throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(
                java, "-Xmx64m", "-XX:+UseSerialGC", "-cp", classPath, Filler.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    assertThat(output)
        .containsSubsequence(
            "entities.", "links of one type.", "Rank events.", "commands.", "Rank amounts.");
    assertThat(output.lines().filter(line -> line.endsWith("or raise -Xmx."))).hasSize(5);
  }

  static final class Filler {
    private static final int TOO_MANY = 100_000_000;

    private Filler() {}

    public static void main(String[] args) {
      Stream.<Consumer<World>>of(
              world -> world.spawn(TOO_MANY, Rank::new),
              Filler::link,
              world -> repeat(() -> world.send(new Rank(1))),
              world -> world.run(once((Commands c) -> repeat(() -> c.spawn(new Rank(1))))),
              Filler::addUp)
          .forEach(Filler::fill);
    }

    private static void fill(Consumer<World> growth) {
      try (World world = Parts.world(1)) {
        try {
          growth.accept(world);
        } catch (LimitException e) {
          IO.println(e.getMessage());
        } catch (SystemException e) {
          IO.println(e.getCause());
        }
        Parts.checkInvariants(world);
        world.spawn(new Rank(1));
        world.tick();
      }
    }

    private static void link(World world) {
      Entities all = world.spawn(3000, Rank::new);
      all.forEach(source -> all.forEach(target -> world.link(source, new Knows(), target)));
    }

    private static void addUp(World world) {
      Entity sum = world.spawn(new Rank(0));
      world.run(
          once((Accumulate<Rank> ranks) -> repeat(() -> ranks.add(sum, new Rank(1))))
              .typed(Rank.class));
    }

    private static void repeat(Runnable step) {
      for (int i = 0; i < TOO_MANY; i++) {
        step.run();
      }
    }
  }
}
