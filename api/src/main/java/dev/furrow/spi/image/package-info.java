/**
 * A world's state as plain data, for add-ons that save it. The classes are mutable, so that they
 * can be used again, and are for one thread at a time.
 */
@NullMarked
package dev.furrow.spi.image;

import org.jspecify.annotations.NullMarked;
