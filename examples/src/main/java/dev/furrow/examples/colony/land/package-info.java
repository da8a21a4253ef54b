/** The feature that makes the ground. */
@NullMarked
package dev.furrow.examples.colony.land;

import org.jspecify.annotations.NullMarked;
