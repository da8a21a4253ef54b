package dev.furrow.examples;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of running an example.
 *
 * @param entities the number alive at the end
 * @param firstTick the ticks that a loaded world had done already, or else 0
 * @param seconds the time spent in ticks and in recording them, without set-up or drawing
 * @param results the example's own figures by name, in the order to show them: each is a number, a
 *     text, or a list of values that print well
 * @param picture the last frame, if it was asked for
 */
public record Report(
    long entities,
    int ticks,
    long firstTick,
    double seconds,
    long checksum,
    Map<String, Object> results,
    @Nullable Picture picture) {}
