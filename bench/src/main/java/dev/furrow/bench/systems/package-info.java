/**
 * Per-entity systems in the style of real games and simulations, to show how ordinary code fares.
 * They were written without regard to what compiles to SIMD, so do not reshape one to make it
 * compile. Each renews its own work, and can run alone for any number of ticks.
 */
@NullMarked
package dev.furrow.bench.systems;

import org.jspecify.annotations.NullMarked;
