package dev.furrow.logic;

/**
 * The event that an entity gets when a tag's count has left zero, or returned to it.
 *
 * @param present whether the entity now has the tag
 */
public record TagChanged(Enum<?> tag, boolean present) {}
