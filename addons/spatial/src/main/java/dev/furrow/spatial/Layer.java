package dev.furrow.spatial;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Component;
import dev.furrow.Rng;
import dev.furrow.spi.FlatType;
import dev.furrow.spi.Host;
import dev.furrow.spi.ParameterSource;
import dev.furrow.spi.Tiles;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field's values, in tiles of cells that are laid out as a chunk's rows are. So the kernel
 * compiler's loops run over them.
 */
final class Layer implements ParameterSource, ParameterSource.Argument {
  private static final int ROW_MULTIPLE = 16;

  final Host host;
  final Class<? extends Component> type;
  final FlatType flat;
  final Extent extent;
  final Component initial;
  final Field<?> view;

  /** The rows that each column of a tile takes. The extra keeps columns off one cache alias. */
  final int pitch;

  MemorySegment[] tiles;
  private @Nullable Diffusion diffusion;

  Layer(Host host, Class<? extends Component> type, Component initial, Extent extent) {
    this.host = host;
    this.type = type;
    this.flat = Flats.of(host, type, "a field's value");
    this.extent = extent;
    this.initial = initial;
    this.pitch =
        Math.ceilDiv(Math.min(extent.cells(), Tiles.ROWS), ROW_MULTIPLE) * ROW_MULTIPLE
            + ROW_MULTIPLE;
    // Refuses a null inside it before any memory is taken.
    flat.pack(initial, new long[flat.parts().size()], 0);
    this.tiles = allocate();
    this.view = Views.of(this);
    fill(initial);
  }

  MemorySegment[] allocate() {
    return host.allocate(Math.ceilDiv(extent.cells(), Tiles.ROWS), (long) pitch * flat.rowBytes());
  }

  int rows(int tile) {
    return Math.min(Tiles.ROWS, extent.cells() - tile * Tiles.ROWS);
  }

  /** Returns where a part's column starts in each tile. */
  long start(FlatType.Part part) {
    return (long) pitch * part.bytesBefore();
  }

  /** Returns a cell's number, or throws. */
  int cell(int x, int y, int z, boolean isSolid) {
    int cell = extent.cell(x, y, z);
    if (isSolid != extent.isSolid()) {
      throw new IllegalArgumentException(
          "The field of %s has %d axes. Pass a coordinate for each."
              .formatted(type.getSimpleName(), extent.dimensions()));
    } else if (cell < 0) {
      throw extent.outside(x, y, z, "field");
    }
    return cell;
  }

  void fill(Component value) {
    flat.write(tiles[0], 0, value);
    for (FlatType.Part part : flat.parts()) {
      long start = start(part);
      long bytes = (long) pitch * part.width();
      for (long done = part.width(); done < bytes; done *= 2) {
        MemorySegment.copy(tiles[0], start, tiles[0], start + done, Math.min(done, bytes - done));
      }
    }
    for (int tile = 1; tile < tiles.length; tile++) {
      tiles[tile].copyFrom(tiles[0]);
    }
  }

  Diffusion diffusion() {
    diffusion = diffusion != null ? diffusion : new Diffusion(this);
    return diffusion;
  }

  /** Throws unless a system that was made from it is being given to its world. */
  void checkIsIn(Host other) {
    if (!other.equals(host)) {
      throw new IllegalArgumentException(
          "This system is of another world's field of %s. Make it from this world's."
              .formatted(type.getSimpleName()));
    }
  }

  /** Takes every NaN as one. */
  long hash() {
    long[] words = new long[flat.parts().size()];
    long hash = 0;
    for (int cell = 0; cell < extent.cells(); cell++) {
      flat.packRow(tiles[cell / Tiles.ROWS], cell % Tiles.ROWS, words, 0);
      for (int i = 0; i < words.length; i++) {
        Class<?> kind = flat.parts().get(i).type();
        long bits =
            kind == float.class
                ? Float.floatToIntBits(Float.intBitsToFloat((int) words[i]))
                : kind == double.class
                    ? Double.doubleToLongBits(Double.longBitsToDouble(words[i]))
                    : words[i];
        hash = INTERNALS.keyOf(Rng.of(hash ^ bits));
      }
    }
    return hash;
  }

  @Override
  public Argument bind(Use use) {
    return this;
  }

  @Override
  public List<Class<?>> reads() {
    return List.of(type);
  }

  @Override
  public Object valueFor(int hand) {
    return view;
  }
}
