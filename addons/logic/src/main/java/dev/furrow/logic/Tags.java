package dev.furrow.logic;

import static java.util.Objects.requireNonNull;

import dev.furrow.Component;
import dev.furrow.TagKey;
import dev.furrow.spi.TypeKey;

/** Lets queries and systems filter on {@linkplain Actor#addTag tags}. */
public final class Tags {
  /** The value of a tag's type. */
  record Stack(int count) implements Component {}

  private Tags() {}

  /** Names a tag, as in {@code each(Demo::move).without(Tags.of(Status.STUNNED))}. */
  public static TagKey of(Enum<?> tag) {
    return keyOf(tag);
  }

  static TypeKey keyOf(Enum<?> tag) {
    Class<?> type = checked(tag).getDeclaringClass();
    return new TypeKey(
        Stack.class,
        tag,
        type.getName() + "." + tag.name(),
        type.getSimpleName() + "." + tag.name(),
        null);
  }

  static Enum<?> checked(Enum<?> tag) {
    return requireNonNull(tag, "The tag is null. Pass a constant of any enum.");
  }
}
