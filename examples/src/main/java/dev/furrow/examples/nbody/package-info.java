/** Gravity between all pairs. Start reading at {@link dev.furrow.examples.nbody.Nbody}. */
@NullMarked
package dev.furrow.examples.nbody;

import org.jspecify.annotations.NullMarked;
