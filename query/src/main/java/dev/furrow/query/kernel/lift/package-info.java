/**
 * Runs a function's bytecode on symbols, to get its expression graph. Calls are inlined, records
 * fall apart into their fields, and both arms of a branch are run and then joined by a select. A
 * row that would throw, or record a command, an event or an amount, <em>escapes</em>: the loop
 * leaves it alone and marks it, and the user's own method is then called on it.
 */
@NullMarked
package dev.furrow.query.kernel.lift;

import org.jspecify.annotations.NullMarked;
