package dev.furrow.snapshot;

import dev.furrow.Scheduled;
import dev.furrow.World;
import dev.furrow.snapshot.RecordedTick.Entry;
import dev.furrow.spi.Host;
import dev.furrow.spi.StoredTable;
import dev.furrow.spi.StoredType;
import dev.furrow.spi.TickWatcher;
import dev.furrow.spi.Ticks;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Writes a journal as a world ticks. {@link RecordedTick} is its mirror. */
final class Recorder implements TickWatcher, Ticks.Listener {
  @FunctionalInterface
  interface Opener {
    OutputStream open() throws IOException;
  }

  @FunctionalInterface
  private interface Writing {
    void run() throws IOException;
  }

  private final World world;
  private final Host host;
  private final Shapes shapes;
  private final List<Scheduled> systems;
  private final Ticks ticks;
  private final Output out;
  private Closeable owned = () -> {};
  private volatile boolean isRecording = true;

  /** The digest after the last tick that completed. */
  private LongList last;

  /** The digest before the input that is entering, if that is to be written as a state. */
  private @Nullable LongList beforeInput;

  private List<Ticks.Batch> batches = List.of();

  /** Why the journal ends, until the tick has run. */
  private @Nullable Throwable failure;

  private Recorder(World world, Shapes shapes, Opener opener, boolean owns) throws IOException {
    this.world = world;
    this.host = Host.of(world);
    this.shapes = shapes;
    this.systems = world.systems();
    this.last = digest();
    this.ticks = host.watchTicks(this);
    try {
      OutputStream sink = opener.open();
      owned = owns ? sink : owned;
      out = new Output(sink, RecordedTick.MAGIC);
      out.texts(systems.stream().map(Scheduled::name).toList());
      PatchWriter.write(world, new LongArrayList(), out);
      out.flush();
    } catch (IOException | RuntimeException | Error e) {
      abandon(e);
      throw e;
    }
  }

  static Recorder start(World world, Opener opener, boolean owns) throws IOException {
    Shapes shapes = Shapes.of(world);
    try (var _ = Host.of(world).freeze("A system cannot start a journal. Do that between ticks.")) {
      return new Recorder(world, shapes, opener, owns);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  @Override
  public String name() {
    return "a journal";
  }

  @Override
  public void tick(double seconds) {
    long number = host.tickNumber();
    batches = ticks.waiting();
    attempt(() -> {
      checkSystems();
      writeDirectChange();
    });
    try {
      ticks.run(seconds, batches, this);
    } catch (RuntimeException | Error e) {
      // What it left is unspecified, so the next tick records that as a direct change.
      attempt(() -> {
        Entry.FAILURE.begin(out);
        out.flush();
      });
      if (failure != null) {
        e.addSuppressed(endEarly(number, failure));
      }
      throw e;
    }
    attempt(() -> writeEnd(seconds));
    if (failure != null) {
      throw endEarly(number, failure);
    }
  }

  @Override
  public boolean beforeInput(String place, boolean isDue) {
    beforeInput = null;
    if (isDue) {
      attempt(() -> {
        SavedBatches calls = place.equals(Ticks.INBOX) ? SavedBatches.of(batches, shapes) : null;
        if (calls == null) {
          beforeInput = digest();
        } else {
          Entry.BATCHES.begin(out);
          calls.write(out);
        }
      });
    }
    return isDue;
  }

  @Override
  public void afterInput(String place) {
    LongList before = beforeInput;
    if (before != null) {
      attempt(() -> writeState(place, before));
    }
  }

  boolean isRecording() {
    return isRecording;
  }

  void close() throws IOException {
    if (!isRecording) {
      return;
    }
    try (Host.Hold _ =
            host.isClosed()
                ? () -> {}
                : host.freeze("A system cannot close a journal. Do that between ticks.");
        Closeable _ = this::stop) {
      if (!host.isClosed()) {
        writeDirectChange();
      }
      Entry.END.begin(out);
      out.finish();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void writeDirectChange() throws IOException {
    if (!digest().equals(last)) {
      writeState(RecordedTick.BETWEEN_TICKS, last);
    }
  }

  private void writeState(String place, LongList before) throws IOException {
    checkNoLocals();
    Entry.STATE.begin(out);
    out.text(place);
    PatchWriter.write(world, before, out);
  }

  private void writeEnd(double seconds) throws IOException {
    last = digest();
    Entry.TICK.begin(out);
    out.bits(Primitive.LONG, Double.doubleToLongBits(seconds));
    out.bits(Primitive.LONG, world.checksum());
    out.flush();
  }

  private LongList digest() {
    checkNoLocals();
    return Encoding.digest(world, ItemWriter.Purpose.JOURNAL);
  }

  /** A load drops them, which moves rows, and so changes every checksum after. */
  private void checkNoLocals() {
    for (StoredTable table : host.tables()) {
      for (StoredType type : table.chunkCount() > 0 ? table.types() : List.<StoredType>of()) {
        if (SavedType.kindOf(type, shapes) == SavedType.Kind.LOCAL) {
          throw new SnapshotException(
              "Cannot record the transient component %s: without it, a replay would have another storage order. Keep such objects in a transient field or resource."
                  .formatted(Shape.nameOf(type.valueClass())));
        }
      }
    }
  }

  private void checkSystems() {
    List<Scheduled> now = world.systems();
    if (!now.equals(systems)) {
      throw new SnapshotException(
          "The schedule has changed, at %s, and a journal holds no code. Use enable() and disable(), or start another journal."
              .formatted(
                  Stream.concat(now.stream(), systems.stream())
                      .filter(system -> now.contains(system) != systems.contains(system))
                      .toList()));
    }
  }

  /** A failure must not cut the world's tick short. */
  private void attempt(Writing writing) {
    try {
      if (failure == null) {
        writing.run();
      }
    } catch (UncheckedIOException e) {
      failure = e.getCause();
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    }
  }

  private RuntimeException endEarly(long tick, Throwable cause) {
    String message =
        "The journal has ended before tick " + tick + ", and the world goes on without it. ";
    RuntimeException thrown =
        cause instanceof IOException io
            ? new UncheckedIOException(message + "It could not be written: " + io.getMessage(), io)
            : new SnapshotException(message + cause.getMessage(), cause);
    abandon(thrown);
    return thrown;
  }

  private void abandon(Throwable cause) {
    try {
      stop();
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
  }

  private void stop() throws IOException {
    isRecording = false;
    ticks.close();
    owned.close();
  }
}
