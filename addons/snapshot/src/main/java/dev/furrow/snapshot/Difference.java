package dev.furrow.snapshot;

import dev.furrow.Entity;
import dev.furrow.spi.view.Labels;

/**
 * The first thing in which two states differ. It prints as one line:
 *
 * <pre>
 * Entity 41v3, Position.x: 1.5 versus 2.5
 * </pre>
 *
 * @param entity {@link Entity#NONE} if it is not about one
 * @param component the name of the component, link, resource, event, add-on or counter, or empty
 * @param field the way to the value, such as {@code lines[2].text}, or empty
 * @param left what the first state has there, cut short if it is long, or {@code absent}
 * @param right the same for the second
 */
public record Difference(
    Part part, Entity entity, String component, String field, String left, String right) {
  /** The parts of a state, in the order compared. All before a difference's own are equal. */
  public enum Part {
    /** Which entities there are, their components, and the values of those. */
    ENTITIES(""),
    /** The targets of links, their values, and their order at both ends. */
    LINKS("Links"),
    /** Which entities and components are disabled. */
    DISABLED(""),
    /** The resources that are not transient. */
    RESOURCES("Resource"),
    /** The events and removals that are kept, and how far each reader is. */
    EVENTS("Events"),
    /** What add-ons keep apart from entities, such as logics' mail. */
    ADD_ONS("Add-on"),
    /** The order in which systems meet entities, and which have transient components. */
    STORAGE("Storage"),
    /** The handles that new entities will have. */
    FREE_SLOTS("Free slots"),
    /** The changes that systems have yet to see. */
    CHANGES("Changes"),
    /** The tick, the seed, clocks and run counts. */
    COUNTERS("Counter");

    private final String title;

    Part(String title) {
      this.title = title;
    }
  }

  /** Returns one line, with no control characters. */
  @Override
  public String toString() {
    String owner = entity.equals(Entity.NONE) ? part.title : "Entity " + entity;
    String place = Wording.join(component, field);
    String gap = place.isEmpty() ? "" : entity.equals(Entity.NONE) ? " " : ", ";
    return Labels.printable(owner + gap + place + ": " + left + " versus " + right);
  }
}
