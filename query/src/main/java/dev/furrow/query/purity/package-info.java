/**
 * Decides whether a function may run in parallel: whether it writes nothing but its result, objects
 * that it made, and the parameters built for it. It follows every call, tracking where each
 * reference may come from. Whatever it cannot follow counts as a side effect.
 */
@NullMarked
package dev.furrow.query.purity;

import org.jspecify.annotations.NullMarked;
