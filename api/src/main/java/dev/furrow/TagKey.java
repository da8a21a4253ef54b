package dev.furrow;

import dev.furrow.spi.TypeKey;

/**
 * Names a tag that is not a class, for a {@link Filter}. Add-ons make these, as {@code Tags.of}
 * does for a logic's tags.
 */
public sealed interface TagKey permits TypeKey {}
