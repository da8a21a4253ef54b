package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Transient;
import dev.furrow.World;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Records a world's state, and then all that reaches it from outside: each tick's step, the inbox,
 * authored batches and direct changes. A {@link Replay} runs that again. See docs/replay.md.
 *
 * <p>If something cannot be recorded, the journal ends at its last whole tick. That {@link
 * World#tick} still runs, and then throws the reason. Start and close a journal between ticks.
 */
@Transient
public final class Journal implements Closeable {
  private final Recorder recorder;

  private Journal(Recorder recorder) {
    this.recorder = recorder;
  }

  /**
   * Starts to record to a file, which it replaces. Each tick is handed to the operating system as
   * it ends, so it outlasts the process.
   *
   * @throws SnapshotException if the world cannot be saved, or has a {@link Transient} component
   * @throws IllegalStateException if it has a journal, a replay or a self-test already
   */
  public static Journal record(World world, Path file) throws IOException {
    requireNonNull(file, "The file is null. Pass a path.");
    return new Journal(Recorder.start(world, () -> Files.newOutputStream(file), true));
  }

  /** Does the same to a stream, which it flushes after each tick and leaves open. */
  public static Journal record(World world, OutputStream out) throws IOException {
    requireNonNull(out, "The stream is null. Pass an open one.");
    return new Journal(Recorder.start(world, () -> out, false));
  }

  /** Returns whether it has neither been closed nor failed. Any thread may ask. */
  public boolean isRecording() {
    return recorder.isRecording();
  }

  /** Records any change since the last tick, unless the world is closed, and ends the journal. */
  @Override
  public void close() throws IOException {
    recorder.close();
  }
}
