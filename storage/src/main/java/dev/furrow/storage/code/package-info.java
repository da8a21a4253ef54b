/**
 * Building blocks for generated classes. Code for one record type sees constant offsets and its own
 * type profile, so the JIT keeps the records that it builds in registers.
 */
@NullMarked
package dev.furrow.storage.code;

import org.jspecify.annotations.NullMarked;
