/**
 * Runs systems so that the result is that of running them one after another. A group is cut into
 * sections at its serial systems, and a section into a graph of stages. Within a stage no system
 * sees another's work but on its own rows, so different chunks, and stages that do not depend on
 * each other, can run on different threads.
 */
@NullMarked
package dev.furrow.scheduler;

import org.jspecify.annotations.NullMarked;
