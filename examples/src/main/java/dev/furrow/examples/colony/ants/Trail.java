package dev.furrow.examples.colony.ants;

import dev.furrow.Link;

/** Goes from a nest to a food that its ants know of. It ends when the food is eaten. */
record Trail() implements Link {}
