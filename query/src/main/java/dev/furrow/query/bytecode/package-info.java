/**
 * Finds and reads the methods behind users' functions, for the purity check and the kernel
 * compiler.
 */
@NullMarked
package dev.furrow.query.bytecode;

import org.jspecify.annotations.NullMarked;
