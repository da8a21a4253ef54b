/** Sweeps on Apache Spark. Spark's jars share packages, so this add-on is for the class path. */
@NullMarked
package dev.furrow.spark;

import org.jspecify.annotations.NullMarked;
