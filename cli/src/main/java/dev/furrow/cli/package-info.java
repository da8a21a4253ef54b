/**
 * The program behind the {@code furrow} script. Each use of Jackson, AWT, the progress bar and JMH
 * sits behind a class of its own, so that a run loads only those that it needs.
 */
@NullMarked
package dev.furrow.cli;

import org.jspecify.annotations.NullMarked;
