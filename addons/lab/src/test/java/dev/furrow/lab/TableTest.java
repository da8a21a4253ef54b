package dev.furrow.lab;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.measure;
import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Runner;
import dev.furrow.World;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableTest {
  record Height(float metres) implements Component {}

  record Owner(Entity who, List<String> notes) implements Component {}

  record Tall() implements Component {}

  enum Leaf implements Component {
    GREEN,
    RED
  }

  record Forest(long trees, double height) {
    static Forest of(World world) {
      return new Forest(world.count(), world.run(measure(Height::metres).sum()));
    }
  }

  @TempDir Path folder;
  private final World world = World.create();
  private final Entity oak = world.spawn(new Height(1), Leaf.RED, new Tall());
  private final Entity elm = world.spawn(new Height(2), new Owner(oak, List.of("a", "b")));

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void columnsAreTheQuerysComponentsAndAbsentOnesAreEmpty() throws IOException {
    Path file = folder.resolve("trees.csv");
    Table.of(world.query(Height.class).optional(Leaf.class, Owner.class, Tall.class)).write(file);

    assertThat(file)
        .hasContent(
            "entity,height.metres,leaf,owner.who,owner.notes\n%s,1.0,RED,,\n%s,2.0,,%s,\"[a, b]\"\n"
                .formatted(oak, elm, oak));
  }

  @Test
  void disabledComponentIsAbsentUnlessTheQueryIncludesIt() throws IOException {
    Path file = folder.resolve("trees.arrow");
    world.disable(oak, Leaf.class);

    Table.of(world.query(Tall.class), Leaf.class).write(file);
    assertThat(ArrowFiles.read(file).get(1)).containsExactly(oak.toString(), null);
    Table.of(world.query(Tall.class).includeDisabled(), Leaf.class).write(file);
    assertThat(ArrowFiles.read(file).get(1)).containsExactly(oak.toString(), "RED");
  }

  @Test
  void figuresAreRecordedAtTheStartAndEveryFewTicksAndChangeNothing() throws IOException {
    Path csv = folder.resolve("f.csv");
    Path arrow = folder.resolve("f.arrow");
    Path plot = folder.resolve("f.png");
    world.schedule(each((Height h) -> new Height(h.metres() + 1)));
    long before = world.checksum();

    try (Recording _ = Table.of(world, Forest::of).every(2).record(csv, arrow, plot)) {
      assertThat(world.checksum()).isEqualTo(before);
      tick(5);
    }
    tick(2);

    assertThat(csv).hasContent("tick,trees,height\n0,2,3.0\n2,2,7.0\n4,2,11.0\n");
    assertThat(ArrowFiles.read(arrow).getLast()).containsExactly(4L, 2L, 11.0);
    BufferedImage image = ImageIO.read(plot.toFile());
    assertThat(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
        .contains(0xFF1F6FB2);
  }

  @Test
  void closingTheWorldEndsItsRecordings() throws IOException {
    Path file = folder.resolve("trees.feather");
    var _ = Table.of(world.query(Height.class).with(Tall.class)).record(file);
    tick(1);
    world.close();

    assertThat(ArrowFiles.read(file))
        .containsExactly(
            List.of("tick", "entity", "height.metres"),
            List.of(0L, oak.toString(), 1f),
            List.of(1L, oak.toString(), 1f));
  }

  @Test
  void recordingStreamsItsRows() throws IOException {
    Path file = folder.resolve("many.arrow");
    world.spawn(10_000, Height::new);

    try (Recording _ = Table.of(world.query(Height.class)).record(file)) {
      tick(9);
      assertThat(Files.size(file)).isGreaterThan(1_000_000);
    }
    assertThat(ArrowFiles.read(file)).hasSize(1 + 10 * 10_002);
  }

  @Test
  void failedWriteLeavesTheOldFile() throws IOException {
    record Fragile(Object value) implements Component {}
    Path file = Files.writeString(folder.resolve("old.csv"), "old");
    world.spawn(
        new Fragile(
            new Object() {
              @Override
              public String toString() {
                throw new IllegalStateException("no text");
              }
            }));

    assertThatThrownBy(() -> Table.of(world.query(Fragile.class)).write(file))
        .hasMessage("no text");
    assertThatThrownBy(
            () -> Table.of(world, Forest::of).record(file, folder.resolve("no/plot.png")))
        .hasMessageContaining("folder does not exist");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("old.csv");
  }

  @Test
  void fileIsNotWrittenTwiceAtOnceUnderAnyName() throws IOException {
    Table table = Table.of(world, Forest::of);
    Path file = folder.resolve("f.csv");
    Path alias = Files.createSymbolicLink(folder.resolve("link"), folder).resolve("f.csv");

    assertThatThrownBy(() -> table.record(file, alias)).hasMessageContaining("are one file");
    try (Recording _ = table.record(file)) {
      assertThatThrownBy(() -> table.record(alias)).hasMessageContaining("A recording is writing");
      assertThatThrownBy(() -> table.write(alias)).hasMessageContaining("A recording is writing");
      tick(1);
    }
    assertThat(file).hasContent("tick,trees,height\n0,2,3.0\n1,2,3.0\n");
    assertThat(table.write(alias)).isOne();
  }

  @Test
  void arrowFileThatIsNotEndedIsAStreamOfWholeBatches() throws IOException {
    Path file = folder.resolve("open.arrow");
    world.spawn(10_000, Height::new);

    try (Recording _ = Table.of(world.query(Height.class)).record(file)) {
      assertThat(ArrowFiles.rowsOfStream(file)).isEqualTo(Batch.MOST_ROWS);
    }
  }

  @Test
  void rowThatFailsHalfWayLeavesNoNullBehind() throws IOException {
    Output output =
        new Output(
            List.of(Field.of("a", Long.class)),
            List.of(
                new Sink() {
                  @Override
                  public void write(Batch batch) {
                    assertThat(batch.columns[0].absent.cardinality()).isZero();
                  }

                  @Override
                  public void finish() {}
                }));
    output.add(List.of(1L));
    output.batch.columns[0].set(1, null);

    output.finish();
  }

  @Test
  void rowOfOneEmptyCellIsNotAnEmptyLine() throws IOException {
    record Unknown(Double value) {}
    Table.of(world, _ -> new Unknown(null)).write(folder.resolve("t.csv"));

    assertThat(folder.resolve("t.csv")).hasContent("value\n\"\"\n");
  }

  @Test
  void systemMaySpawnFromAFileWhileARunnerIsRecorded() throws IOException {
    Csv seedlings = Csv.of(Files.writeString(folder.resolve("in.csv"), "height\n0.5\n0.25"));
    world.schedule(
        once((Edit edit) -> {
          try {
            seedlings.spawn(edit, Height.class);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }));

    try (Recording _ = Table.of(world, Forest::of).record(folder.resolve("f.csv"));
        Runner runner = Runner.of(world, 0.001)) {
      runner.run(2);
    }
    assertThat(folder.resolve("f.csv"))
        .hasContent("tick,trees,height\n0,2,3.0\n1,4,3.75\n2,6,4.5\n");
  }

  @Test
  void whatCannotBeWrittenIsRefused() {
    Table table = Table.of(world.query(Height.class));

    assertThatThrownBy(() -> table.write(folder.resolve("t.parquet")))
        .hasMessageContaining("no .parquet");
    assertThatThrownBy(() -> table.write(folder.resolve("t.png")))
        .hasMessageContaining("Use record()");
    assertThatThrownBy(() -> table.every(0)).hasMessageContaining("1 or more");
    assertThatThrownBy(() -> Table.of(world.query(), Tall.class))
        .hasMessageContaining("Tall has no fields");
    assertThat(folder).isEmptyDirectory();
  }

  private void tick(int ticks) {
    IntStream.range(0, ticks).forEach(_ -> world.tick());
  }
}
