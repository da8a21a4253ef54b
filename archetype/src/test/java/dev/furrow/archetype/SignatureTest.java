package dev.furrow.archetype;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SignatureTest {
  @Provide
  Arbitrary<Set<Integer>> ids() {
    return Arbitraries.of(0, 1, 31, 32, 62, 63, 64, 65, 127, 128, 255, 256, 999).set().ofMaxSize(5);
  }

  @Property(seed = "1")
  void behavesAsASetOfIds(@ForAll("ids") Set<Integer> a, @ForAll("ids") Set<Integer> b) {
    Set<Integer> union = new HashSet<>(a);
    union.addAll(b);
    Set<Integer> difference = new HashSet<>(a);
    difference.removeAll(b);

    assertThat(of(a).plus(of(b))).isEqualTo(of(union)).hasSameHashCodeAs(of(union));
    assertThat(of(a).minus(of(b))).isEqualTo(of(difference)).hasSameHashCodeAs(of(difference));
    assertThat(of(a).containsAll(of(b))).isEqualTo(a.containsAll(b));
    assertThat(of(a).intersects(of(b))).isEqualTo(!Collections.disjoint(a, b));
    assertThat(of(a).equals(of(b))).isEqualTo(a.equals(b));
    assertThat(of(a).ids()).containsExactlyInAnyOrderElementsOf(a);
  }

  private static Signature of(Set<Integer> ids) {
    return Signature.of(ids.stream().mapToInt(id -> id).toArray());
  }
}
