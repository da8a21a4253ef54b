package dev.furrow.logic;

import dev.furrow.logic.ModelEntity.Slot;
import java.util.ArrayList;
import java.util.List;

/** The subscriptions of the {@link Model}, in the order made. */
final class ModelEars {
  /** What makes two the same. The method is the logic whose method the subscriber is, or null. */
  record Key(int target, Class<?> type, int ear, Slot method) {
    boolean fits(int id, Record event) {
      return (target == id || target == ModelSide.NOBODY) && type.isInstance(event);
    }
  }

  /** One subscription. Its number tells it from a like one that was made later. */
  record Ear(Key key, Slot owner, int number) {}

  private final List<Ear> all = new ArrayList<>();
  private int made;

  /** Takes the logic that makes the call, or null. */
  boolean add(Key key, Slot caller) {
    return living().stream().noneMatch(ear -> ear.key.equals(key))
        && all.add(new Ear(key, key.method != null ? key.method : caller, made++));
  }

  boolean remove(Key key) {
    return living().removeIf(ear -> ear.key.equals(key));
  }

  void removeAllOf(int target) {
    all.removeIf(ear -> ear.key.target == target);
  }

  List<Ear> hearing(int id, Record event) {
    return living().stream().filter(ear -> ear.key.fits(id, event)).toList();
  }

  boolean lasts(Ear ear) {
    return living().contains(ear);
  }

  private List<Ear> living() {
    all.removeIf(ear -> ear.owner != null && ear.owner.ended);
    return all;
  }
}
