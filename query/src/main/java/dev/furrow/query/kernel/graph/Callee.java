package dev.furrow.query.kernel.graph;

import java.lang.invoke.MethodHandle;

/**
 * A method with no side effect, or a read of a field or an array.
 *
 * @param isLong whether inlining it would use up the JIT's budget, which a loop's accesses need
 */
public record Callee(String name, MethodHandle handle, boolean isLong) {}
