/** A fight in entity-component-logic. Start reading at {@link dev.furrow.examples.arena.Arena}. */
@NullMarked
package dev.furrow.examples.arena;

import org.jspecify.annotations.NullMarked;
