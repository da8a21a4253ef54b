package dev.furrow.scheduler;

/**
 * A stretch of one buffer that one system or observer recorded.
 *
 * @param order its place among the spans of its section
 */
record Span(long order, String system, CommandBuffer buffer, int from, int to) {}
