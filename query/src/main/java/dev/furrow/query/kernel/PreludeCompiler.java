package dev.furrow.query.kernel;

import static java.util.Objects.requireNonNull;

import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.storage.code.HiddenClass;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;

/**
 * Generates a function's {@link Prelude}, in parts that pass values through the uniforms. C1
 * recurses once for each branch in a row, and on a method with many hundreds of reads it crashes
 * the JVM.
 */
final class PreludeCompiler {
  private static final int NODES_A_PART = 64;

  /** The parts, to run in order, and how many values they keep. */
  record Compiled(List<Prelude> parts, int values) {}

  /** Where each value that outlives its part is kept. */
  private final Map<Node, Integer> places = new HashMap<>();

  private PreludeCompiler() {}

  /**
   * @param checks are computed only to see whether they throw
   */
  static Compiled compile(RowFunction function, List<Node> uniforms, List<Node> checks) {
    List<Node> roots = new ArrayList<>(checks);
    roots.addAll(uniforms);
    List<List<Node>> parts =
        Node.inOrder(roots, _ -> true).stream()
            .gather(Gatherers.windowFixed(NODES_A_PART))
            .toList();
    PreludeCompiler compiler = new PreludeCompiler();
    uniforms.forEach(compiler::keep);
    parts.forEach(part -> neededBy(part).forEach(compiler::keep));
    return new Compiled(
        parts.stream().map(part -> compiler.define(function, part)).toList(),
        compiler.places.size());
  }

  private static List<Node> neededBy(List<Node> part) {
    return part.stream()
        .flatMap(node -> node.inputs().stream())
        .filter(input -> !part.contains(input))
        .distinct()
        .toList();
  }

  private void keep(Node node) {
    places.putIfAbsent(node, places.size());
  }

  private Prelude define(RowFunction function, List<Node> part) {
    HiddenClass prelude =
        new HiddenClass(MethodHandles.lookup(), Prelude.class, function.user().name() + " prelude");
    prelude.override("run", code -> emit(code, new ScalarCode(prelude, code), part));
    return (Prelude) HiddenClass.create(prelude.define());
  }

  private void emit(CodeBuilder code, ScalarCode scalars, List<Node> part) {
    for (Node node : neededBy(part)) {
      if (pushPlace(code, node) == TypeKind.REFERENCE) {
        code.aaload();
      } else {
        WordCode.fromWord(code.laload(), node.type().kind());
      }
      scalars.defineUniform(node);
    }
    for (Node node : part) {
      compute(code, scalars, node);
      if (places.containsKey(node)) {
        TypeKind kind = pushPlace(code, node);
        scalars.push(node);
        if (kind == TypeKind.REFERENCE) {
          code.aastore();
        } else {
          WordCode.toWord(code, kind);
          code.lastore();
        }
      }
    }
    code.return_();
  }

  private static void compute(CodeBuilder code, ScalarCode scalars, Node node) {
    if (node.op() == Op.ARGUMENT) {
      int index = (int) node.detail();
      code.aload(code.parameterSlot(index < 0 ? 0 : 1))
          .loadConstant(index < 0 ? ~index : index)
          .aaload();
      scalars.defineUniform(node);
    } else if (node.isConstant()) {
      ScalarCode.pushConstant(code, node);
      scalars.defineUniform(node);
    } else {
      scalars.compute(node);
    }
  }

  /** Pushes an array and an index, and returns the kind of the value. */
  private TypeKind pushPlace(CodeBuilder code, Node node) {
    TypeKind kind = node.type().kind();
    code.aload(code.parameterSlot(kind == TypeKind.REFERENCE ? 3 : 2))
        .loadConstant(requireNonNull(places.get(node)));
    return kind;
  }
}
