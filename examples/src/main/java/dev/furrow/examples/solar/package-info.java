/** A solar system. Start reading at {@link dev.furrow.examples.solar.Solar}. */
@NullMarked
package dev.furrow.examples.solar;

import org.jspecify.annotations.NullMarked;
