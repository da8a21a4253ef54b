package dev.furrow.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.furrow.bench.jmh.AddRemove;
import dev.furrow.bench.jmh.AddRemoveBatch;
import dev.furrow.bench.jmh.AddRemoveBulk;
import dev.furrow.bench.jmh.AppStart;
import dev.furrow.bench.jmh.Broadcast;
import dev.furrow.bench.jmh.Changed;
import dev.furrow.bench.jmh.Churn;
import dev.furrow.bench.jmh.Create;
import dev.furrow.bench.jmh.CreateBulk;
import dev.furrow.bench.jmh.CreateBulkFresh;
import dev.furrow.bench.jmh.CreateFresh;
import dev.furrow.bench.jmh.Destroy;
import dev.furrow.bench.jmh.Events;
import dev.furrow.bench.jmh.Fragmented;
import dev.furrow.bench.jmh.Frame;
import dev.furrow.bench.jmh.Hierarchy;
import dev.furrow.bench.jmh.HierarchyShuffled;
import dev.furrow.bench.jmh.Iterate;
import dev.furrow.bench.jmh.LennardJones;
import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.ManySystems;
import dev.furrow.bench.jmh.Nbody;
import dev.furrow.bench.jmh.Operation;
import dev.furrow.bench.jmh.RandomGet;
import dev.furrow.bench.jmh.Rewind;
import dev.furrow.bench.jmh.RewindSparse;
import dev.furrow.bench.jmh.SaveLoad;
import dev.furrow.bench.jmh.SceneLoad;
import dev.furrow.bench.jmh.Toggle;
import dev.furrow.bench.model.Atoms.Triple;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Hit;
import dev.furrow.bench.model.Stars.Star;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class AgreementTest {
  /** More than one chunk on each side that has chunks. */
  private static final int SIZE = 5_000;

  @ParameterizedTest
  @ValueSource(classes = {Iterate.class, Frame.class})
  void peersAndArraysComputeFurrowsBits(Class<? extends Operation> type) throws Exception {
    assertAgree(type.getConstructor().newInstance(), Workload.ALL_SIDES);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Fragmented.class,
        Churn.class,
        CreateFresh.class,
        CreateBulkFresh.class,
        Destroy.class,
        AddRemove.class,
        AddRemoveBatch.class,
        Toggle.class,
        RandomGet.class,
        Hierarchy.class,
        HierarchyShuffled.class
      })
  void peersComputeFurrowsBits(Class<? extends Operation> type) throws Exception {
    assertAgree(type.getConstructor().newInstance(), Workload.MAIN_SIDES);
  }

  @ParameterizedTest
  @ValueSource(classes = {Create.class, CreateBulk.class, AddRemoveBulk.class})
  void pooledAndPlainPeersComputeFurrowsBits(Class<? extends Operation> type) throws Exception {
    assertAgree(type.getConstructor().newInstance(), Workload.POOLED_SIDES);
  }

  @Test
  void peersComputeFurrowsBitsThroughAHundredSystems() {
    assertThatNoException()
        .isThrownBy(() -> Agreement.check(new ManySystems(), Workload.MAIN_SIDES, 100));
  }

  @Test
  void clustersDifferOnlyByRounding() {
    assertThatNoException()
        .isThrownBy(() -> Agreement.check(new Nbody(), Workload.DOUBLE_SIDES, 601));
  }

  @Test
  void toleranceHidesNoRealDifference() {
    List<Star> stars = List.of(new Star(1, 1, 1, 1, 1, 1, 1));
    Nbody nbody = new Nbody();
    assertThat(nbody.agree(stars, List.of(new Star(1, 1, 1, 1, 1, 1 + 1e-15, 1)))).isTrue();
    assertThat(nbody.agree(stars, List.of(new Star(1, 1, 1, 1, 1, 1 + 1e-9, 1)))).isFalse();
    assertThat(nbody.agree(stars, List.of(new Star(Double.NaN, 1, 1, 1, 1, 1, 1)))).isFalse();
    assertThat(nbody.agree(stars, List.of())).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 2_001})
  void cellListFindsFurrowsForces(int atoms) {
    assertThatNoException()
        .isThrownBy(() -> Agreement.check(new LennardJones(), Workload.DOUBLE_SIDES, atoms));
  }

  @Test
  void forcesThatDifferByMoreThanRoundingDisagree() {
    List<Triple> forces = List.of(new Triple(1, 1, 1));
    assertThat(new LennardJones().agree(forces, List.of(new Triple(1, 1, 1 + 1e-6)))).isFalse();
  }

  @Test
  void twoThreadsComputeTheBitsOfOne() {
    assertAgree(new Frame(), List.of(Library.FURROW, Library.FURROW_2_THREADS));
  }

  @Test
  void watchingKeepsTheMirrorThatAFullScanKeeps() {
    assertAgree(new Changed(), Workload.CHANGED_SIDES);
  }

  @ParameterizedTest
  @EnumSource(names = {"FURROW", "ARRAY_DEQUE"})
  void eachEventIsReadOnce(Library side) {
    double sum = IntStream.range(0, SIZE).mapToDouble(i -> Hit.numbered(i).sum()).sum();
    assertThat(new Events().results(side, SIZE)).containsOnly(sum);
  }

  @Test
  void resultsShowEachHalfOfAnOperation() {
    List<Object> destroy = new Destroy().results(Library.ARTEMIS, SIZE);
    assertThat(destroy)
        .extracting(result -> ((Digest) result).count())
        .startsWith((long) SIZE, 0L, (long) SIZE, 0L);

    Object plain = destroy.getFirst();
    List<Object> all = new AddRemove().results(Library.ARTEMIS, SIZE);
    List<Object> half = new AddRemoveBatch().results(Library.ARTEMIS, SIZE);
    assertThat(List.of(plain, all.get(0), half.get(0))).doesNotHaveDuplicates();
    assertThat(List.of(all.get(1), half.get(1))).containsOnly(plain);
    assertThat(new AddRemoveBulk().results(Library.FURROW, SIZE)).isEqualTo(all);
    assertThat(new Toggle().results(Library.FURROW, SIZE)).startsWith(plain, all.get(0));
  }

  @Test
  void appsAndSnapshotsComputeWhatTheirRivalsDo() {
    assertAgree(new AppStart(), Workload.BY_HAND_SIDES);
    assertAgree(new SceneLoad(), Workload.BY_HAND_SIDES);
    assertAgree(new Broadcast(), Workload.LOGIC_SIDES);
    assertAgree(new Rewind(), List.of(Library.FURROW, Library.SEGMENT_COPY));
    assertAgree(new RewindSparse(), List.of(Library.FURROW, Library.SEGMENT_COPY));
    assertAgree(new SaveLoad(), List.of(Library.FURROW, Library.KRYO));
  }

  private static void assertAgree(Operation operation, List<Library> sides) {
    assertThatNoException().isThrownBy(() -> Agreement.check(operation, sides, SIZE));
  }
}
