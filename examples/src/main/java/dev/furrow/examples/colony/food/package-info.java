/** The feature that keeps the food. */
@NullMarked
package dev.furrow.examples.colony.food;

import org.jspecify.annotations.NullMarked;
