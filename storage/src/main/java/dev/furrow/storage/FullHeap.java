package dev.furrow.storage;

import dev.furrow.LimitException;

/** Words the refusal of a large array, which leaves the heap with room to go on. */
public final class FullHeap {
  private FullHeap() {}

  public static LimitException refusal(String what, String remedy) {
    return new LimitException(
        "The Java heap has no room for " + what + ". " + remedy + ", or raise -Xmx.");
  }
}
