package dev.furrow.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Links;
import dev.furrow.SpawnedAs;
import dev.furrow.World;
import dev.furrow.world.ModelLinks.Edge;
import dev.furrow.world.ModelParts.Sprite;
import dev.furrow.world.ModelParts.Waypoint;
import dev.furrow.world.ModelParts.Wind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Compares a world with the {@link Model}. It asks only about types that the model has met, as
 * asking about another would take the world off the paths for those that do without it.
 */
record ModelComparison(World world, Model model, List<Object> seen) {
  void checkSeen() {
    assertSameList("what systems and observers were given", seen, model.news.expected);
    seen.clear();
    model.news.expected.clear();
  }

  void checkAll() {
    checkSeen();
    assertSameList(
        "storage order", world.query().includeDisabled().stream().toList(), model.order.all());
    Parts.checkInvariants(world);
    model.entities.keySet().forEach(this::check);
    List<Sprite> sprites =
        model.entities.keySet().stream()
            .filter(e -> model.has(e, Sprite.class))
            .map(e -> world.get(e, Sprite.class))
            .toList();
    Set<Sprite> distinct = Collections.newSetFromMap(new IdentityHashMap<>());
    distinct.addAll(sprites);
    assertThat(distinct.size()).as("objects that are not shared").isEqualTo(sprites.size());
    assertThat(world.skippedCommands()).as("skipped commands").isEqualTo(model.commands.skipped);
    assertThat(world.resource(Wind.class)).isEqualTo(model.wind);
  }

  /** Makes only calls that leave the rows of the dead where they are. */
  void check(Entity entity) {
    assertSame(entity, "count", world.count(), (long) model.entities.size());
    assertSame(entity, "alive", world.isAlive(entity), model.isAlive(entity));
    assertSame(
        entity,
        "enabled",
        world.isEnabled(entity),
        model.isAlive(entity) && !model.living(entity).disabled);
    for (Class<?> met : model.typesMet) {
      Class<? extends Component> type = met.asSubclass(Component.class);
      boolean has = model.has(entity, type);
      assertSame(entity, type, world.has(entity, type), has);
      assertSame(entity, type, world.isEnabled(entity, type), has && model.isEnabled(entity, type));
      if (ModelParts.isLink(type)) {
        checkLinks(entity, type.asSubclass(Link.class));
      } else if (has) {
        checkValue(entity, type, model.valueOf(entity, type));
      }
    }
  }

  private void checkValue(Entity entity, Class<? extends Component> type, Object expected) {
    if (type == Waypoint.class) {
      List<Waypoint> list = new ArrayList<>();
      world.multi(entity, Waypoint.class).forEach(list::add);
      assertSame(entity, type, list, expected);
    } else if (type == SpawnedAs.class) {
      assertSame(
          entity,
          type,
          world.get(entity, SpawnedAs.class).prefab().name(),
          ((List<?>) expected).getLast());
    } else {
      assertSame(entity, type, world.get(entity, type), expected);
    }
  }

  private void checkLinks(Entity entity, Class<? extends Link> type) {
    Links<?> links = world.links(type);
    List<Edge> from = new ArrayList<>();
    List<Edge> to = new ArrayList<>();
    links.targets(entity).forEach(target -> from.add(new Edge(entity, type, target)));
    links.sources(entity).forEach(source -> to.add(new Edge(source, type, entity)));
    assertSame(entity, "links from it", from, model.links.from(entity, type));
    assertSame(entity, "links to it", to, model.links.to(entity, type));
    from.forEach(edge ->
        assertSame(entity, edge, links.get(entity, edge.target()), model.links.valueOf(edge)));
  }

  /** AssertJ is too slow to call for every value. */
  private static void assertSame(Entity entity, Object what, Object actual, Object expected) {
    if (!actual.equals(expected)) {
      assertThat(actual).as("entity %s: %s", entity, what).isEqualTo(expected);
    }
  }

  /** Shows only the first few from where the lists part. */
  private static void assertSameList(String what, List<?> actual, List<?> expected) {
    int at = Arrays.mismatch(actual.toArray(), expected.toArray());
    if (at >= 0) {
      assertThat(actual.stream().skip(at).limit(5).toArray())
          .as("%s, from index %d", what, at)
          .isEqualTo(expected.stream().skip(at).limit(5).toArray());
    }
  }
}
