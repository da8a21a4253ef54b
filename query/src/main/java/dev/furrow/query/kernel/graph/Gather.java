package dev.furrow.query.kernel.graph;

import dev.furrow.archetype.Field;

/** A field of another entity's component, whose rows take this many bytes. */
public record Gather(Field field, int rowBytes) {}
