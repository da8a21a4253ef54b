package dev.furrow.examples.colony.ants;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Vec2;

/**
 * What an ant is doing.
 *
 * @param target its nest, a food, or {@link Entity#NONE} for a stroll
 * @param goal where the target is, so that walking needs no look-up
 */
public record Errand(Entity nest, Entity target, Vec2 goal, boolean laden) implements Component {}
