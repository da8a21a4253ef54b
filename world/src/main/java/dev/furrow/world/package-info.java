/** Implements {@link dev.furrow.World} by wiring storage and the scheduler together. */
@NullMarked
package dev.furrow.world;

import org.jspecify.annotations.NullMarked;
