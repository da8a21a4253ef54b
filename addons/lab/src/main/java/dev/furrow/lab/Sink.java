package dev.furrow.lab;

import java.io.IOException;

/** Turns batches into one file's bytes. It does not close its stream. */
interface Sink {
  /** Keeps nothing of the batch, which is used again. */
  void write(Batch batch) throws IOException;

  /** Writes whatever ends the file, and flushes. */
  void finish() throws IOException;
}
