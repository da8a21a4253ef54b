package dev.furrow.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTest {
  record Position(double x, double y) implements Component {}

  record Velocity(double x, double y) implements Component {}

  record Mass(double amount) implements Component {
    Mass {
      if (amount < 0) {
        throw new IllegalArgumentException("A mass cannot be negative.");
      }
    }
  }

  enum Sort implements Component {
    STAR,
    GAS_GIANT
  }

  record Body(Name name, Mass mass, Position position) implements Bundle {}

  record Mover(Position at, Velocity velocity, Sort sort) implements Bundle {}

  record Pair(double a, double b) {}

  record Count(int a, Integer b) {}

  private static final String CLEAN = "name,mass,x,y\nSun,39.5,0,-1\nÉris,0.0377,1234.5,2.125\n";

  @TempDir Path folder;
  private final World world = World.create();

  @AfterEach
  void close() {
    world.close();
  }

  static Stream<String> untidyFiles() {
    return Stream.of(
        CLEAN.replace(',', ';').replace('.', ','),
        CLEAN.replace(',', ';'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '\t').replace('.', ','),
        CLEAN.replace(',', '|'),
        "\uFEFF" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.strip(),
        CLEAN.replace("name,mass,x,y", " NAME , Mass (kg),Position X,position_y"),
        CLEAN.replace("\n", "\n\n,,,\n  \n\"\",\"\"\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(",", "\u00A0,"),
        CLEAN.replace("\n", ",a".repeat(20_000) + "\n"),
        "\"Bodies\" of 2027; by mass, x and y\n\n" + CLEAN,
        "A 12\" model,\"unclosed\n" + CLEAN,
        "sep=;\n" + CLEAN.replace(',', ';'),
        CLEAN.replaceAll("[^,\n]+", "\"$0\""),
        CLEAN.replaceAll("[^,\n]+", "\"$0\"").replace(",", ", "),
        CLEAN.replace("É", "E\u0301").replace("-1", "\u22121").replace("39.5", "３９.５"),
        CLEAN.replace("1234.5", "\"1,234.5\"").replace("0.0377", "3.77E-02"),
        CLEAN.replace(',', ';').replace('.', ',').replace("1234", "1.234"),
        CLEAN.replace(',', ';').replace('.', ',').replace("1234", "1\u202F234"),
        "y,note,x,\"mass\n[kg]\",name\n-1,\"a, b\",0,39.5,Sun\n2.125,,1234.5,0.0377,Éris\n");
  }

  @ParameterizedTest
  @MethodSource("untidyFiles")
  void untidyFileGivesTheWorldOfACleanOne(String text) throws IOException {
    csv(text).spawn(world, Body.class);

    try (World expected = World.create()) {
      expected.spawn(new Name("Sun"), new Mass(39.5), new Position(0, -1));
      expected.spawn(new Name("Éris"), new Mass(0.0377), new Position(1234.5, 2.125));
      assertThat(world.checksum()).isEqualTo(expected.checksum());
    }
  }

  @Test
  void byteOrderMarkGivesTheEncodingAndAnyOtherIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("wide.txt"), CLEAN, UTF_16);
    assertThat(Csv.of(file).read(Body.class)).isEqualTo(csv(CLEAN).read(Body.class));

    Files.writeString(file, CLEAN, ISO_8859_1);
    assertThatThrownBy(() -> Csv.of(file).read(Body.class))
        .hasMessageContainingAll("line 3, column 1", "UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
          name,mass,x,y/A,1,2,3/B,1,two,3     @ line 3, column 3 (x): 'two' is not a number
          title//name,mass,x,y/A,,2,3         @ line 4, column 2 (mass): The empty cell is not
          name,mass,x,y/A,1,2f,3              @ '2f' is not a number
          name,mass,x,y/A,1.5,10²,3           @ '10²' is not a number
          name,mass,x,y/A,1.5,5%,3            @ '5%' is not a number
          name,mass,x,y/A,1.5,1e999,3         @ '1e999' is too large for a double
          name,mass,x,y/A,1,2                 @ line 2, column 4 (y): The row ends
          name,mass,x,y/A,1,5,2,3             @ line 2, column 5: The header ends at column 4
          name;mass;x;y/A;1.234;2;3           @ line 2, column 2 (mass): '1.234' is ambiguous
          name,mass,x,y/A,1,"1,234",3         @ line 2, column 3 (x): '1,234' is ambiguous
          name;mass;x;y/A;1.234;2;3/B;1,5;2;3 @ line 2, column 2 (mass): '1.234' is ambiguous
          name;mass;x;y/B;1,5;2;3/A;1.234;2;3 @ line 3, column 2 (mass): '1.234' is ambiguous
          name;mass;x;y/A;1,5;2.5;3           @ '2.5' does not fit the file's decimal comma
          name;mass;x;y/A;1.5;2,5;3           @ '2,5' does not fit the file's decimal point
          name,mass,x,y/A,1,2,3/B,-1,2,3      @ line 3: A mass cannot be negative
          name,mass,x/A,1,2                   @ line 1: The header has no column for position.y
          name,mass,x,y,X/A,1,2,3,4           @ Columns 3 and 5, 'x' and 'X', both name position.x
          A,1,2,3                             @ lines is a header
          mass,x,y,name/1,2,3,"A/1,2,3,B/     @ line 2: A quote opens here
          mass,x,y, "name"/1,2,3, "A/1,2,3,B/ @ line 2: A quote opens here
          name,mass,x, "y"/A,1,2,3/B,1,two,3/ @ line 3, column 3 (x)
          mass,x,y,name/1,2,3,"A/1,2,3,""/    @ line 2: A quote opens here
          name,mass,x,y/"A"B,1,2,3            @ line 2: A quote is out of place
          name,mass,x,y/A,1,2,3/Total,1,2,3   @ line 3: This looks like a row of totals
          //                                  @ is empty
          """)
  void wrongFileIsRefusedWithItsPlaceAndNothingIsSpawned(String text, String message) {
    long before = world.checksum();

    assertThatThrownBy(() -> csv(text.replace('/', '\n')).spawn(world, Body.class))
        .isInstanceOf(TableException.class)
        .hasMessageContaining(message);
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void markThatCouldBeEitherGoesByTheRestOfTheFileOrItsSeparator() throws IOException {
    assertThat(csv("a,b\n1.234,5").read(Pair.class)).containsExactly(new Pair(1.234, 5));
    assertThat(csv("a;b\n1,234;5").read(Pair.class)).containsExactly(new Pair(1.234, 5));
    assertThat(csv("a;b\n1.234;0.5").read(Pair.class)).containsExactly(new Pair(1.234, 0.5));
    assertThat(csv("a;b\n1.000,5;1.234").read(Pair.class)).containsExactly(new Pair(1000.5, 1234));
    assertThat(csv("a;b\n1.234;5").decimalMark(',').read(Pair.class))
        .containsExactly(new Pair(1234, 5));
    assertThat(csv("a;b\n1.234;5").decimalMark('.').read(Pair.class))
        .containsExactly(new Pair(1.234, 5));
  }

  @Test
  void wholeNumbersMayBeWrittenAnyWayButAreNeverRounded() throws IOException {
    assertThat(csv("a,b\n12.0,1e3\n\"12,500\",\n+7,NA").read(Count.class))
        .containsExactly(new Count(12, 1000), new Count(12_500, null), new Count(7, null));
    for (String wrong : List.of("1.5", "1.500", "2147483648", "NaN", "1e999999999")) {
      assertThatThrownBy(() -> csv("a,b\n" + wrong + ",1").read(Count.class))
          .hasMessageContaining("is not a whole number from -2147483648 to 2147483647");
    }
  }

  @Test
  void wholeNumberIsNotTakenForAThousandthOfItself() throws IOException {
    assertThat(csv("a;b\n1.234;2.000").read(Count.class)).containsExactly(new Count(1234, 2000));
    assertThat(csv("a\tb\n12,500\t1").read(Count.class)).containsExactly(new Count(12_500, 1));
    assertThat(csv("a\tb\n2.000\t1.0").read(Count.class)).containsExactly(new Count(2, 1));
    for (String text : List.of("a\tb\n2.000\t1", "a;b\n2,000;1", "a|b\n2.000|1")) {
      assertThatThrownBy(() -> csv(text).read(Count.class)).hasMessageContaining("is ambiguous");
    }
  }

  @Test
  void recordOfOneFieldFindsTheFilesOwnSeparator() throws IOException {
    for (String text :
        List.of(
            "name\nOak",
            "\tname\n0\tOak",
            "#\tname\n0\tOak",
            "name;mass, kg\nOak;1,5",
            "name,\"a;b\",c (d; e)\nOak,1,2")) {
      assertThat(csv(text).read(Name.class)).as(text).containsExactly(new Name("Oak"));
    }
    assertThatThrownBy(() -> csv("mass, kg;name\n1,5;Oak").read(Mass.class))
        .hasMessageContaining("line 1: The header's separator is unclear");
  }

  @Test
  void loneColumnMayHaveEitherDecimalMark() throws IOException {
    for (String text : List.of("mass\n1,5\n2,125\n", "mass\n1.5\n2.125", "mass,\n1.5,\n2.125,")) {
      assertThat(csv(text).read(Mass.class)).containsExactly(new Mass(1.5), new Mass(2.125));
    }
    assertThatThrownBy(() -> csv("mass\n2,125").read(Mass.class))
        .hasMessageContaining("is ambiguous");
  }

  @Test
  void shortNameGoesToTheFieldThatIsLeftAndIsRefusedIfTwoAre() throws IOException {
    Mover mover = new Mover(new Position(1, 2), new Velocity(3, 4), Sort.GAS_GIANT);
    String row = "\n1,2,3,4,gas giant";

    assertThat(csv("x,y,velocity x,velocity.y,sort" + row).read(Mover.class))
        .containsExactly(mover);
    assertThat(csv("position.x,at.y,x,y,sort" + row).read(Mover.class)).containsExactly(mover);
    assertThat(
            csv("x,y,vx,vy,sort" + row)
                .column("VX", "velocity.x")
                .column("vy", "velocity.y")
                .read(Mover.class))
        .containsExactly(mover);
    assertThatThrownBy(() -> csv("x,y,vx,vy,sort" + row).read(Mover.class))
        .hasMessageContaining("Column 1, 'x', could be any of at.x, velocity.x");
  }

  @Test
  void fieldsThatDifferOnlyInCaseGoByTheirExactNames() throws IOException {
    record Masses(double m, double M) {}

    assertThat(csv("M,m\n1,2").read(Masses.class)).containsExactly(new Masses(2, 1));
  }

  @Test
  void wrongCellFarIntoAFileHasItsLine() throws IOException {
    String rows = "name,mass,x,y\n" + "\"a\nb\",1.5,2,3\n".repeat(100_000);
    // Slots that were freed out of order give handles with no pattern.
    world.spawn(3_000, _ -> new Mass(1)).stream()
        .filter(each -> each.bits() % 7 < 3)
        .forEach(world::destroy);
    assertThat(csv(rows).spawn(world, Body.class).stream().toList())
        .isEqualTo(world.query(Name.class).stream().toList())
        .hasSize(100_000);
    long before = world.checksum();

    assertThatThrownBy(() -> csv(rows + "c,-1,2,3").spawn(world, Body.class))
        .hasMessageContaining("line 200002:");
    assertThat(world.checksum()).isEqualTo(before);
  }

  @Test
  void headerAloneSpawnsNothing() throws IOException {
    assertThat(csv("name,mass,x,y\n").spawn(world, Body.class)).isEmpty();
  }

  @Test
  void recordThatTextCannotGiveIsRefused() {
    record Follower(Entity leader) {}
    record Chain(int link, Chain next) {}

    assertThatThrownBy(() -> csv("leader\n1").read(Follower.class))
        .hasMessageContaining("Follower.leader is of type Entity");
    assertThatThrownBy(() -> csv("link\n1").read(Chain.class)).hasMessageContaining("holds itself");
  }

  private Csv csv(String text) throws IOException {
    return Csv.of(Files.writeString(folder.resolve("in.csv"), text));
  }
}
