package dev.furrow.archetype;

/** Types that are added or removed together: the label on an edge of the archetype graph. */
public record TypeSet(int id, Signature signature) {}
