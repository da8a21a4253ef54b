/**
 * Shows a world in the browser. Start at {@link dev.furrow.inspector.Inspector}.
 *
 * <p>Each request has a thread of its own. It asks the world one question, which copies what it
 * needs between two ticks; the answer is encoded and sent after the world has gone on.
 */
@NullMarked
package dev.furrow.inspector;

import org.jspecify.annotations.NullMarked;
