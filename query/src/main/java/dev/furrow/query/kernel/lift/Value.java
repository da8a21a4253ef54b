package dev.furrow.query.kernel.lift;

import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.query.kernel.graph.ColumnRef;
import dev.furrow.query.kernel.graph.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a local or a stack slot holds while a function is lifted. */
sealed interface Value {

  record Primitive(Node node) implements Value {}

  /**
   * The result of an {@code fcmp}, {@code dcmp} or {@code lcmp}, waiting for its branch.
   *
   * @param nanIsLess whether a NaN gives -1, and not 1
   */
  record Comparison(Node left, Node right, boolean nanIsLess) implements Value {}

  record Boxed(Class<?> type, Node node) implements Value {}

  record EnumConstant(Class<?> type, Node ordinal) implements Value {}

  /** What javac's table gives for a switch on an enum. */
  record SwitchKey(Node ordinal, List<Integer> byOrdinal) implements Value {}

  /** A {@link dev.furrow.Lookup}, by the node of its view. */
  record Finder(Node view, Layout type) implements Value {}

  /** An object that the function did not make: of this class, or unless exact, of a subclass. */
  record Shared(Node node, Class<?> type, boolean exact) implements Value {}

  record Null() implements Value {}

  /** A class literal. */
  record Literal(Class<?> type) implements Value {}

  /** The parameter of a method that is being lifted. */
  record Handle(MethodLifter calls) implements Value {}

  /** A row's reference. All that a loop can do with one is leave it where it is. */
  record RowObject(ColumnRef column) implements Value {}

  /** Something with no graph. It is an obstacle only if it is used. */
  record Unknown(String reason) implements Value {
    static final Value UNSET = new Unknown("it reads a variable that has no value");
  }

  record LocalList(LocalArray elements) implements Value {}

  /** An array that the function made. */
  final class LocalArray implements Value {
    final List<Value> elements;
    final Class<?> element;
    final Path madeOn;

    LocalArray(List<Value> elements, Class<?> element, Path madeOn) {
      this.element = element;
      this.elements = new ArrayList<>(elements);
      this.madeOn = madeOn;
    }
  }

  /** A record that was read from a row, or an object that the function made. */
  final class Instance implements Value {
    final Class<?> type;
    final Map<String, Value> fields = new HashMap<>();

    final Path madeOn;

    Instance(Class<?> type, Path madeOn) {
      this.type = type;
      this.madeOn = madeOn;
    }
  }

  /** Returns the obstacle to using this value in a way that does not suit its kind. */
  default Obstacle misuse() {
    return new Obstacle(
        switch (this) {
          case Unknown(String reason) -> reason;
          case Null _ -> "it uses a null";
          case Literal _ -> "it uses text or a class";
          case RowObject(ColumnRef column) -> "it uses a " + column.field().type().getSimpleName();
          default -> "it uses an object in a way that has no loop form";
        });
  }

  /** Returns the node of a primitive. */
  default Node number() {
    if (this instanceof Primitive(Node node)) {
      return node;
    }
    throw misuse();
  }
}
