package dev.furrow.storage;

import dev.furrow.spi.Extension;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One world's add-ons. Any thread may look one up. */
public final class Extensions {
  private volatile List<Extension> inOrderMade = List.of();

  private boolean closing;

  Extensions() {}

  public <E> @Nullable E find(Class<E> type) {
    List<Extension> all = inOrderMade;
    for (int i = 0; i < all.size(); i++) {
      if (type.isInstance(all.get(i))) {
        return type.cast(all.get(i));
      }
    }
    return null;
  }

  public synchronized void add(Extension extension) {
    List<Extension> more = new ArrayList<>(inOrderMade);
    more.add(extension);
    inOrderMade = List.copyOf(more);
  }

  public List<Extension> inOrderMade() {
    return inOrderMade;
  }

  /** Returns those to close, which are none the second time. */
  public synchronized List<Extension> beginClosing() {
    boolean again = closing;
    closing = true;
    return again ? List.of() : inOrderMade;
  }

  List<Extension> byName() {
    return inOrderMade.stream()
        .sorted(Comparator.comparing(each -> each.getClass().getName()))
        .toList();
  }
}
