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
 * The pass that cuts a long loop into short ones, because the JIT boxes vectors in a long method.
 * Values go from one stage to a later one through scratch columns. The last stages alone write to
 * components, and they read only scratch, so no stage sees another's result in place of an input.
 */
public final class Staging {
  /** The most nodes and stores that stay in one loop. */
  private static final int WHOLE = 128;

  private static final int OPERATIONS_A_STAGE = 48;
  private static final int STORES_A_STAGE = 24;

  private final Graph graph;
  private final List<Program> stages = new ArrayList<>();

  /** The last stage that reads each node. */
  private final Map<Node, Integer> lastUse = new HashMap<>();

  private final Map<Node, Integer> scratchColumn = new HashMap<>();
  private final BitSet columnsInUse = new BitSet();

  private Staging(Graph graph) {
    this.graph = graph;
    columnsInUse.set(0); // ColumnRef.ENTITY
  }

  public static List<Program> split(Graph graph, Program program) {
    if (program.nodes().size() + program.stores().size() <= WHOLE) {
      return List.of(program);
    }
    Staging staging = new Staging(graph);
    staging.compute(program);
    staging.store(program);
    return staging.stages;
  }

  private void compute(Program program) {
    program.results().forEach(result -> lastUse.put(result, Integer.MAX_VALUE));
    List<Node> work =
        program.nodes().stream()
            .filter(node -> !node.inputs().isEmpty() || lastUse.containsKey(node))
            .toList();
    for (int i = 0; i < work.size(); i++) {
      for (Node input : work.get(i).inputs()) {
        lastUse.merge(input, i / OPERATIONS_A_STAGE, Math::max);
      }
    }
    for (int from = 0; from < work.size(); from += OPERATIONS_A_STAGE) {
      computeStage(work.subList(from, Math.min(from + OPERATIONS_A_STAGE, work.size())));
    }
  }

  private void computeStage(List<Node> work) {
    int stage = stages.size();
    Map<Node, Node> local = new HashMap<>();
    for (Node node : work) {
      List<Node> inputs =
          node.inputs().stream()
              .map(in -> local.containsKey(in) ? local.get(in) : reload(in))
              .toList();
      local.put(node, graph.node(node.op(), node.type(), inputs, node.detail()));
    }
    SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>();
    for (Node node : work) {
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
    stages.add(new Program(stores, List.of(graph.mask(false))));
  }

  private void store(Program program) {
    SequencedMap<ColumnRef, Node> stores = new LinkedHashMap<>();
    for (var store : program.stores().entrySet()) {
      if (stores.size() == STORES_A_STAGE) {
        stages.add(new Program(stores, List.of(graph.mask(false))));
        stores = new LinkedHashMap<>();
      }
      stores.put(store.getKey(), reload(store.getValue()));
    }
    stages.add(new Program(stores, program.marks().stream().map(this::reload).toList()));
  }

  /** Returns how a stage gets a value that it does not compute. */
  private Node reload(Node node) {
    Integer column = scratchColumn.get(node);
    if (column == null) {
      return node;
    }
    Node stored = graph.column(ColumnRef.scratch(column, node.type()));
    return node.type() == Type.MASK ? graph.isNonZero(stored) : stored;
  }
}
