package dev.furrow.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.World;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves lambdas of one shape, edits their method, and loads them. */
class EditedLambdasTest {
  record Rules(List<IntSupplier> all) {}

  @TempDir Path folder;

  @Test
  void eachKeepsItsMeaningWhenTheyTradePlaces() throws Exception {
    assertThat(afterEditing(new int[] {1, 2}, 2, 1)).containsExactly(1, 2);
  }

  @Test
  void oneKeepsItsMeaningWhenAnotherIsPutBeforeIt() throws Exception {
    assertThat(afterEditing(new int[] {1}, 70_000, 1)).containsExactly(1);
  }

  @Test
  void oneThatIsEditedInPlaceHasItsNewCode() throws Exception {
    assertThat(afterEditing(new int[] {1, 2}, 1, 5)).containsExactly(1, 5);
  }

  @Test
  void oneThatIsEditedAndMovedIsRefused() {
    assertThatThrownBy(() -> afterEditing(new int[] {1, 2}, 5, 1))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("of Game, which has changed or gone");
  }

  private List<Integer> afterEditing(int[] before, int... after) throws Exception {
    Path save = folder.resolve("save");
    try (URLClassLoader loader = compile("old", before);
        World world = Saves.world()) {
      List<?> made = (List<?>) loader.loadClass("Game").getMethod("rules").invoke(null);
      world.setResource(new Rules(made.stream().map(IntSupplier.class::cast).toList()));
      Snapshots.save(world, save);
    }
    try (URLClassLoader loader = compile("new", after);
        World world = Saves.world()) {
      world.register(Rules.class, loader.loadClass("Game"));
      Snapshots.load(world, save);
      return world.resource(Rules.class).all().stream().map(IntSupplier::getAsInt).toList();
    }
  }

  private URLClassLoader compile(String version, int... results) throws IOException {
    String program =
        """
        import java.util.*;
        public class Game {
          interface Rule extends java.util.function.IntSupplier, java.io.Serializable {}
          public static List<Rule> rules() { return List.<Rule>of(%s); }
        }
        """
            .formatted(
                Arrays.stream(results)
                    .mapToObj(n -> "() -> " + n)
                    .collect(Collectors.joining(",")));
    Path classes = Files.createDirectory(folder.resolve(version));
    Path source = Files.writeString(classes.resolve("Game.java"), program);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()});
  }
}
