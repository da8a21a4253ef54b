package dev.furrow.inspector;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Name;
import dev.furrow.World;
import dev.furrow.inspector.Village.Asleep;
import dev.furrow.inspector.Village.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EntitiesTest {
  private record PositionHint() implements Component {}

  private record Known(Entity entity, String name, List<String> types) {
    boolean matches(String word, Set<String> allTypes) {
      String bare = word.replaceFirst("^-", "").toLowerCase(Locale.ROOT);
      boolean isExact = allTypes.contains(bare);
      boolean hasType =
          types.stream().anyMatch(type -> isExact ? type.equals(bare) : type.contains(bare));
      return word.startsWith("-")
          ? !hasType
          : hasType
              || name.toLowerCase(Locale.ROOT).contains(bare)
              || entity.toString().equals(word)
              || entity.toString().startsWith(word + "v");
    }
  }

  @Property(tries = 15, seed = "1")
  void pagesOfASearchAreWhatAPlainFilterFinds(@ForAll long seed) {
    Random random = new Random(seed);
    try (World world = World.create()) {
      List<Known> all = populate(world, random);
      Set<String> types = all.stream().flatMap(each -> each.types.stream()).collect(toSet());
      Client client = Client.of(world);
      String some = all.get(random.nextInt(all.size())).entity.toString();
      List<String> words =
          List.of(
              "POSITION",
              "posi",
              "-Position",
              "asleep",
              "-asl",
              "ÉMILE",
              "wolf",
              "7",
              "none",
              "1v2",
              some);
      for (int search = 0; search < 8; search++) {
        List<String> chosen =
            random.ints(random.nextInt(3), 0, words.size()).mapToObj(words::get).toList();
        String q = String.join("  ", chosen);
        List<String> found = new ArrayList<>();
        long total = client.get("entities", "q", q, "limit", 0).get("total").asLong();
        for (int offset = 0; offset < total; offset += 199) {
          found.addAll(client.handles("q", q, "offset", offset, "limit", 199));
        }

        assertThat(found.stream().sorted())
            .as(q)
            .hasSize((int) total)
            .isEqualTo(
                all.stream()
                    .filter(each -> chosen.stream().allMatch(word -> each.matches(word, types)))
                    .map(each -> each.entity.toString())
                    .sorted()
                    .toList());
      }
    }
  }

  @Test
  void aRowHasItsValuesUnderTheirFieldsAndItsOtherTypes() {
    try (World world = World.create()) {
      new Village(world);

      JsonNode page = Client.of(world).get("entities", "q", "trade baker");

      assertThat(page.get("columns").toString())
          .isEqualTo(
              "[{'type':'Trade','field':''},{'type':'Position','field':'x'},{'type':'Position','field':'y'}]"
                  .replace('\'', '"'));
      assertThat(page.get("rows").toString())
          .isEqualTo(
              "[{'handle':'1v1','name':'Baker','disabled':true,'marks':['Asleep'],'cells':['BAKER','-3.0','4.5']}]"
                  .replace('\'', '"'));
    }
  }

  @Test
  void theColumnsThatMostRowsHaveComeFirst() {
    try (World crowded = World.create()) {
      new Village(crowded);
      Village.crowd(crowded, 40);

      assertThat(Client.of(crowded).get("entities").get("columns").findValuesAsString("type"))
          .startsWith("Position", "Position", "Velocity", "Velocity", "Home");
    }
  }

  @Test
  void findsTagsAndLogics() {
    try (World world = World.create()) {
      new Village(world);
      Client client = Client.of(world);

      assertThat(client.handles("q", "mood.tired")).containsExactly("0v1");
      assertThat(client.handles("q", "Beg walk")).containsExactly("0v1");
    }
  }

  /** The last few that are destroyed still have their rows. */
  private static List<Known> populate(World world, Random random) {
    List<Known> all = new ArrayList<>();
    for (int left = 40 + random.nextInt(random.nextBoolean() ? 50 : 3000); left > 0; left--) {
      String name = List.of("", "", "Wolf " + left, "émile", "position").get(random.nextInt(5));
      List<Component> parts = new ArrayList<>();
      List.<Component>of(new Position(0, 0), new Asleep(), new PositionHint()).stream()
          .filter(_ -> random.nextInt(4) > 0)
          .forEach(parts::add);
      if (!name.isEmpty()) {
        parts.add(new Name(name));
      }
      List<String> types =
          parts.stream()
              .map(part -> part.getClass().getSimpleName().toLowerCase(Locale.ROOT))
              .toList();
      all.add(new Known(world.spawn(parts.toArray(Bundle[]::new)), name, types));
      if (random.nextInt(10) == 0) {
        world.destroy(all.remove(random.nextInt(all.size())).entity);
      }
    }
    for (int i = 0; i < 10; i++) {
      world.destroy(all.remove(random.nextInt(all.size())).entity);
    }
    return all;
  }
}
