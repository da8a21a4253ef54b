package dev.furrow.snapshot;

import dev.furrow.Scheduled;
import dev.furrow.World;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a journal, and tells one that was cut short from one that is corrupt. */
final class JournalReader {
  private final Input in;
  private boolean ranOut;

  /** Loads the first state into a world. */
  JournalReader(InputStream source, World world) throws IOException {
    InputStream watched =
        new FilterInputStream(source) {
          @Override
          public int read(byte[] into, int from, int length) throws IOException {
            int read = super.read(into, from, length);
            ranOut |= read < 0;
            return read;
          }
        };
    this.in = new Input(watched, RecordedTick.MAGIC, "journal");
    checkSystems(in.texts(), world.systems().stream().map(Scheduled::name).toList());
    Patch.loadFirst(in, world);
  }

  /** Returns null if the journal stops before the next is whole. */
  @Nullable RecordedTick next() throws IOException {
    try {
      return RecordedTick.read(in);
    } catch (SnapshotException e) {
      if (ranOut) {
        return null;
      }
      throw e;
    }
  }

  private static void checkSystems(List<String> recorded, List<String> own) {
    for (int i = 0; i < Math.max(recorded.size(), own.size()); i++) {
      if (i >= recorded.size() || i >= own.size() || !recorded.get(i).equals(own.get(i))) {
        throw new SnapshotException(
            "The journal's world had %s where this one has %s. Schedule the same systems, in the same order."
                .formatted(nameAt(i, recorded), nameAt(i, own)));
      }
    }
  }

  private static String nameAt(int position, List<String> names) {
    return position < names.size() ? "the system " + names.get(position) : "no more systems";
  }
}
