/**
 * Experiments. {@link dev.furrow.lab.Csv} spawns entities from a file, {@link dev.furrow.lab.Table}
 * writes, records and plots them or a model's figures, and {@link dev.furrow.lab.Sweep} runs a
 * model over many parameters and seeds.
 */
@NullMarked
package dev.furrow.lab;

import org.jspecify.annotations.NullMarked;
