package dev.furrow.spatial;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Fn;
import dev.furrow.SystemSpec;
import dev.furrow.spi.Host;
import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.Term;
import dev.furrow.spi.Tiles;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The tiles of the fields that one function takes or returns, by slot. */
record Cells(List<Layer> layers, List<Class<?>> reads, List<Class<?>> writes) implements Tiles {
  static SystemSpec system(Layer over, Fn function) {
    return system(function, (host, types, written) -> of(over, host, types, written));
  }

  static SystemSpec system(Fn function, Tiles.Source tiles) {
    return INTERNALS.specOf(
        SystemDefinition.of(SystemDefinition.Kind.TILES, function)
            .plus(new Term(Term.Role.TILES, List.of(), List.of(), tiles)));
  }

  private static Tiles of(Layer over, Host host, List<Class<?>> types, List<Class<?>> written) {
    over.checkIsIn(host);
    List<Layer> layers = new ArrayList<>();
    for (Class<?> type : types) {
      Layer layer = Layers.of(host).find(type);
      if (layer == null || !layer.extent.sizes().equals(over.extent.sizes())) {
        throw new IllegalArgumentException(
            "A function of the cells of %s uses %s, but the world has no field of that which is %s too. Make one first."
                .formatted(over.type.getSimpleName(), type.getSimpleName(), over.extent));
      }
      layers.add(layer);
    }
    return new Cells(layers, types, written);
  }

  @Override
  public int count() {
    return layers.getFirst().tiles.length;
  }

  @Override
  public int rows(int tile) {
    return layers.getFirst().rows(tile);
  }

  @Override
  public MemorySegment open(int slot, int tile, int hand) {
    return layers.get(slot).tiles[tile];
  }
}
