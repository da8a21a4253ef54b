package dev.furrow.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Component;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchetypeGraphTest {
  record Tag() implements Component {}

  private final ArchetypeGraph graph = new ArchetypeGraph();

  @Test
  void everyRouteToOneSetOfTypesEndsAtOneArchetype() {
    TypeSet a = define("a");
    TypeSet b = define("b");
    Archetype onlyA = graph.plus(graph.root(), a);
    Archetype both = graph.plus(onlyA, b);

    assertThat(graph.plus(graph.plus(graph.root(), b), a)).isSameAs(both);
    assertThat(graph.plus(both, a)).isSameAs(both);
    assertThat(graph.minus(both, b)).isSameAs(onlyA);
    assertThat(graph.minus(onlyA, b)).isSameAs(onlyA);
    assertThat(graph.minus(onlyA, a)).isSameAs(graph.root());
  }

  @Test
  void archetypesSortByTypeNamesAndNotByTheOrderMet() {
    TypeSet z = define("z");
    TypeSet a = define("a");
    Archetype onlyZ = graph.plus(graph.root(), z);
    Archetype both = graph.plus(onlyZ, a);
    Archetype onlyA = graph.minus(both, z);

    assertThat(Stream.of(onlyZ, both, onlyA, graph.root()).sorted())
        .containsExactly(graph.root(), onlyA, both, onlyZ);
  }

  @Test
  void signaturesWithEqualHashesStayApart() {
    for (int i = 0; i < 128; i++) {
      define("type" + i);
    }
    Signature[] pair = collision();
    Archetype first = graph.plus(graph.root(), graph.defineSet(pair[0]));
    Archetype second = graph.plus(graph.root(), graph.defineSet(pair[1]));

    assertThat(pair[0]).hasSameHashCodeAs(pair[1]).isNotEqualTo(pair[1]);
    assertThat(first.signature()).isEqualTo(pair[0]);
    assertThat(second.signature()).isEqualTo(pair[1]);
  }

  private static Signature[] collision() {
    Map<Integer, Signature> seen = new HashMap<>();
    for (int n = 0; ; n++) {
      Signature next = Signature.of(n % 32, 32 + n / 32 % 32, 64 + n / 1024 % 32, 96 + n / 32768);
      Signature earlier = seen.put(next.hashCode(), next);
      if (earlier != null) {
        return new Signature[] {earlier, next};
      }
    }
  }

  private TypeSet define(String name) {
    return graph.defineSet(Signature.of(graph.defineType(name, Layout.of(Tag.class)).id()));
  }
}
