/** jcstress tests of the hand-offs between threads. Each has two actors, to run on two cores. */
@NullMarked
package dev.furrow.stress;

import org.jspecify.annotations.NullMarked;
