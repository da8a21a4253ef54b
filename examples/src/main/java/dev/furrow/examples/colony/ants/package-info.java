/** The feature that runs nests and their ants. */
@NullMarked
package dev.furrow.examples.colony.ants;

import org.jspecify.annotations.NullMarked;
