/** Shares a graph of jobs between threads. It knows nothing of entities. */
@NullMarked
package dev.furrow.scheduler.crew;

import org.jspecify.annotations.NullMarked;
