package dev.furrow.query;

import dev.furrow.Commands;
import dev.furrow.Tick;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.query.view.ChunkView;
import dev.furrow.query.view.DeclaredTypes;
import dev.furrow.storage.TableChunk;
import org.jspecify.annotations.Nullable;

/**
 * The body of a {@code chunks}. Its function sees chunk boundaries, so it is given whole chunks.
 */
public final class ChunksBody implements Body.PerChunk {
  private final Query query;
  private final Access access;
  private final DeclaredTypes declared;
  private final PlainCall call;
  private final @Nullable String sideEffect;

  ChunksBody(
      Query query,
      Access access,
      DeclaredTypes declared,
      PlainCall call,
      @Nullable String sideEffect) {
    this.query = query;
    this.access = access;
    this.declared = declared;
    this.call = call;
    this.sideEffect = sideEffect;
  }

  @Override
  public Query query() {
    return query;
  }

  @Override
  public Access access() {
    return access;
  }

  @Override
  public @Nullable String sideEffect() {
    return sideEffect;
  }

  @Override
  public void run(TableChunk chunk, int from, int to, Tick tick, Commands commands, Workspace work)
      throws Exception {
    ChunkView view = new ChunkView(declared, chunk);
    try {
      call.invoke(view, tick, commands);
    } finally {
      view.expire();
    }
  }
}
