/** The sides of the workloads for applications. Discovery scans this package. */
@NullMarked
package dev.furrow.bench.app;

import org.jspecify.annotations.NullMarked;
