/**
 * Runs systems so that the result is that of running them one after another. The schedule is cut
 * into stages; within a stage each system touches only the rows that it is given, so different
 * chunks, and systems that do not conflict, can run on different threads.
 */
@NullMarked
package dev.furrow.scheduler;

import org.jspecify.annotations.NullMarked;
