package dev.furrow.query.kernel.lift;

import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.Graph;
import dev.furrow.query.kernel.graph.Node;
import dev.furrow.query.kernel.graph.Op;
import dev.furrow.query.kernel.graph.Type;
import dev.furrow.query.kernel.lift.Value.Comparison;
import dev.furrow.query.kernel.lift.Value.Primitive;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.function.Consumer;

/** Turns the JVM's operators, conversions and comparisons into nodes. */
record Arithmetic(Graph graph) {

  /**
   * @param throwsWhere is told of the rows for which the operator throws
   */
  Value operate(Opcode opcode, List<Value> operands, Consumer<Node> throwsWhere) {
    // An opcode is a letter for the type, and then the operation.
    String operation = opcode.name().substring(1);
    Node a = operands.getFirst().number();
    Node b = operands.getLast().number();
    if (operation.startsWith("CMP")) {
      return new Comparison(a, b, operation.equals("CMPL"));
    }
    Op op = Op.valueOf(operation);
    if (a.type().isIntegral() && (op == Op.DIV || op == Op.REM)) {
      throwsWhere.accept(graph.not(graph.isNonZero(b)));
      Node quotient = divide(a, b);
      return new Primitive(
          op == Op.DIV ? quotient : graph.math(Op.SUB, a, graph.math(Op.MUL, quotient, b)));
    }
    return new Primitive(
        op == Op.NEG ? graph.math(op, a) : graph.math(op, a, graph.convert(b, a.type())));
  }

  Node convert(Node value, TypeKind to) {
    return switch (to) {
      case BYTE -> signExtend(value, Byte.SIZE);
      case SHORT -> signExtend(value, Short.SIZE);
      case CHAR -> graph.math(Op.AND, value, graph.constant(0xFFFF));
      default -> graph.convert(value, Type.of(to));
    };
  }

  /**
   * Returns the rows for which a branch on numbers is taken.
   *
   * @param relation the last two letters of the opcode
   */
  Node test(String relation, List<Value> operands) {
    if (operands.getFirst() instanceof Comparison(Node a, Node b, boolean nanIsLess)) {
      return test(relation, a, b, nanIsLess);
    }
    Node b = operands.size() == 2 ? operands.getLast().number() : graph.constant(0);
    Node a = operands.getFirst().number();
    // Ints have no NaN; this choice keeps a constant on the right, where it folds.
    return test(relation, a, b, false);
  }

  /** Any relation is false for a NaN, so each is made from the one that agrees with the opcode. */
  private Node test(String relation, Node a, Node b, boolean nanIsLess) {
    return switch (relation) {
      case "EQ" -> graph.compare(Op.EQ, a, b);
      case "LT" -> nanIsLess ? graph.not(graph.compare(Op.LE, b, a)) : graph.compare(Op.LT, a, b);
      case "LE" -> nanIsLess ? graph.not(graph.compare(Op.LT, b, a)) : graph.compare(Op.LE, a, b);
      case "NE" -> graph.not(test("EQ", a, b, nanIsLess));
      case "GE" -> graph.not(test("LT", a, b, nanIsLess));
      case "GT" -> graph.not(test("LE", a, b, nanIsLess));
      default -> throw new Obstacle("it branches on " + relation);
    };
  }

  /** Returns the quotient, which may be anything where the divisor is zero. It never throws. */
  private Node divide(Node a, Node b) {
    Type type = a.type();
    if (b.isConstant() && Graph.longValue(b) > 1 && Long.bitCount(Graph.longValue(b)) == 1) {
      Node sign = graph.math(Op.SHR, a, graph.integral(type, -1));
      Node towardZero = graph.math(Op.AND, sign, graph.integral(type, Graph.longValue(b) - 1));
      Node distance = graph.integral(type, Long.numberOfTrailingZeros(Graph.longValue(b)));
      return graph.math(Op.SHR, graph.math(Op.ADD, a, towardZero), distance);
    }
    if (type == Type.LONG) {
      return graph.math(Op.DIV, a, graph.select(graph.isNonZero(b), b, graph.constant(1L)));
    }
    // CPUs have no vector division of ints. Doubles give it exactly, but for MIN_VALUE / -1.
    Node exact = graph.math(Op.DIV, graph.convert(a, Type.DOUBLE), graph.convert(b, Type.DOUBLE));
    Node byMinusOne = graph.compare(Op.EQ, b, graph.constant(-1));
    return graph.select(byMinusOne, graph.math(Op.NEG, a), graph.convert(exact, Type.INT));
  }

  private Node signExtend(Node value, int bits) {
    Node distance = graph.constant(Integer.SIZE - bits);
    return graph.math(Op.SHR, graph.math(Op.SHL, value, distance), distance);
  }
}
