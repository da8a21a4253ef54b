package dev.furrow;

/**
 * The link from a child to its parent. Destroying a parent destroys its descendants, and a link
 * that would make an entity its own ancestor is refused. Roots are {@code without(ChildOf.class)}.
 */
@Link.Rules(shape = Link.Shape.ONE_TO_MANY, onTargetDeath = Link.OnTargetDeath.DESTROY_SOURCE)
public record ChildOf() implements Link {}
