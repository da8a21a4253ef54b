package dev.furrow.lab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Query;
import dev.furrow.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random worlds, written and read back, against plain lists. */
class RoundTripTest {
  enum Mood {
    CALM,
    ANGRY
  }

  record Inner(float f, double d) {}

  record All(
      boolean z,
      byte b,
      short s,
      char c,
      int i,
      long l,
      Inner inner,
      Mood mood,
      String text,
      Double boxed)
      implements Component {}

  record Odd() implements Component {}

  private static final List<String> BITS =
      List.of(
          "=", "+", "-", "@", "'", "\"", ",", ";", "\t", "\n", "\r", " ", "a", "1", "é", "e\u0301",
          "😀", "#", "|", "NA", "Total", "\u00A0");
  private static final double[] AWKWARD = {
    0,
    -0.0,
    Double.NaN,
    1 / 0.0,
    -1 / 0.0,
    Double.MIN_VALUE,
    Double.MAX_VALUE,
    Float.MIN_VALUE,
    Float.MAX_VALUE,
    7.038531e-26f,
    1.234,
    1e7
  };

  @Property(tries = 40, seed = "11")
  void everyValueComesBackFromEachFormat(@ForAll long seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    Path folder = Files.createTempDirectory("furrow-lab");
    try (World world = World.create()) {
      for (int left = random.nextInt(8) == 0 ? 12_000 : random.nextInt(40); left > 0; left--) {
        Entity entity = world.spawn(any(random));
        switch (random.nextInt(12)) {
          case 0 -> world.destroy(entity);
          case 1 -> world.disable(entity);
          case 2, 3, 4 -> world.set(entity, new Odd());
          default -> {}
        }
      }
      Query query = world.query(All.class);
      List<All> expected = query.stream().map(entity -> world.get(entity, All.class)).toList();

      for (String name : List.of("t.csv", "t.tsv")) {
        assertThat(Table.of(query).write(folder.resolve(name))).isEqualTo(expected.size());
        assertThat(Csv.of(folder.resolve(name)).read(All.class)).isEqualTo(expected);
      }
      try (var reader = CsvReader.builder().ofNamedCsvRecord(folder.resolve("t.csv"))) {
        assertThat(
                reader.stream()
                    .flatMap(row -> Stream.of(row.getField("all.text"), row.getField("all.c"))))
            .noneMatch(cell -> cell.matches("(?s)\\s*[=+@-].*"));
      }
      Table.of(query).write(folder.resolve("t.arrow"));
      assertThat(ArrowFiles.read(folder.resolve("t.arrow")).stream().skip(1).toList())
          .isEqualTo(
              query.stream().map(entity -> cellsOf(entity, world.get(entity, All.class))).toList());
    } finally {
      for (String name : folder.toFile().list()) {
        Files.delete(folder.resolve(name));
      }
      Files.delete(folder);
    }
  }

  private static List<Object> cellsOf(Entity entity, All a) {
    return Arrays.asList(
        entity.toString(),
        a.z,
        a.b,
        a.s,
        "" + a.c,
        a.i,
        a.l,
        a.inner.f,
        a.inner.d,
        a.mood.name(),
        a.text,
        a.boxed);
  }

  private static All any(SplittableRandom random) {
    return new All(
        random.nextBoolean(),
        (byte) random.nextInt(),
        (short) random.nextInt(),
        "a =\"',\né".charAt(random.nextInt(8)),
        random.nextInt(),
        random.nextLong() >> random.nextInt(64),
        new Inner(
            random.nextInt(4) == 0
                ? (float) number(random)
                : Float.intBitsToFloat(random.nextInt()),
            number(random)),
        random.nextBoolean() ? Mood.CALM : Mood.ANGRY,
        random.ints(random.nextInt(4), 0, BITS.size()).mapToObj(BITS::get).collect(joining()),
        random.nextBoolean() ? null : number(random));
  }

  private static double number(SplittableRandom random) {
    return random.nextBoolean()
        ? AWKWARD[random.nextInt(AWKWARD.length)]
        : Double.longBitsToDouble(random.nextLong());
  }
}
