package dev.furrow.examples.colony.ants;

import dev.furrow.Entity;
import dev.furrow.app.Event;

/** An ant has reached the goal of its {@link Errand}. */
record Arrived(Entity ant) implements Event {}
