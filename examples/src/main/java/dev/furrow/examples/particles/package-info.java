/** A fountain of sparks. Start reading at {@link dev.furrow.examples.particles.Particles}. */
@NullMarked
package dev.furrow.examples.particles;

import org.jspecify.annotations.NullMarked;
