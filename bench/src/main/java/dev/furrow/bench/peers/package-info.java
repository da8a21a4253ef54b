/** The other libraries' sides of each benchmark, and the baseline on plain arrays. */
@NullMarked
package dev.furrow.bench.peers;

import org.jspecify.annotations.NullMarked;
