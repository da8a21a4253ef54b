package dev.furrow.world.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices. */
final class Dice {
  final SplittableRandom random;

  Dice(long seed) {
    this.random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  /** Both ends are included. */
  int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  <T> T pick(List<T> options) {
    return options.get(below(options.size()));
  }

  <T> List<T> shuffled(List<T> values) {
    List<T> copy = new ArrayList<>(values);
    Collections.shuffle(copy, random);
    return copy;
  }

  /** Deals a total out among some parts. */
  int[] split(int total, int parts) {
    int[] shares = new int[parts];
    for (int i = 0; i < total; i++) {
      shares[below(parts)]++;
    }
    return shares;
  }

  Menu menu() {
    return new Menu();
  }

  /** Weighted ways to write something, of which only the one chosen is run. */
  final class Menu {
    private final List<Supplier<String>> tickets = new ArrayList<>();

    Menu add(int weight, Supplier<String> option) {
      tickets.addAll(Collections.nCopies(weight, option));
      return this;
    }

    Menu addIf(boolean allowed, int weight, Supplier<String> option) {
      return add(allowed ? weight : 0, option);
    }

    String choose() {
      return pick(tickets).get();
    }
  }
}
