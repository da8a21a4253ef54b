package dev.furrow.query.kernel.graph;

import java.lang.invoke.MethodHandle;

/** A method with no side effect, or a read of a field or an array. */
public record Callee(String name, MethodHandle handle) {}
