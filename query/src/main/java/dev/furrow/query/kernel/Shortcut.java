package dev.furrow.query.kernel;

import dev.furrow.storage.Blocks;
import dev.furrow.storage.Store;
import dev.furrow.storage.TableChunk;

/**
 * One warm loop that is all there is to a system's run, and cannot fail. On small tables, calling
 * it directly takes a third of the time.
 */
public final class Shortcut {
  private final Loop loop;
  private final Uniforms uniforms;
  private final Blocks[] blocks;
  private final Store[] written;

  Shortcut(Loop loop, Uniforms uniforms, Blocks[] blocks, Store[] written) {
    this.loop = loop;
    this.uniforms = uniforms;
    this.blocks = blocks;
    this.written = written;
  }

  public void run(TableChunk chunk, int from, int to, Workspace work) {
    for (Store store : written) {
      store.markWritten(chunk);
    }
    loop.run(blocks, chunk.id(), uniforms, work, from, to);
  }
}
