/**
 * A world as people are shown it. A live world and a saved one each have a {@link
 * dev.furrow.spi.view.WorldView}, so whatever shows one shows the other.
 */
@NullMarked
package dev.furrow.spi.view;

import org.jspecify.annotations.NullMarked;
