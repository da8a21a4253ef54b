/**
 * Snapshots. The engine gives a world's state as an {@link dev.furrow.spi.image.Image}, and this
 * package adds the objects that it refers to. A {@link dev.furrow.snapshot.Snapshot} or a {@link
 * dev.furrow.snapshot.Rollback} keeps both in memory. {@link dev.furrow.snapshot.Snapshots} writes
 * them to a file, which is read back in two steps: as names and values, with none of the user's
 * classes, and then bound to a world's types.
 */
@NullMarked
package dev.furrow.snapshot;

import org.jspecify.annotations.NullMarked;
