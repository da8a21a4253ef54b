/** Off-heap memory: slabs from the operating system, cut into blocks. */
@NullMarked
package dev.furrow.storage.memory;

import org.jspecify.annotations.NullMarked;
