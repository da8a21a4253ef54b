package dev.furrow.bench;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.bench.jmh.Operation;
import dev.furrow.bench.model.TempFile;
import dev.furrow.lab.Csv;
import dev.furrow.lab.Table;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Times tables in and out against the CSV library alone. The sides take turns in one new JVM. */
final class TablesFork implements AutoCloseable {
  private static final String MARK = "side ";
  private static final String UNIT = "ns/row";
  private static final double MOST_COST = 1.3;
  private static final List<String> HEADER =
      List.of(
          "entity",
          "position.x",
          "position.y",
          "position.z",
          "velocity.x",
          "velocity.y",
          "velocity.z");

  record Position(float x, float y, float z) implements Component {}

  record Velocity(float x, float y, float z) implements Component {}

  record Particle(Position position, Velocity velocity) implements Bundle {}

  private enum Side {
    EXPORT,
    EXPORT_ARROW,
    LIBRARY_WRITE,
    IMPORT,
    LIBRARY_PARSE,
    LIBRARY_PARSE_FLOATS
  }

  private final World world = World.builder().threads(1).build();
  private final TempFile csv = new TempFile(".csv");
  private final TempFile arrow = new TempFile(".arrow");
  private final TempFile rivals = new TempFile(".csv");
  private final float[][] columns;
  private final Entities entities;
  private long digest;

  private TablesFork(int size) {
    Rng rng = Rng.of(1);
    float[][] c = new float[6][size];
    for (float[] column : c) {
      for (int i = 0; i < size; i++) {
        column[i] = (float) rng.nextDouble(-100, 100);
      }
    }
    columns = c;
    entities =
        world.spawn(
            size,
            i ->
                new Particle(
                    new Position(c[0][i], c[1][i], c[2][i]),
                    new Velocity(c[3][i], c[4][i], c[5][i])));
  }

  static List<Row> rows(String workload, Effort effort) throws IOException {
    boolean isQuick = effort.equals(Effort.QUICK);
    Map<Side, Timing> large = time(Workload.LARGE, isQuick ? 3 : 9);
    List<Row> rows = rows(workload, Workload.LARGE, large, _ -> new Target.Lead(1 / MOST_COST));
    if (!isQuick) {
      rows.addAll(
          rows(
              workload,
              Workload.HUGE,
              time(Workload.HUGE, 3),
              side -> new Target.Growth(requireNonNull(large.get(side)).nanos(), MOST_COST)));
    }
    return rows;
  }

  private static List<Row> rows(
      String workload, int size, Map<Side, Timing> timings, Function<Side, Target> must) {
    Function<Side, Timing> of = side -> requireNonNull(timings.get(side));
    List<Row> rows = new ArrayList<>();
    for (Side side : List.of(Side.IMPORT, Side.EXPORT, Side.EXPORT_ARROW)) {
      boolean reads = side == Side.IMPORT;
      rows.add(
          new Row(
              workload + "-" + side.name().toLowerCase(Locale.ROOT).replace('_', '-'),
              size,
              UNIT,
              of.apply(side).nanos(),
              Map.of("fastcsv", of.apply(reads ? Side.LIBRARY_PARSE : Side.LIBRARY_WRITE).nanos()),
              reads
                  ? Map.of("fastcsv-floats", of.apply(Side.LIBRARY_PARSE_FLOATS).nanos())
                  : Map.of(),
              of.apply(side).bytes(),
              must.apply(side)));
    }
    return rows;
  }

  private static Map<Side, Timing> time(int size, int rounds) throws IOException {
    List<String> lines =
        ChildJvm.marked(
            Operation.jvmFlags(), TablesFork.class, List.of("" + size, "" + rounds), MARK);
    Map<Side, Timing> timings = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      timings.put(side, Timing.parse(lines.get(timings.size())));
    }
    return timings;
  }

  static void main(String[] args) throws IOException {
    int size = Integer.parseInt(args[0]);
    try (TablesFork small = new TablesFork(Workload.LARGE / 10)) {
      var _ = small.race(8);
    }
    try (TablesFork fork = new TablesFork(size)) {
      fork.race(Integer.parseInt(args[1]))
          .values()
          .forEach(each -> System.out.println(MARK + Timing.medianOf(each).text()));
    }
  }

  private Map<Side, List<Timing>> race(int rounds) throws IOException {
    Map<Side, List<Timing>> timings = new EnumMap<>(Side.class);
    for (int round = 0; round < rounds; round++) {
      for (Side side : Side.values()) {
        System.gc();
        try (World empty = World.builder().threads(1).build()) {
          Timing timing = Timing.of(() -> csv.use(_ -> run(side, empty)), entities.size());
          timings.computeIfAbsent(side, _ -> new ArrayList<>()).add(timing);
          if (side == Side.IMPORT && empty.checksum() != world.checksum()) {
            throw new IllegalStateException("The imported world differs from the exported one.");
          }
        }
      }
    }
    if (Files.mismatch(csv.path, rivals.path) != -1 || digest == 0) {
      throw new IllegalStateException(
          "The two sides wrote different files, or the rival read nothing.");
    }
    return timings;
  }

  private void run(Side side, World empty) throws IOException {
    switch (side) {
      case EXPORT -> Table.of(world.query(Position.class, Velocity.class)).write(csv.path);
      case EXPORT_ARROW -> Table.of(world.query(Position.class, Velocity.class)).write(arrow.path);
      case LIBRARY_WRITE -> write();
      case IMPORT -> Csv.of(csv.path).spawn(empty, Particle.class);
      case LIBRARY_PARSE -> parse(false);
      case LIBRARY_PARSE_FLOATS -> parse(true);
    }
  }

  /** The library takes only text. Both sides force their files to disk. */
  private void write() throws IOException {
    try (var out = new FileOutputStream(rivals.path.toFile());
        CsvWriter writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
      writer.writeRecord(HEADER);
      String[] cells = new String[HEADER.size()];
      for (int row = 0; row < entities.size(); row++) {
        cells[0] = entities.get(row).toString();
        for (int i = 0; i < columns.length; i++) {
          cells[i + 1] = Float.toString(columns[i][row]);
        }
        writer.writeRecord(cells);
      }
      writer.flush();
      out.getChannel().force(true);
    }
  }

  private void parse(boolean toFloats) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(csv.path)) {
      reader.skipLines(1);
      for (CsvRecord row : reader) {
        for (int i = 1; i < HEADER.size(); i++) {
          digest +=
              toFloats
                  ? Float.floatToRawIntBits(Float.parseFloat(row.getField(i)))
                  : row.getField(i).length();
        }
      }
    }
  }

  @Override
  public void close() {
    world.close();
    List.of(csv, arrow, rivals).forEach(TempFile::close);
  }
}
