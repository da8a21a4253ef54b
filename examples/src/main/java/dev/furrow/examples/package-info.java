/**
 * Programs that show Furrow at work, on its public API alone. To add one, write a function from
 * {@link dev.furrow.examples.Run} to {@link dev.furrow.examples.Report} and list it in {@link
 * dev.furrow.examples.Example}.
 */
@NullMarked
package dev.furrow.examples;

import org.jspecify.annotations.NullMarked;
