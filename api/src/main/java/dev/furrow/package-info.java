/**
 * An entity-component-system library: plain records for data, plain functions for behaviour.
 *
 * <p>A {@link dev.furrow.World} holds {@linkplain dev.furrow.Entity entities}, each a set of
 * {@linkplain dev.furrow.Component components} stored off-heap in columns. {@link
 * dev.furrow.Systems} turns a function into a system: its parameters are what it reads, and its
 * result is what it writes.
 *
 * <p>A tick means what its serial reading says: group by group, systems in order, each over its
 * entities in storage order, then the group's {@link dev.furrow.Commands}. Threads and SIMD never
 * change the result.
 *
 * <p>No parameter accepts {@code null}.
 */
@NullMarked
package dev.furrow;

import org.jspecify.annotations.NullMarked;
