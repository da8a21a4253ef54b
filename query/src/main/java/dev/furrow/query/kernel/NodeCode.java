package dev.furrow.query.kernel;

import dev.furrow.archetype.Field;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.storage.code.BlockCode;
import java.util.List;
import java.util.function.Consumer;

/** A back end: emits nodes, each into a local of its own, for one row or for a vector of rows. */
interface NodeCode {
  /** Returns how many rows one pass through the loop covers. */
  int lanes();

  /** Pops a scalar, as the value of a node that is the same for every row. */
  void defineUniform(Node node);

  /** Pops a {@code long} that has a bit for each lane, as the value of a mask. */
  void defineMask(Node node);

  void load(Node node, BlockCode block, Field field, int row);

  /** Emits a loop's nodes, each after its inputs, through {@code emitOne} or by itself. */
  default void emitAll(List<Node> nodes, List<Node> results, Consumer<Node> emitOne) {
    nodes.forEach(emitOne);
  }

  /** Emits a node whose inputs have been emitted. */
  void compute(Node node);

  void store(Node node, BlockCode block, Field field, int row);

  /** Pushes a {@code long} that has a bit for each lane of a mask. */
  void pushBits(Node mask);
}
