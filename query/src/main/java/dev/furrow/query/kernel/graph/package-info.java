/**
 * The expression graph that a function is lifted to: what one row's results are, with no branches,
 * calls or objects.
 */
@NullMarked
package dev.furrow.query.kernel.graph;

import org.jspecify.annotations.NullMarked;
