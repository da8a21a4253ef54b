package dev.furrow.query.kernel.graph;

import static dev.furrow.query.kernel.graph.Type.DOUBLE;
import static dev.furrow.query.kernel.graph.Type.FLOAT;
import static dev.furrow.query.kernel.graph.Type.INT;
import static dev.furrow.query.kernel.graph.Type.LONG;
import static dev.furrow.query.kernel.graph.Type.MASK;

import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes nodes, each expression once. It rewrites only where every input gives the same bits, so it
 * never reassociates.
 */
public final class Graph {
  private record Key(Op op, Type type, List<Node> inputs, Object detail) {}

  private final Map<Key, Node> nodes = new HashMap<>();
  private String source = "";

  public int size() {
    return nodes.size();
  }

  /** Sets the line that later nodes come from. */
  public void at(String source) {
    this.source = source;
  }

  public String source() {
    return source;
  }

  /** Makes a node just as given. */
  public Node node(Op op, Type type, List<Node> inputs, Object detail) {
    return nodes.computeIfAbsent(
        new Key(op, type, inputs, detail), _ -> new Node(op, type, inputs, detail, source));
  }

  public Node constant(Number value) {
    Type type =
        switch (value) {
          case Long _ -> LONG;
          case Float _ -> FLOAT;
          case Double _ -> DOUBLE;
          default -> INT;
        };
    return node(Op.CONSTANT, type, List.of(), value);
  }

  public Node integral(Type type, long value) {
    return type == LONG ? constant(value) : constant((int) value);
  }

  public Node mask(boolean value) {
    return node(Op.CONSTANT, MASK, List.of(), value);
  }

  public Node column(ColumnRef column) {
    return node(Op.COLUMN, column.type(), List.of(), column);
  }

  public Node call(Node condition, Callee callee, List<Node> arguments) {
    Type type = Type.of(TypeKind.from(callee.handle().type().returnType()));
    if (isTrue(condition)) {
      return node(Op.CALL, type, arguments, callee);
    }
    return node(
        Op.CALL_IF, type, Stream.concat(Stream.of(condition), arguments.stream()).toList(), callee);
  }

  /** Makes an operation whose result has the type of its inputs. */
  public Node math(Op op, Node... inputs) {
    Type type = inputs[0].type();
    Node last = inputs[inputs.length - 1];
    if (inputs.length <= 2 && inputs[0].isConstant() && last.isConstant()) {
      Number folded = Folding.fold(op, (Number) inputs[0].detail(), (Number) last.detail());
      if (folded != null) {
        return constant(folded);
      }
    }
    if ((op == Op.FLOOR || op == Op.RINT || op == Op.NEG || op == Op.ABS) && isWidenedFloat(last)) {
      // These are exact, so floats can keep their lanes.
      return convert(math(op, last.input(0)), DOUBLE);
    }
    return operation(op, type, inputs);
  }

  public Node reinterpret(Node value, Type to) {
    return value.isConstant()
        ? constant(Folding.reinterpret((Number) value.detail()))
        : operation(Op.BITS, to, value);
  }

  public Node convert(Node value, Type to) {
    if (value.type() == to) {
      return value;
    }
    if (value.isConstant()) {
      return constant(Folding.convert((Number) value.detail(), to));
    }
    if (to == FLOAT && value.op() == Op.SQRT && isWidenedFloat(value.input(0))) {
      // A double has over twice a float's digits, so rounding a square root twice changes nothing.
      return math(Op.SQRT, value.input(0).input(0));
    }
    if (isWidenedFloat(value)) {
      return convert(value.input(0), to);
    }
    return operation(Op.CONVERT, to, value);
  }

  /** Makes an {@code EQ}, {@code LT} or {@code LE}. */
  public Node compare(Op op, Node a, Node b) {
    if (a.detail() instanceof Number x
        && b.detail() instanceof Number y
        && a.isConstant()
        && b.isConstant()) {
      boolean exact = a.type().isIntegral();
      boolean equal = exact ? x.longValue() == y.longValue() : x.doubleValue() == y.doubleValue();
      boolean less = exact ? x.longValue() < y.longValue() : x.doubleValue() < y.doubleValue();
      return mask(op == Op.EQ ? equal : op == Op.LT ? less : less || equal);
    }
    if (a.type() == INT && isChoiceOfConstants(a) && b.isConstant()) {
      // Turns a boolean that was kept as an int back into its mask.
      return select(a.input(0), compare(op, a.input(1), b), compare(op, a.input(2), b));
    }
    if (isWidenedFloat(a) || isWidenedFloat(b)) {
      // Java widens a float to compare it with 0.5, and that would halve the lanes.
      Node x = asFloat(a);
      Node y = asFloat(b);
      if (x != null && y != null) {
        return compare(op, x, y);
      }
    }
    return operation(op, MASK, a, b);
  }

  public Node not(Node mask) {
    if (mask.isConstant()) {
      return mask(!isTrue(mask));
    }
    return mask.op() == Op.NOT ? mask.input(0) : operation(Op.NOT, MASK, mask);
  }

  public Node and(Node a, Node b) {
    return logic(Op.AND, false, a, b);
  }

  public Node or(Node a, Node b) {
    return logic(Op.OR, true, a, b);
  }

  public Node select(Node mask, Node ifSet, Node ifClear) {
    if (mask.isConstant() || ifSet == ifClear) {
      return ifSet == ifClear || isTrue(mask) ? ifSet : ifClear;
    }
    if (mask.op() == Op.NOT) {
      return select(mask.input(0), ifClear, ifSet);
    }
    if (ifSet.type() == MASK) {
      return or(and(mask, ifSet), and(not(mask), ifClear));
    }
    return operation(Op.SELECT, ifSet.type(), mask, ifSet, ifClear);
  }

  /** Returns the mask of the rows where two values are not equal as a record's fields would be. */
  public Node differ(Node a, Node b) {
    if (a.type().isIntegral()) {
      return not(compare(Op.EQ, a, b));
    }
    Type bits = a.type().isWide() ? LONG : INT;
    Node eitherIsNumber = or(compare(Op.EQ, a, a), compare(Op.EQ, b, b));
    return and(differ(reinterpret(a, bits), reinterpret(b, bits)), eitherIsNumber);
  }

  /** Returns 1 where a mask is set, and 0 elsewhere. */
  public Node toInt(Node mask) {
    return select(mask, constant(1), constant(0));
  }

  public Node isNonZero(Node value) {
    return not(compare(Op.EQ, value, integral(value.type(), 0)));
  }

  public static boolean isTrue(Node mask) {
    return mask.detail().equals(true);
  }

  public static boolean isFalse(Node mask) {
    return mask.detail().equals(false);
  }

  public static long longValue(Node constant) {
    return ((Number) constant.detail()).longValue();
  }

  private Node logic(Op op, boolean decisive, Node a, Node b) {
    if (a.isConstant()) {
      return isTrue(a) == decisive ? a : b;
    }
    if (b.isConstant()) {
      return isTrue(b) == decisive ? b : a;
    }
    if ((a.op() == Op.NOT && a.input(0) == b) || (b.op() == Op.NOT && b.input(0) == a)) {
      return mask(decisive);
    }
    return a == b ? a : operation(op, MASK, a, b);
  }

  private Node operation(Op op, Type type, Node... inputs) {
    return node(op, type, List.of(inputs), op);
  }

  /** Returns the float that a double is exactly, if that is known. */
  private @Nullable Node asFloat(Node wide) {
    boolean exact =
        wide.isConstant() && wide.detail() instanceof Double value && value.floatValue() == value;
    return exact || isWidenedFloat(wide) ? convert(wide, FLOAT) : null;
  }

  private static boolean isWidenedFloat(Node node) {
    return node.op() == Op.CONVERT && node.type() == DOUBLE && node.input(0).type() == FLOAT;
  }

  private static boolean isChoiceOfConstants(Node node) {
    return node.op() == Op.SELECT && node.input(1).isConstant() && node.input(2).isConstant();
  }
}
