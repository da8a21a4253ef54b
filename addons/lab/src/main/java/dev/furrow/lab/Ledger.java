package dev.furrow.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.furrow.spi.view.Labels;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The finished runs of a sweep, in the order that they finished. Each goes to the file at once, so
 * none is lost with the process. Any thread may call it, and no interrupt closes it.
 *
 * <pre>
 * | FURROWSWEEP1 | entry: the plan, as text | entry: an outcome | ...
 * an entry: | length: 4 B | CRC-32C: 4 B | bytes |
 * </pre>
 */
final class Ledger implements Closeable {
  private static final byte[] MAGIC = "FURROWSWEEP1".getBytes(UTF_8);
  private static final int ENTRY_HEAD = 8;
  private static final long NANOS_A_SYNC = 1_000_000_000;

  /** This process's. Closing a second handle on one would release its lock. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final RandomAccessFile file;

  /** Where each run's entry starts, or 0. */
  private final long[] starts;

  private long end;
  private int finished;
  private long synced = System.nanoTime();

  private Ledger(Path path, int runs) throws IOException {
    this.path = path;
    this.file = new RandomAccessFile(path.toFile(), "rw");
    this.starts = new long[runs];
  }

  /** Opens the one beside a table, or starts it. */
  static Ledger beside(Path table, String plan, int runs) throws IOException {
    Path path = pathBeside(table);
    if (!OPEN.add(path)) {
      throw inUse(path);
    }
    Ledger ledger = null;
    try {
      ledger = new Ledger(path, runs);
      ledger.recover(plan);
      return ledger;
    } catch (IOException | RuntimeException | Error e) {
      if (ledger != null) {
        ledger.file.close();
      }
      OPEN.remove(path);
      throw e;
    }
  }

  static Path pathBeside(Path table) throws IOException {
    return Format.placeOf(table.resolveSibling(table.getFileName() + ".resume"));
  }

  synchronized int finished() {
    return finished;
  }

  synchronized int[] unfinished() {
    return IntStream.range(0, starts.length).filter(run -> starts[run] == 0).toArray();
  }

  /** Keeps a run's first outcome, and then tells how many have one. */
  void add(byte[] outcome, IntConsumer counted) throws IOException {
    synchronized (this) {
      if (starts[Outcome.runOf(outcome)] == 0) {
        note(outcome, append(outcome));
        counted.accept(finished);
      }
      if (System.nanoTime() - synced < NANOS_A_SYNC) {
        return;
      }
      synced = System.nanoTime();
    }
    file.getFD().sync();
  }

  synchronized byte[] outcome(int run) throws IOException {
    byte[] head = new byte[ENTRY_HEAD];
    file.seek(starts[run]);
    file.readFully(head);
    byte[] outcome = new byte[ByteBuffer.wrap(head).getInt()];
    file.readFully(outcome);
    return outcome;
  }

  /** Removes the file, once the table holds all that it did. */
  synchronized void discard() {
    finished = 0;
  }

  @Override
  public synchronized void close() throws IOException {
    try {
      file.close();
      if (finished == 0) {
        Files.deleteIfExists(path);
      }
    } finally {
      OPEN.remove(path);
    }
  }

  private void recover(String plan) throws IOException {
    try {
      if (file.getChannel().tryLock() == null) {
        throw inUse(path);
      }
    } catch (OverlappingFileLockException _) {
      throw inUse(path);
    } catch (IOException _) {
      // Some network disks have no locks.
    }
    // The stream shares the file's handle, so it must not be closed.
    var in = new DataInputStream(new BufferedInputStream(new FileInputStream(file.getFD())));
    byte[] magic = in.readNBytes(MAGIC.length);
    if (!Arrays.equals(magic, Arrays.copyOf(MAGIC, magic.length))) {
      throw new TableException(
          path + " is in the way, and is not a sweep's. Move it, or name another file.");
    }
    end = MAGIC.length;
    long length = file.length();
    byte[] theirs = next(in, length);
    byte[] outcome = theirs == null ? null : next(in, length);
    if (theirs == null || outcome == null) {
      file.seek(0);
      file.write(MAGIC);
      end = MAGIC.length;
      var _ = append(plan.getBytes(UTF_8));
    } else if (!Arrays.equals(theirs, plan.getBytes(UTF_8))) {
      throw new TableException(
          "%s holds the finished runs of another sweep: %s. Run that one again, delete the file, or name another."
              .formatted(path, Labels.printable(new String(theirs, UTF_8))));
    }
    for (; outcome != null; outcome = next(in, length)) {
      note(outcome, end - ENTRY_HEAD - outcome.length);
    }
    file.setLength(end);
  }

  /**
   * Returns null at an entry that was cut short or damaged. The runs from there on are done again.
   */
  private byte @Nullable [] next(DataInputStream in, long length) throws IOException {
    try {
      int size = in.readInt();
      int checksum = in.readInt();
      if (size < Integer.BYTES || size > length - end - ENTRY_HEAD) {
        return null;
      }
      byte[] entry = in.readNBytes(size);
      if (checksumOf(entry) != checksum) {
        return null;
      }
      end += ENTRY_HEAD + size;
      return entry;
    } catch (EOFException _) {
      return null;
    }
  }

  private void note(byte[] outcome, long start) {
    starts[Outcome.runOf(outcome)] = start;
    finished++;
  }

  private long append(byte[] entry) throws IOException {
    long start = end;
    file.seek(start);
    file.write(
        ByteBuffer.allocate(ENTRY_HEAD + entry.length)
            .putInt(entry.length)
            .putInt(checksumOf(entry))
            .put(entry)
            .array());
    end += ENTRY_HEAD + entry.length;
    return start;
  }

  private static int checksumOf(byte[] entry) {
    CRC32C crc = new CRC32C();
    crc.update(entry);
    return (int) crc.getValue();
  }

  private static TableException inUse(Path path) {
    return new TableException(
        "Another sweep is using " + path + ". Wait for it, or name another file.");
  }
}
