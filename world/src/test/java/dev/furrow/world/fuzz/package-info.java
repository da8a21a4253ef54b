/**
 * A differential fuzzer for the kernel compiler, on the public API.
 *
 * <p>A seed decides everything. {@link Generator} writes a function from it, and {@link Batch}
 * compiles that. {@link Scene} makes its entities, {@link Trial} runs it on them in one way, and
 * {@link Comparison} holds the vector and the scalar loop to what the method itself gives. {@link
 * Campaign} does so for a range of seeds, and {@link Fuzzer} starts campaigns at each vector width.
 *
 * <p>A new operator or library call is a row in {@link Operation}. A new kind of parameter is a
 * {@link Feature}, a line in {@link Generator}, and an argument in {@link DirectCalls}.
 */
package dev.furrow.world.fuzz;
