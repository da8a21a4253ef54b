package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The providers that can be created now, and the order in which to spawn them.
 *
 * @param all in the batch's order
 * @param waves each needs only the handles of those before it
 * @param cycle providers that each come after the next, so that the batch must fail; or none
 */
record Waves(List<Provider> all, List<List<Provider>> waves, List<Provider> cycle) {
  static Waves of(Provider alone) {
    return new Waves(List.of(alone), List.of(List.of(alone)), List.of());
  }

  /**
   * Leaves out those that need a provider which neither has an entity nor is being created.
   *
   * @param candidates in the batch's order
   * @param isAtHand whether a provider has an entity or is a candidate
   */
  static Waves of(List<Provider> candidates, Predicate<Provider> isAtHand) {
    List<Provider> all = withoutBlocked(candidates, isAtHand);
    return all.stream().allMatch(provider -> provider.earlier.isEmpty())
        ? new Waves(all, List.of(all), List.of())
        : layered(all);
  }

  static List<Provider> needs(Provider provider) {
    if (provider.parent == null) {
      return provider.earlier;
    }
    List<Provider> needs = new ArrayList<>(provider.earlier);
    needs.add(provider.parent);
    return needs;
  }

  private static List<Provider> withoutBlocked(
      List<Provider> candidates, Predicate<Provider> isAtHand) {
    Deque<Provider> found = new ArrayDeque<>();
    for (Provider provider : candidates) {
      for (Provider needed : needs(provider)) {
        if (!isAtHand.test(needed)) {
          found.add(provider);
        }
      }
    }
    if (found.isEmpty()) {
      return candidates;
    }
    Map<Provider, List<Provider>> followers = followers(candidates, Waves::needs);
    Set<Provider> blocked = new HashSet<>();
    while (!found.isEmpty()) {
      Provider next = found.remove();
      if (blocked.add(next)) {
        found.addAll(followers.getOrDefault(next, List.of()));
      }
    }
    return candidates.stream().filter(provider -> !blocked.contains(provider)).toList();
  }

  private static Waves layered(List<Provider> all) {
    Map<Provider, Integer> positions = new HashMap<>();
    all.forEach(provider -> positions.put(provider, positions.size()));
    Map<Provider, List<Provider>> followers = followers(all, provider -> provider.earlier);
    Map<Provider, Long> waitingFor = new LinkedHashMap<>();
    List<Provider> wave = new ArrayList<>();
    for (Provider provider : all) {
      long count = provider.earlier.stream().filter(positions::containsKey).count();
      var _ = count == 0 ? wave.add(provider) : waitingFor.put(provider, count) == null;
    }
    List<List<Provider>> waves = new ArrayList<>();
    while (!wave.isEmpty()) {
      waves.add(wave);
      List<Provider> next = new ArrayList<>();
      for (Provider provider : wave) {
        for (Provider follower : followers.getOrDefault(provider, List.of())) {
          if (waitingFor.computeIfPresent(follower, (_, count) -> count == 1 ? null : count - 1)
              == null) {
            next.add(follower);
          }
        }
      }
      next.sort(Comparator.comparing(provider -> requireNonNull(positions.get(provider))));
      wave = next;
    }
    return new Waves(all, waves, waitingFor.isEmpty() ? List.of() : cycleIn(waitingFor.keySet()));
  }

  /** Each of them waits for another, so walking back must meet one twice. */
  private static List<Provider> cycleIn(Set<Provider> stuck) {
    Set<Provider> walk = new LinkedHashSet<>();
    Provider next = stuck.iterator().next();
    while (walk.add(next)) {
      next = next.earlier.stream().filter(stuck::contains).findFirst().orElseThrow();
    }
    List<Provider> steps = List.copyOf(walk);
    return steps.subList(steps.indexOf(next), steps.size());
  }

  private static Map<Provider, List<Provider>> followers(
      List<Provider> providers, Function<Provider, List<Provider>> leaders) {
    Map<Provider, List<Provider>> followers = new HashMap<>();
    for (Provider provider : providers) {
      for (Provider leader : leaders.apply(provider)) {
        followers.computeIfAbsent(leader, _ -> new ArrayList<>()).add(provider);
      }
    }
    return followers;
  }
}
