package dev.furrow;

/**
 * Marks a record of which an entity has a list, stored off-heap. Its fields may be primitives,
 * enums, {@link Entity} and records of those.
 *
 * <p>The values given in one call to {@code spawn} or {@code set} become the list, and the default
 * is an empty one. Reach the list as a {@link Multi}.
 */
public interface MultiComponent extends Component {}
