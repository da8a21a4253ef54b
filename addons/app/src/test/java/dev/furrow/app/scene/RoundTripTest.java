package dev.furrow.app.scene;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Bundle;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.World;
import dev.furrow.app.scene.Fixtures.Aim;
import dev.furrow.app.scene.Fixtures.Health;
import dev.furrow.app.scene.Fixtures.Label;
import dev.furrow.app.scene.Fixtures.Likes;
import dev.furrow.app.scene.Fixtures.Scalars;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Writes a random scene with its keys in random order, and expects to read the same. */
class RoundTripTest {
  private record Expected(int parent, String preset, List<Bundle> parts, int aim, int liked) {}

  private final List<Expected> expected = new ArrayList<>();
  private Random random;
  private int size;

  @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
  void sceneIsReadAsItWasWritten(@ForAll long seed) {
    random = new Random(seed);
    size = random.nextInt(30);
    expected.clear();
    String presets =
        object(
            "'base': {'components': {'Health': {'most': 40}}}",
            "'hero': " + object("'extends': 'base'", "'components': {'Health': {'points': 9}}"));
    String json = object("'presets': " + presets, "'entities': " + entities(-1, size));
    List<SceneEntity> scene = Fixtures.read(json.replace('\'', '"').getBytes(UTF_8));

    assertThat(scene).hasSize(size);
    try (World world = World.builder().threads(1).build()) {
      List<Entity> all = Fixtures.spawn(world, scene, Entity.NONE);
      for (int i = 0; i < size; i++) {
        SceneEntity read = scene.get(i);
        Expected model = expected.get(i);
        assertThat(read.parent()).isEqualTo(model.parent);
        assertThat(read.preset() == null ? null : read.preset().name()).isEqualTo(model.preset);
        assertThat(read.components()).containsExactlyInAnyOrderElementsOf(model.parts);
        assertThat(read.wires()).hasSize((model.aim < 0 ? 0 : 1) + (model.liked < 0 ? 0 : 1));
        if (model.aim >= 0) {
          assertThat(world.get(all.get(i), Aim.class)).isEqualTo(new Aim(all.get(model.aim), i));
        }
        if (model.liked >= 0) {
          assertThat(world.links(Likes.class).get(all.get(i), all.get(model.liked)))
              .isEqualTo(new Likes(i));
        }
      }
    }
  }

  private String entities(int parent, int most) {
    List<String> written = new ArrayList<>();
    while (written.size() < most && expected.size() < size) {
      written.add(entity(parent));
    }
    return written.toString();
  }

  private String entity(int parent) {
    int index = expected.size();
    String preset = random.nextBoolean() ? "hero" : null;
    List<Bundle> parts = new ArrayList<>(List.of(new Name("e" + index)));
    int aim = random.nextInt(3) == 0 ? random.nextInt(size) : -1;
    int liked = random.nextInt(3) == 0 ? random.nextInt(size) : -1;
    expected.add(new Expected(parent, preset, parts, aim, liked));

    int points = random.nextInt(1000);
    parts.add(new Health(points, preset == null ? 100 : 40));
    return object(
        "'name': 'e" + index + "'",
        preset == null ? "" : "'preset': 'hero'",
        "'components': "
            + object(
                "'Health': {'points': " + points + "}",
                random.nextBoolean() ? scalars(parts) : "",
                random.nextBoolean() ? label(parts) : "",
                aim < 0 ? "" : "'Aim': " + object("'at': 'e" + aim + "'", "'range': " + index)),
        liked < 0
            ? ""
            : "'links': {'Likes': [%s]}"
                .formatted(object("'to': 'e" + liked + "'", "'value': {'amount': " + index + "}")),
        "'children': " + entities(index, random.nextInt(3)));
  }

  private String scalars(List<Bundle> parts) {
    Scalars value =
        new Scalars(
            (byte) random.nextInt(),
            (short) random.nextInt(),
            random.nextInt(),
            random.nextLong(),
            Float.intBitsToFloat(random.nextInt()),
            Double.longBitsToDouble(random.nextLong()),
            (char) random.nextInt(),
            random.nextBoolean());
    parts.add(value);
    return "'Scalars': "
        + object(
            "'b': " + value.b(),
            "'s': " + value.s(),
            "'i': " + value.i(),
            "'l': " + value.l(),
            "'f': " + value.f(),
            "'d': " + value.d(),
            "'c': " + escaped(String.valueOf(value.c())),
            "'z': " + value.z());
  }

  private String label(List<Bundle> parts) {
    int[] letters = random.ints(random.nextInt(5), 0, Character.MAX_CODE_POINT).toArray();
    String text = random.nextInt(4) == 0 ? null : new String(letters, 0, letters.length);
    parts.add(new Label(text));
    return "'Label': {'text': " + (text == null ? "null" : escaped(text)) + "}";
  }

  private static String escaped(String text) {
    return IntStream.range(0, text.length())
        .mapToObj(i -> "\\u%04x".formatted((int) text.charAt(i)))
        .collect(Collectors.joining("", "'", "'"));
  }

  private String object(String... members) {
    List<String> present = new ArrayList<>(List.of(members));
    present.removeIf(String::isEmpty);
    Collections.shuffle(present, random);
    return "{" + String.join(",\n", present) + "}";
  }
}
