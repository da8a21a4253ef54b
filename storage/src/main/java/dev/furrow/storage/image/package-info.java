/** The memory of snapshots. */
@NullMarked
package dev.furrow.storage.image;

import org.jspecify.annotations.NullMarked;
