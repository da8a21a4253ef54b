package dev.furrow.snapshot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a file holds. Names and text are as the file has them, so escape them before showing them.
 *
 * @param version of the format
 * @param isSelection whether it has only a query's entities, to be merged
 * @param tick how many the world had completed
 * @param types the components and events, by name
 * @param tables in storage order
 */
public record SnapshotInfo(
    int version,
    long bytes,
    boolean isSelection,
    long tick,
    long seed,
    long entities,
    List<Type> types,
    List<Table> tables,
    List<Links> links,
    List<Events> events,
    List<Resource> resources,
    List<String> addOns) {
  /**
   * A component or an event.
   *
   * @param name its class's, and then any add-on's key in brackets
   * @param kind {@code value}, {@code object}, {@code list}, {@code link}, {@code transient} or
   *     {@code event}
   * @param count the entities that have it, or the events that are kept
   */
  public record Type(String name, String kind, List<Field> fields, long count) {}

  /**
   * One column.
   *
   * @param name such as {@code at.x}; empty for a whole enum or object
   * @param type a primitive's name, {@code Entity}, an enum's class, or {@code reference}
   */
  public record Field(String name, String type) {}

  /** The entities that have one set of types. */
  public record Table(List<String> types, long entities) {}

  /** The links of one type. */
  public record Links(String type, long count) {}

  /**
   * The events of one class, or the removals of one component.
   *
   * @param sent since the world began
   */
  public record Events(String type, boolean areRemovals, long sent, long kept) {}

  /**
   * One resource.
   *
   * @param fields each as brief text, in the file's order; none unless it is a record or an object
   */
  public record Resource(String type, Map<String, String> fields) {}

  /**
   * Reads a whole file, and checks its checksums. It needs none of the classes that it names.
   *
   * @throws SnapshotException naming the file, if it is truncated, corrupt, foreign or newer
   */
  public static SnapshotInfo of(Path file) throws IOException {
    try (Desk desk = new Desk()) {
      return new Inventory(desk.read(file)).info(Files.size(file));
    }
  }
}
