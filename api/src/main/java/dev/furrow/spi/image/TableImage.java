package dev.furrow.spi.image;

import dev.furrow.spi.StoredType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entities that have one set of types. */
public final class TableImage {
  /** Its types, each once. */
  public List<StoredType> types = List.of();

  /**
   * All but the last are full. In a {@linkplain Shelf#view view}, each is good until the next is
   * got.
   */
  public List<ChunkImage> chunks = new ArrayList<>();

  /** Its rows' bits. A kind that is absent has none set. */
  public final List<Marks> marks = new ArrayList<>();

  /** The engine's own table, once that is known. */
  public @Nullable Object source;
}
