package dev.furrow.app.scene;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.app.SceneException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** A damaged file is refused with a line, or else a world takes all of it. */
class FuzzTest {
  private static final int TRIES = Integer.getInteger("fuzz.tries", 500);

  private static final List<String> TOKENS =
      Pattern.compile("\"[^\"]*\"|[\\w.-]+|\\S|\\n")
          .matcher(Fixtures.SAMPLE)
          .results()
          .map(MatchResult::group)
          .toList();

  private static final List<String> ODD =
      List.of("null", "{}", "[]", "\"\"", "\"/\"", "-0", "1e400", "NaN", "\"fort\"", "\"Married\"");

  @Test
  void changedTokensAreRefusedOrSpawn() {
    Random random = new Random(1);
    int accepted = 0;
    try (World world = World.builder().threads(1).build()) {
      for (int i = 0; i < TRIES; i++) {
        List<String> tokens = new ArrayList<>(TOKENS);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
          int at = random.nextInt(tokens.size());
          switch (random.nextInt(4)) {
            case 0 -> tokens.set(at, ODD.get(random.nextInt(ODD.size())));
            case 1 -> tokens.set(at, TOKENS.get(random.nextInt(TOKENS.size())));
            case 2 -> tokens.subList(at, Math.min(tokens.size(), at + random.nextInt(12))).clear();
            default -> tokens.set(at, sameKind(tokens.get(at), random));
          }
        }
        accepted += spawns(world, String.join(" ", tokens).getBytes(UTF_8)) ? 1 : 0;
      }
    }
    assertThat(accepted).isBetween(TRIES / 20, TRIES / 2);
  }

  @Test
  void changedBytesAreRefusedOrSpawn() {
    Random random = new Random(2);
    try (World world = World.builder().threads(1).build()) {
      for (int i = 0; i < TRIES; i++) {
        byte[] bytes = Fixtures.SAMPLE.getBytes(i % 4 == 0 ? UTF_16LE : UTF_8);
        bytes[random.nextInt(i % 7 == 0 ? 4 : bytes.length)] = (byte) random.nextInt();
        spawns(world, i % 5 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
      }
    }
  }

  private static String sameKind(String token, Random random) {
    List<String> alike = TOKENS.stream().filter(t -> t.charAt(0) == token.charAt(0)).toList();
    return alike.isEmpty() ? token : alike.get(random.nextInt(alike.size()));
  }

  private static boolean spawns(World world, byte[] bytes) {
    List<SceneEntity> scene;
    try {
      scene = Fixtures.read(bytes);
    } catch (SceneException refusal) {
      assertThat(refusal.line()).as(refusal.getMessage()).isPositive();
      assertThat(refusal.getMessage()).doesNotContain("Feature", "REDACTED");
      return false;
    }
    Fixtures.spawn(world, scene, world.spawn());
    world.clear();
    return true;
  }
}
