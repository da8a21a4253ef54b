package dev.furrow.spi.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A component, a tag or a logic. What it is follows from its names, since a file has nothing else.
 */
public final class TypeView {
  private static final String FUNCTION = "function ";

  /** What a row of it is. */
  public enum Role {
    /** Fields, or one object. */
    VALUE,
    /** A multi-component's values. */
    LIST,
    /** Nothing: the entity is the source of some links. */
    LINK,
    /** Nothing: it is transient, and the world is not live. */
    UNSAVED,
    /** The count of an enum's constant. */
    TAG,
    /** Nothing: its name lists the entity's logics. */
    LOGICS,
    /** One logic's object. */
    LOGIC,
    /** An add-on's own business. */
    HIDDEN
  }

  private final String id;
  private final String key;
  private final Role role;
  private final List<String> labels;
  private final List<FieldView> fields;

  /**
   * Describes a type.
   *
   * @param className of the class that its values are stored as
   * @param key its {@link dev.furrow.spi.TypeKey#name}, or null if it is that class's own type
   * @param role one of the first four, which a key overrides
   */
  public TypeView(String className, @Nullable String key, Role role, List<FieldView> fields) {
    this.id = key == null ? className : className + "[" + key + "]";
    this.key = key == null ? className : key;
    this.role = key == null ? role : roleOf(className);
    this.fields = fields;
    this.labels =
        switch (this.role) {
          case LOGICS -> logics().stream().map(TypeView::labelOfLogic).toList();
          case LOGIC, HIDDEN -> List.of();
          default -> List.of(Labels.printable(Labels.simple(this.key)));
        };
  }

  /** Returns what tells it from a world's other types, in any process. */
  public String id() {
    return id;
  }

  /** Returns its key's name, or else its class's. */
  public String name() {
    return key;
  }

  /** Returns what a row of it is. */
  public Role role() {
    return role;
  }

  /** Returns its columns, which only a value, a tag or a logic has. */
  public List<FieldView> fields() {
    return fields;
  }

  /** Returns its short name; or those of its logics; or none, if people are not shown it. */
  public List<String> labels() {
    return labels;
  }

  /** Returns whether people are shown its columns. */
  public boolean showsFields() {
    return role == Role.VALUE || role == Role.TAG;
  }

  /** Returns the names of the logics that it lists. */
  List<String> logics() {
    return List.of(key.split(";", -1));
  }

  private static Role roleOf(String className) {
    return switch (className) {
      case "dev.furrow.logic.Tags$Stack" -> Role.TAG;
      case "dev.furrow.logic.LogicList$Mark" -> Role.LOGICS;
      case "dev.furrow.logic.ClassType$Held" -> Role.LOGIC;
      default -> Role.HIDDEN;
    };
  }

  private static String labelOfLogic(String name) {
    return Labels.printable(
        name.startsWith(FUNCTION) ? name.substring(FUNCTION.length()) : Labels.simple(name));
  }
}
