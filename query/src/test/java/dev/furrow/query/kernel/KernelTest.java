package dev.furrow.query.kernel;

import static dev.furrow.Systems.each;
import static dev.furrow.spi.Internals.INTERNALS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Fn;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.RecordType;
import dev.furrow.query.Binder;
import dev.furrow.query.bytecode.Output;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.UserFunction;
import dev.furrow.query.kernel.Functions.F;
import dev.furrow.query.kernel.Functions.Settings;
import dev.furrow.storage.RowBits;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Table;
import dev.furrow.storage.TableChunk;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every kind of loop to the bits, and the exceptions, of the user's own method. */
class KernelTest {
  private static final Tick TICK = Tick.of(0.1, 3);

  /** Fills one chunk, and leaves the second with less than a whole vector at its end. */
  private static final List<List<Component>> ROWS = AwkwardRows.make(1024 + 37);

  static Stream<Named<SystemSpec>> vector() {
    return named(Functions.vector());
  }

  /** Warming each loop takes a while, so only every third. */
  static Stream<Named<SystemSpec>> someVector() {
    List<SystemSpec> all = Functions.vector();
    return named(all.stream().filter(system -> all.indexOf(system) % 3 == 0).toList());
  }

  static Stream<Named<SystemSpec>> laneByLane() {
    return named(Functions.laneByLane());
  }

  static Stream<Named<SystemSpec>> called() {
    return named(Functions.called());
  }

  @ParameterizedTest
  @MethodSource("vector")
  void scalarAndVectorLoopsMatchTheMethod(SystemSpec system) throws Throwable {
    Kernel kernel = compile(system);
    assertThat(kernel.vectorObstacle()).isNull();
    assertMatches(kernel, system, false);
    assertMatches(kernel, system, true);
  }

  /** Until the JIT has compiled a vector loop, it runs as Java and not as SIMD instructions. */
  @ParameterizedTest
  @MethodSource("vector")
  @Tag("slow")
  void compiledVectorLoopAllocatesNothingAndMatchesTheMethod(SystemSpec system) throws Throwable {
    assumeTrue(Jvm.vectorBits() >= 256, "The JIT boxes some vectors of two lanes.");
    Kernel kernel = compile(system);
    LiftedLoops loops = kernel.lifted.getFirst().loops(false, false);
    assertNoStageFallsBack(loops);
    assertMatches(kernel, system, true);
  }

  @ParameterizedTest
  @MethodSource({"vector", "laneByLane", "called"})
  void maskedLoopWritesOnlyChosenRowsAndMarksJustThoseThatChange(SystemSpec system)
      throws Throwable {
    assertMatchesUnderMask(compile(system), system, false);
    assertMatchesUnderMask(compile(system), system, true);
  }

  @ParameterizedTest
  @MethodSource("someVector")
  @Tag("slow")
  void compiledMaskedLoopAllocatesNothing(SystemSpec system) throws Throwable {
    assumeTrue(Jvm.vectorBits() >= 256, "The JIT boxes some vectors of two lanes.");
    Kernel kernel = compile(system);
    LiftedLoops loops = kernel.lifted.getFirst().loops(true, true);
    assertNoStageFallsBack(loops);
    assertMatchesUnderMask(kernel, system, true);
  }

  @ParameterizedTest
  @MethodSource("laneByLane")
  void loopWithWorkThatGoesLaneByLaneMatchesTheMethod(SystemSpec system) throws Throwable {
    Kernel kernel = compile(system);
    assertThat(kernel.vectorObstacle()).isNull();
    assertThat(kernel.laneByLane()).isNotEmpty();
    assertMatches(kernel, system, false);
    assertMatches(kernel, system, true);
  }

  @ParameterizedTest
  @MethodSource("called")
  void functionThatDoesNotLiftIsCalled(SystemSpec system) throws Throwable {
    Kernel kernel = compile(system);
    assertThat(kernel.lifted).isEmpty();
    assertThat(kernel.sideEffect()).isNull();
    assertMatches(kernel, system, true);
  }

  @ParameterizedTest
  @MethodSource("someVector")
  void stagesThatAreCutFinerMatchTheMethod(SystemSpec system) throws Throwable {
    Kernel kernel = compile(system);
    LiftedLoops loops = kernel.lifted.getFirst().loops(false, false);
    int[] tried = {0};
    loops.publish(loops.compileVector(_ -> tried[0]++ % 7 > 1));
    assertMatches(kernel, system, true);
  }

  @Test
  void longFunctionIsCutIntoStages() {
    assertThat(
            compile(each(Functions::longKernel)).lifted.getFirst().loops(false, false).fastest(0))
        .hasSizeGreaterThan(4);
  }

  @Test
  void branchesInARowGrowTheLoopInProportion() {
    int stages =
        compile(each(Functions::manyBranches))
            .lifted
            .getFirst()
            .loops(false, false)
            .fastest(0)
            .length;
    assertThat(stages).isBetween(10, 80);
  }

  @Test
  void loopThatMostRowsOutlastIsUnrolledFurtherUnlessThatDoesNotHelp() {
    Depth depth = new Depth(compile(each(Functions::collatz)));
    List<Integer> levels = new ArrayList<>();
    for (int escaped : new int[] {100, 9_000, 100, 9_000, 9_000, 9_000, 9_000}) {
      depth.count(10_000, escaped);
      levels.add(depth.next());
    }
    assertThat(levels).containsExactly(0, 1, 1, 2, 3, 0, 0);
  }

  @Test
  void obstacleNamesTheCallAndItsLine() {
    assertThat(compile(each((F f) -> new F(new StringBuilder().length(), 0, 0))).vectorObstacle())
        .matches("it calls new StringBuilder \\(KernelTest\\.java:\\d+\\)");
    assertThat(compile(each(Functions::collatz)).unbounded())
        .matches(".*loop with no constant bound \\(Functions\\.java:\\d+\\)");
  }

  @Test
  void mutableFieldsAreReadAgainOnEachRun() throws Throwable {
    Settings settings = new Settings();
    SystemSpec system = each(settings::apply);
    Kernel kernel = compile(system);
    assertMatches(kernel, system, true);
    settings.gain = -7;
    settings.on = false;
    settings.weights[1] = 11;
    assertMatches(kernel, system, true);
  }

  @Test
  void sharedReadThatWouldThrowMattersOnlyToRowsThatReachIt() throws Throwable {
    float[] tooShort = {1};
    Settings[] absent = {null};
    for (SystemSpec system :
        List.of(
            each((F f) -> new F(f.a() == 3 ? tooShort[1] : tooShort[0], 0, 0)),
            each((F f) -> new F(f.a() == 3 ? absent[0].gain : 2, 0, 0)))) {
      Kernel kernel = compile(system);
      assertThat(kernel.vectorObstacle()).isNull();
      assertMatches(kernel, system, true);
    }
  }

  @Test
  void guardedSharedReadKeepsTheLoop() throws Throwable {
    float[] tooShort = {1};
    Settings[] absent = {null};
    for (SystemSpec system :
        List.of(
            each((F f) ->
                new F(
                    (absent[0] != null && f.a() > 0 ? absent[0].wind : Functions.Vec.UP).y(),
                    0,
                    0)),
            each((F f) -> new F(tooShort.length > 1 ? tooShort[1] : f.b(), 0, 0)),
            each((F f) -> new F(absent[0] != null ? absent[0].scaled(f.a()) : f.b(), 0, 0)))) {
      Kernel kernel = compile(system);
      assertMatches(kernel, system, true);
      KernelRun run = bind(kernel, INTERNALS.definitionOf(system).function(), new Storage(0), true);
      assertThat(run.whyScalar()).isNull();
    }
  }

  @Test
  void classInitialiserThatNoRowReachesCannotFailTheRun() throws Throwable {
    SystemSpec system = each((F f) -> new F(f.a() == 12_345 ? Broken.value : f.b(), 0, 0));
    assertMatches(compile(system), system, true);
  }

  private static void assertNoStageFallsBack(LiftedLoops loops) {
    List<Loop> scalarTwins = new ArrayList<>(List.of(loops.scalar()));
    scalarTwins.removeAll(List.of(loops.fastest(0)));
    assertThat(loops.compileVector(loops::warms)).doesNotContainAnyElementsOf(scalarTwins);
  }

  private static final class Broken {
    static float value = refuse();

    private static float refuse() {
      throw new AssertionError("Not to be used.");
    }
  }

  private static Stream<Named<SystemSpec>> named(List<SystemSpec> systems) {
    return systems.stream()
        .map(system -> Named.of(Binder.nameOf(INTERNALS.definitionOf(system)), system));
  }

  private static Kernel compile(SystemSpec system) {
    Fn function = INTERNALS.definitionOf(system).function();
    UserFunction user = UserFunction.of(function);
    return new Kernel(
        RowFunction.of(user, Parameter.of(user, INTERNALS.definitionOf(system)), Output.COMPONENTS),
        Arrays.stream(user.captured(function)).<Class<?>>map(Object::getClass).toList());
  }

  /** Checks the first failure among all the rows, and then the values of those that do not fail. */
  private static void assertMatches(Kernel kernel, SystemSpec system, boolean simd)
      throws Throwable {
    Fn function = INTERNALS.definitionOf(system).function();
    Storage storage = new Storage(Long.MAX_VALUE);
    Map<Entity, Map<Class<?>, Object>> expected = new LinkedHashMap<>();
    Map<Entity, Throwable> failures = new LinkedHashMap<>();
    List<Entity> entities = spawnRows(storage);
    for (int row = 0; row < ROWS.size(); row++) {
      try {
        expected.put(entities.get(row), call(kernel, function, entities.get(row), ROWS.get(row)));
      } catch (InvocationTargetException e) {
        failures.put(entities.get(row), e.getCause());
      } catch (NullPointerException nullResult) {
        failures.put(entities.get(row), nullResult);
      }
    }
    assertThat(expected).hasSizeGreaterThan(100);

    if (!failures.isEmpty()) {
      var first = failures.entrySet().iterator().next();
      Storage failing = new Storage(Long.MAX_VALUE);
      spawnRows(failing);
      Workspace work = new Workspace();
      assertThat(catchThrowable(() -> run(kernel, function, failing, simd, work)))
          .hasSameClassAs(first.getValue());
      assertThat(work.takeFailedRow()).isEqualTo(entities.indexOf(first.getKey()));
      failures.keySet().forEach(storage.calls()::destroy);
      storage.settle();
    }
    run(kernel, function, storage, simd, new Workspace());
    expected.forEach((entity, values) ->
        values.forEach((type, value) ->
            assertThat(storage.catalog().store(type).get(entity))
                .as("from %s", ROWS.get((int) entity.bits()))
                .isEqualTo(value)));
    storage.close();
  }

  /** Chooses two rows in three of the first chunk, but none that fails. */
  private static void assertMatchesUnderMask(Kernel kernel, SystemSpec system, boolean simd)
      throws Throwable {
    Fn function = INTERNALS.definitionOf(system).function();
    Storage storage = new Storage(Long.MAX_VALUE);
    List<Entity> entities = spawnRows(storage);
    Workspace work = new Workspace();
    work.reserveMarks(kernel.function().writes().size());
    Map<Integer, Map<Class<?>, Object>> chosen = new HashMap<>();
    for (int row = 0; row < TableChunk.MAX_ROWS; row++) {
      int at = row;
      if (row % 3 != 0
          && catchThrowable(
                  () -> chosen.put(at, call(kernel, function, entities.get(at), ROWS.get(at))))
              == null) {
        work.rows[row / 64] |= 1L << row;
      }
    }
    TableChunk chunk = storage.tables().get(0).chunk(0);
    bind(kernel, function, storage, simd).run(chunk, 0, chunk.count(), chosen.size(), true, work);
    for (int row = 0; row < TableChunk.MAX_ROWS; row++) {
      for (Component before : ROWS.get(row)) {
        Object after = chosen.containsKey(row) ? chosen.get(row).get(before.getClass()) : before;
        assertThat(storage.catalog().store(before.getClass()).get(entities.get(row)))
            .isEqualTo(after);
        int written = kernel.function().writes().indexOf(Layout.of(before.getClass()));
        if (written >= 0) {
          boolean marked = (work.marks[(1 + written) * RowBits.WORDS + row / 64] & 1L << row) != 0;
          assertThat(marked).as("%s to %s", before, after).isEqualTo(!before.equals(after));
        }
      }
    }
    storage.close();
  }

  private static List<Entity> spawnRows(Storage storage) {
    return ROWS.stream().map(row -> storage.calls().spawn(row.toArray(Component[]::new))).toList();
  }

  /** Returns a row's components after a plain call to the function. */
  private static Map<Class<?>, Object> call(
      Kernel kernel, Fn function, Entity entity, List<Component> row) throws Throwable {
    Map<Class<?>, Object> values = new HashMap<>();
    row.forEach(value -> values.put(value.getClass(), value));
    List<Object> arguments = new ArrayList<>();
    for (Class<?> type : kernel.function().user().parameters()) {
      arguments.add(type == Tick.class ? TICK : type == Entity.class ? entity : values.get(type));
    }
    Method apply = function.getClass().getInterfaces()[0].getDeclaredMethods()[0];
    Object result = apply.invoke(function, arguments.toArray());
    if (result instanceof Component) {
      values.put(result.getClass(), result);
    } else {
      for (RecordType.Member member : RecordType.of(result.getClass()).members()) {
        values.put(member.type(), member.getter().invoke(result));
      }
    }
    return values;
  }

  private static KernelRun bind(Kernel kernel, Fn function, Storage storage, boolean simd) {
    SlotBlocks stores = new SlotBlocks(kernel.function().slots(), storage.catalog(), 1);
    Object[] captured = kernel.function().user().captured(function);
    Object[] arguments =
        kernel.function().user().parameters().stream()
            .map(t -> t == Tick.class ? TICK : null)
            .toArray();
    KernelRun run = new KernelRun(kernel, function, captured, stores, _ -> arguments, simd);
    run.prepare(arguments);
    return run;
  }

  private static void run(Kernel kernel, Fn function, Storage storage, boolean simd, Workspace work)
      throws Exception {
    KernelRun run = bind(kernel, function, storage, simd);
    Table table = storage.tables().get(0);
    for (int i = 0; i < table.chunkCount(); i++) {
      TableChunk chunk = table.chunk(i);
      run.run(chunk, 0, chunk.count(), chunk.count(), false, work);
    }
  }
}
