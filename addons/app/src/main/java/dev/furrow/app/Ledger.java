package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.Entity;
import dev.furrow.spi.Finaliser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The living entities that one world's batches made. It releases each as it is destroyed. */
final class Ledger implements Finaliser {
  private final Realm realm;

  /** By the slot in each handle. */
  private @Nullable Authored[] entries = {};

  private long count;

  Ledger(Realm realm) {
    this.realm = realm;
  }

  /** Comes before each batch. A world that has none keeps its quicker way to destroy. */
  void open() {
    if (entries.length == 0) {
      entries = new Authored[16];
      realm.host().beforeDestroy(this);
    }
  }

  void add(Authored authored, Entity entity) {
    int slot = (int) entity.bits();
    if (slot >= entries.length) {
      entries = Arrays.copyOf(entries, Math.max(slot + 1, entries.length + entries.length / 2));
    }
    entries[slot] = authored;
    authored.entity = entity;
    authored.number = count++;
    authored.tick = realm.host().tickNumber();
    if (authored.provider != null) {
      authored.provider.entity = entity;
    }
  }

  boolean has(Authored authored) {
    return isDue(authored.entity.bits());
  }

  List<Authored> inOrderMade() {
    List<Authored> all = new ArrayList<>();
    for (Authored authored : entries) {
      if (authored != null) {
        all.add(authored);
      }
    }
    all.sort(Comparator.comparingLong(authored -> authored.number));
    return all;
  }

  @Override
  public boolean isDue(long handle) {
    int slot = (int) handle;
    Authored authored = slot < entries.length ? entries[slot] : null;
    return authored != null && authored.entity.bits() == handle;
  }

  @Override
  public void run(long handle) {
    Authored authored = requireNonNull(entries[(int) handle]);
    entries[(int) handle] = null;
    Failures failures = new Failures();
    release(authored, failures);
    failures.report();
  }

  void release(Authored authored, Failures failures) {
    // The provider is free first, so that those who hear of the end can add it again.
    if (authored.provider != null) {
      realm.authoring.intents.release(authored.provider);
    }
    authored.release(realm.host().edit(), failures);
  }

  /** Releases those that were made in a tick or since, and that a snapshot does not have. */
  void releaseUnless(long tick, LongPredicate lasts) {
    Failures failures = null;
    for (int slot = entries.length - 1; slot >= 0; slot--) {
      Authored authored = entries[slot];
      if (authored != null && authored.tick >= tick && !lasts.test(authored.entity.bits())) {
        entries[slot] = null;
        failures = failures != null ? failures : new Failures();
        release(authored, failures);
      }
    }
    if (failures != null) {
      failures.report();
    }
  }

  /** Releases those that a closed world took with it. */
  void clear(Failures failures) {
    List<Authored> left = inOrderMade();
    Arrays.fill(entries, null);
    left.reversed().forEach(authored -> release(authored, failures));
  }
}
