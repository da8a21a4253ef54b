package dev.furrow.scheduler;

/**
 * A stretch of one buffer that one system recorded.
 *
 * @param order its place among the spans of its stage
 */
record Span(long order, BoundSystem system, CommandBuffer buffer, int from, int to) {}
