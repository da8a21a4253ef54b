/**
 * Checked views of a chunk's columns, for loops written by hand. They never hand out a segment,
 * which could be kept after its block had passed to another chunk.
 */
@NullMarked
package dev.furrow.query.view;

import org.jspecify.annotations.NullMarked;
