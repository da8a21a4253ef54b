package dev.furrow.bench.app;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.World;
import dev.furrow.bench.app.Village.Place;
import dev.furrow.bench.model.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * Loads a {@link Village} as a program would without scenes: Jackson's data binding, and direct
 * calls.
 */
public final class HandLoading implements Task {
  record File(List<Item> entities) {}

  record Item(
      @Nullable String name,
      @Nullable String preset,
      Values components,
      @Nullable Roads links,
      @Nullable List<Item> children) {}

  record Values(@JsonProperty("Place") Place place) {}

  record Roads(@JsonProperty("Road") List<String> to) {}

  private final ObjectReader reader = JsonMapper.shared().readerFor(File.class);
  private final World world = World.builder().threads(1).build();
  private final Village village;

  public HandLoading(Village village) {
    this.village = village;
  }

  @Override
  public void run() {
    load().forEach(world::destroy);
  }

  @Override
  public Object result() {
    List<Entity> houses = load();
    Object digest = Village.digest(world);
    houses.forEach(world::destroy);
    return List.of(digest, world.count());
  }

  @Override
  public void close() {
    world.close();
    village.close();
  }

  private List<Entity> load() {
    List<Item> items = reader.<File>readValue(village.file.path).entities();
    List<Entity> houses = new ArrayList<>();
    Map<String, Entity> byName = new HashMap<>();
    for (Item item : items) {
      Entity house =
          world.spawn(
              Village.HOUSE, new Name(requireNonNull(item.name())), item.components().place());
      houses.add(house);
      byName.put(item.name(), house);
      for (Item child : requireNonNull(item.children())) {
        world.setParent(world.spawn(child.components().place()), house);
      }
    }
    for (int i = 0; i < items.size(); i++) {
      for (String target : requireNonNull(items.get(i).links()).to()) {
        world.link(houses.get(i), new Village.Road(), requireNonNull(byName.get(target)));
      }
    }
    return houses;
  }
}
