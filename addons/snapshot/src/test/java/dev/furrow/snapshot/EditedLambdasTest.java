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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saves lambdas of one shape, edits their method, and loads them. */
@Tag("slow")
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

  @ParameterizedTest
  @ValueSource(
      strings = {
        "((java.util.function.IntSupplier) () -> 1).getAsInt() @ ((java.util.function.IntSupplier) () -> 2).getAsInt()",
        "java.util.stream.IntStream.of(1, 2).reduce(Math::min).getAsInt() @ java.util.stream.IntStream.of(1, 2).reduce(Math::max).getAsInt()",
        "switch (Math.abs(7)) { case 7 -> 1; default -> 2; } @ switch (Math.abs(7)) { case 8 -> 1; default -> 2; }",
        "{ int n = 0; if (n > 0) { n++; } n++; return n; } @ { int n = 0; if (n > 0) { n++; n++; } return n; }",
        "\"Aa\".charAt(0) @ \"BB\".charAt(0)"
      })
  void twoThatDifferOnlyInADetailStayApartWhenAThirdIsAdded(String pair) throws Exception {
    List<String> two = List.of(pair.split("@"));
    assertThat(afterEditing(two, List.of(two.get(0), two.get(1), "9"))).doesNotHaveDuplicates();
  }

  @Test
  void severalWhoseClassFileCannotBeReadAreRefusedAtOnceButOneIsKept() throws Exception {
    assertThatThrownBy(() -> saveWithoutClassFile("two", "1", "2"))
        .isInstanceOf(SnapshotException.class)
        .hasMessageContaining("The lambdas of Game cannot be told apart");
    saveWithoutClassFile("one", "1");
    assertThat(load(List.of("1"))).containsExactly(1);
  }

  private void saveWithoutClassFile(String version, String... bodies) throws Exception {
    try (URLClassLoader loader = compile(version, List.of(bodies))) {
      Class<?> game = loader.loadClass("Game");
      loader.loadClass("Game$Rule");
      Files.delete(folder.resolve(version).resolve("Game.class"));
      save(game);
    }
  }

  private List<Integer> afterEditing(int[] before, int... after) throws Exception {
    return afterEditing(
        Arrays.stream(before).mapToObj(String::valueOf).toList(),
        Arrays.stream(after).mapToObj(String::valueOf).toList());
  }

  private List<Integer> afterEditing(List<String> before, List<String> after) throws Exception {
    try (URLClassLoader loader = compile("old", before)) {
      save(loader.loadClass("Game"));
    }
    return load(after);
  }

  private void save(Class<?> game) throws Exception {
    try (World world = Saves.world()) {
      List<?> made = (List<?>) game.getMethod("rules").invoke(null);
      world.setResource(new Rules(made.stream().map(IntSupplier.class::cast).toList()));
      Snapshots.save(world, folder.resolve("save"));
    }
  }

  private List<Integer> load(List<String> bodies) throws Exception {
    try (URLClassLoader loader = compile("new", bodies);
        World world = Saves.world()) {
      world.register(Rules.class, loader.loadClass("Game"));
      Snapshots.load(world, folder.resolve("save"));
      return world.resource(Rules.class).all().stream().map(IntSupplier::getAsInt).toList();
    }
  }

  private URLClassLoader compile(String version, List<String> bodies) throws IOException {
    String program =
        """
        import java.util.*;
        public class Game {
          interface Rule extends java.util.function.IntSupplier, java.io.Serializable {}
          public static List<Rule> rules() { return List.<Rule>of(%s); }
        }
        """
            .formatted(
                bodies.stream().map(body -> "() -> " + body).collect(Collectors.joining(",")));
    Path classes = Files.createDirectory(folder.resolve(version));
    Path source = Files.writeString(classes.resolve("Game.java"), program);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
        .isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()});
  }
}
