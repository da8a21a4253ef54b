/**
 * Measures Furrow beside its peers, and reports the ratios. {@link dev.furrow.bench.Benchmarks} is
 * the way in.
 *
 * <p>Every check and every measurement runs in a JVM of its own, so that no library's code shapes
 * how another's is compiled, and the caller's flags change nothing.
 */
@NullMarked
package dev.furrow.bench;

import org.jspecify.annotations.NullMarked;
