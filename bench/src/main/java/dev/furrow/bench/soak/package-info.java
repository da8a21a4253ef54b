/**
 * Uses every feature together for a long time, and fails if the process grows. {@link Soak} runs
 * the work, each {@link Gauge} is sampled between rounds of it, and {@link Drift} judges the
 * samples.
 */
@NullMarked
package dev.furrow.bench.soak;

import org.jspecify.annotations.NullMarked;
