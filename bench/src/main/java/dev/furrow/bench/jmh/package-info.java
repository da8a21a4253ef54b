/**
 * One JMH benchmark for each operation, with the library and the size as parameters. A score is the
 * time for all of the entities; pass {@code -opi} their number to get the time for one.
 */
@NullMarked
package dev.furrow.bench.jmh;

import org.jspecify.annotations.NullMarked;
