package dev.furrow.storage;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves a type's references with their rows, and lets go of them when the rows go. */
final class ObjectColumn extends RowState {
  private final Store store;
  private final int each;

  ObjectColumn(Store store) {
    super(store);
    this.store = store;
    this.each = store.layout().references();
  }

  @Override
  void carry(int from, int to) {
    @Nullable Object[] source = store.objects(Location.chunk(from));
    @Nullable Object[] target = store.objects(Location.chunk(to));
    for (int i = 0; i < each; i++) {
      target[Location.row(to) * each + i] = source[Location.row(from) * each + i];
      source[Location.row(from) * each + i] = null;
    }
  }

  @Override
  void drop(int location, long handle) {
    store.clearObjects(
        Location.chunk(location), Location.row(location), Location.row(location) + 1);
  }

  @Override
  boolean isClean(int location) {
    int from = Location.row(location) * each;
    return Arrays.stream(store.objects(Location.chunk(location)), from, from + each)
        .allMatch(Objects::isNull);
  }
}
