package dev.furrow;

/**
 * Marks a record as data that an entity can have. Its fields may be primitives, enums, {@link
 * Entity} and nested records of the same, none of them null. A record with no fields is a tag, and
 * takes no memory.
 *
 * <p>Each field is stored in a column of its own. Reading a component calls its canonical
 * constructor on the stored values.
 */
public interface Component extends Bundle {}
