/** Furrow's side of each benchmark, on the public API alone. */
@NullMarked
package dev.furrow.bench.furrow;

import org.jspecify.annotations.NullMarked;
