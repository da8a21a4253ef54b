package dev.furrow;

import static java.util.Objects.requireNonNull;

/** A component by which {@link World#find} looks an entity up. Names need not be unique. */
public record Name(String text) implements Component {
  /** Refuses a null. */
  public Name {
    requireNonNull(text, "The name is null. Pass some text.");
  }
}
