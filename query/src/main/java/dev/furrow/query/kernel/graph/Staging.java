package dev.furrow.query.kernel.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/**
 * The pass that cuts a loop into stages: where work must go lane by lane, and where it is so long
 * that the JIT would box its vectors. Values go from one stage to a later one through scratch
 * columns. Only the last stages write to components, so none sees another's result as its input.
 */
public final class Staging {
  /** One loop, which is scalar if it goes lane by lane. */
  public record Stage(Program program, boolean laneByLane) {}

  private final int storesAStage;

  private final Graph graph = new Graph();
  private final List<Stage> stages = new ArrayList<>();

  /** The last stage that reads each node. */
  private final Map<Node, Integer> lastUse = new HashMap<>();

  private final Map<Node, Integer> scratchColumn = new HashMap<>();
  private final BitSet columnsInUse = new BitSet();

  private Staging(int firstColumn, int storesAStage) {
    this.storesAStage = storesAStage;
    // The first is ColumnRef.ENTITY.
    columnsInUse.set(0, Math.max(1, firstColumn));
  }

  /** Cuts a program, leaving alone the scratch columns below the given one. */
  public static List<Stage> split(Program program, Lanes lanes, Budget budget, int firstColumn) {
    List<List<Node>> phases = Phases.of(program, lanes);
    if (phases.size() == 1 && budget.holdsWhole(program)) {
      return List.of(new Stage(program, false));
    }
    boolean storesApart = program.stores().size() > budget.storesAStage();
    if (storesApart) {
      // One stage's stores may come before the next's loads.
      program.results().stream()
          .filter(node -> node.op() == Op.COLUMN)
          .distinct()
          .forEach(phases.getLast()::add);
    }
    List<Work> work = Work.cut(phases, program.results(), budget);
    if (storesApart || work.isEmpty() || work.getLast().laneByLane()) {
      work.add(new Work(List.of(), false));
    }
    return new Staging(firstColumn, budget.storesAStage()).stage(program, work);
  }

  private List<Stage> stage(Program program, List<Work> work) {
    for (int stage = 0; stage < work.size(); stage++) {
      for (Node node : work.get(stage).nodes()) {
        for (Node input : Node.inOrder(node.inputs(), Staging::isReference)) {
          lastUse.put(input, stage);
        }
      }
    }
    program.results().forEach(result -> lastUse.put(result, work.size() - 1));
    work.subList(0, work.size() - 1).forEach(this::compute);
    store(program, work.getLast());
    return stages;
  }

  private void compute(Work work) {
    int stage = stages.size();
    Map<Node, Node> local = locals(work);
    SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>();
    for (Node node : work.nodes()) {
      if (requireNonNull(lastUse.get(node)) > stage) {
        int column = columnsInUse.nextClearBit(0);
        columnsInUse.set(column);
        scratchColumn.put(node, column);
        Node value = requireNonNull(local.get(node));
        Node stored = node.type() == Type.MASK ? graph.toInt(value) : value;
        stores.put(ColumnRef.scratch(column, stored.type()), stored);
      }
    }
    // Only now: a wide value stored over a narrow one would reach rows that are still to be read.
    for (var held : List.copyOf(scratchColumn.entrySet())) {
      if (requireNonNull(lastUse.get(held.getKey())) <= stage) {
        columnsInUse.clear(held.getValue());
        scratchColumn.remove(held.getKey());
      }
    }
    stages.add(new Stage(new Program(stores, List.of(graph.mask(false))), work.laneByLane()));
  }

  private void store(Program program, Work work) {
    Map<Node, Node> local = locals(work);
    Program whole = program.map(node -> fetch(node, local));
    SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>();
    for (var store : whole.stores().entrySet()) {
      if (stores.size() == storesAStage) {
        stages.add(new Stage(new Program(stores, List.of(graph.mask(false))), work.laneByLane()));
        stores = new LinkedHashMap<>();
      }
      stores.put(store.getKey(), store.getValue());
    }
    stages.add(new Stage(new Program(stores, whole.marks()), work.laneByLane()));
  }

  /** Returns what each of a stage's nodes becomes there. */
  private Map<Node, Node> locals(Work work) {
    Map<Node, Node> local = new HashMap<>();
    work.nodes().forEach(node -> local.put(node, rebuild(node, local)));
    return local;
  }

  private Node rebuild(Node node, Map<Node, Node> local) {
    List<Node> inputs = node.inputs().stream().map(input -> fetch(input, local)).toList();
    return graph.node(node.op(), node.type(), inputs, node.detail());
  }

  /** Returns how a stage gets a value. No column can hold a reference, so that is made again. */
  private Node fetch(Node node, Map<Node, Node> local) {
    Node known = local.get(node);
    Integer column = scratchColumn.get(node);
    if (known == null && column != null) {
      Node stored = graph.column(ColumnRef.scratch(column, node.type()));
      known = node.type() == Type.MASK ? graph.compare(Op.LT, graph.constant(0), stored) : stored;
    } else if (known == null) {
      known = rebuild(node, local);
      local.put(node, known);
    }
    return known;
  }

  private static boolean isReference(Node node) {
    return node.type() == Type.REFERENCE;
  }
}
