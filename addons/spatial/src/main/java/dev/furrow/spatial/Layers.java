package dev.furrow.spatial;

import static java.util.stream.Collectors.joining;

import dev.furrow.Component;
import dev.furrow.spi.Coding;
import dev.furrow.spi.Extension;
import dev.furrow.spi.Host;
import dev.furrow.spi.Names;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Facts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One world's fields, as part of its checksum and snapshots. */
final class Layers implements Extension {
  /** Sorted by name. */
  final List<Layer> all = new ArrayList<>();

  private final LayerSaving saving = new LayerSaving(this);

  private Layers(Host host) {
    host.register(
        Coding.ofTaped(
            Layers.class, SavedLayers.class, saving, () -> this, (_, _) -> saving.load()));
  }

  static Layers of(Host host) {
    return host.extension(Layers.class, Layers::new);
  }

  /**
   * A world that is refused its first field is left without this add-on, which files would name.
   */
  static Layer add(Host host, Component initial, Extent extent) {
    Class<? extends Component> type =
        initial instanceof Enum<?> constant
            ? constant.getDeclaringClass().asSubclass(Component.class)
            : initial.getClass();
    host.checkSupply(Field.class, type);
    Layer layer = new Layer(host, type, initial, extent);
    host.supply(Field.class, type, layer);
    List<Layer> all = of(host).all;
    all.add(layer);
    all.sort(Comparator.comparing(each -> each.type.getName()));
    return layer;
  }

  @Nullable Layer find(Class<?> type) {
    for (Layer layer : all) {
      if (layer.type == type) {
        return layer;
      }
    }
    return null;
  }

  @Override
  public void hash(Consumer<@Nullable Object> values) {
    for (Layer layer : all) {
      values.accept(layer.type.getName());
      layer.extent.sizes().forEach(values);
      values.accept(layer.hash());
    }
  }

  @Override
  public List<Class<?>> types() {
    return all.stream().<Class<?>>map(layer -> layer.type).toList();
  }

  @Override
  public void checkForm(Object form, Names names) {
    saving.check((SavedLayers) form, names);
  }

  @Override
  public List<Fact> describe(Facts facts) {
    return List.of(new Fact("Fields", "", all.stream().map(Layers::describe).toList()));
  }

  private static Fact describe(Layer layer) {
    String cells = layer.extent.sizes().stream().map(String::valueOf).collect(joining(" × "));
    long bytes = layer.tiles.length * layer.tiles[0].byteSize();
    return new Fact(layer.type.getSimpleName(), cells + " cells, " + bytes + " bytes", List.of());
  }

  @Override
  public void reset() {
    all.forEach(layer -> layer.fill(layer.initial));
  }
}
