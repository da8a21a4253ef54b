package dev.furrow.scheduler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Puts systems or groups in order: by {@code before} and {@code after}, then by number, then as
 * added. The one that asks is the one that moves, and no further than it must.
 */
final class Ordering<M extends Member> {
  private final List<M> members;

  /** For each member, those that must come before it. */
  private final List<List<Integer>> earlier = new ArrayList<>();

  private final List<List<Integer>> later = new ArrayList<>();

  /** For each member, those that asked to run before it. */
  private final List<List<Integer>> pulled = new ArrayList<>();

  private final Map<String, List<Integer>> byName = new HashMap<>();

  private Ordering(List<M> added) {
    members = new ArrayList<>(added);
    members.sort(
        Comparator.<M>comparingInt(
                member -> Objects.requireNonNullElse(member.placement.order(), 0))
            .thenComparingLong(member -> member.arrival));
    for (int i = 0; i < members.size(); i++) {
      earlier.add(new ArrayList<>());
      later.add(new ArrayList<>());
      pulled.add(new ArrayList<>());
      byName.computeIfAbsent(members.get(i).name, _ -> new ArrayList<>()).add(i);
    }
    for (int i = 0; i < members.size(); i++) {
      for (int other : named(i, members.get(i).placement.before())) {
        link(i, other);
        pulled.get(other).add(i);
      }
      for (int other : named(i, members.get(i).placement.after())) {
        link(other, i);
      }
    }
  }

  /**
   * @param kind starts the sentence that reports a cycle
   */
  static <M extends Member> List<M> sort(List<M> added, String kind) {
    return new Ordering<>(added).sort(kind);
  }

  /** Returns false if a new member cannot close a cycle, as it has none before it or none after. */
  static boolean mayCloseCycle(Member added, List<? extends Member> others) {
    boolean follows = !added.placement.after().isEmpty();
    boolean leads = !added.placement.before().isEmpty();
    for (Member other : others) {
      for (Object reference : other.placement.before()) {
        follows |= added.answersTo(reference);
      }
      for (Object reference : other.placement.after()) {
        leads |= added.answersTo(reference);
      }
    }
    return follows && leads;
  }

  private List<Integer> named(int asker, List<Object> references) {
    List<Integer> named = new ArrayList<>();
    for (Object reference : references) {
      if (reference instanceof String name) {
        named.addAll(byName.getOrDefault(name, List.of()));
        continue;
      }
      for (int other = 0; other < members.size(); other++) {
        if (members.get(other).answersTo(reference)) {
          named.add(other);
        }
      }
    }
    named.removeIf(other -> other == asker);
    return named;
  }

  private void link(int first, int second) {
    earlier.get(second).add(first);
    later.get(first).add(second);
  }

  private List<M> sort(String kind) {
    int[] rank = ranks();
    int[] waiting = new int[members.size()];
    Queue<Integer> ready =
        new PriorityQueue<>(
            Comparator.<Integer>comparingInt(i -> rank[i]).thenComparingInt(i -> i));
    for (int i = 0; i < waiting.length; i++) {
      waiting[i] = earlier.get(i).size();
      if (waiting[i] == 0) {
        ready.add(i);
      }
    }
    List<M> sorted = new ArrayList<>();
    while (!ready.isEmpty()) {
      int next = ready.remove();
      sorted.add(members.get(next));
      for (int successor : later.get(next)) {
        if (--waiting[successor] == 0) {
          ready.add(successor);
        }
      }
    }
    if (sorted.size() < members.size()) {
      throw cycle(kind, waiting);
    }
    return sorted;
  }

  /** One that asks to run before another takes that one's place, if it is earlier than its own. */
  private int[] ranks() {
    int[] rank = new int[members.size()];
    Arrays.setAll(rank, i -> i);
    for (int place = 0; place < rank.length; place++) {
      Deque<Integer> moving = new ArrayDeque<>(pulled.get(place));
      while (!moving.isEmpty()) {
        int member = moving.remove();
        if (rank[member] > place) {
          rank[member] = place;
          moving.addAll(earlier.get(member));
        }
      }
    }
    return rank;
  }

  /** Each member that is left waits for another that is, so walking back must meet one twice. */
  private IllegalArgumentException cycle(String kind, int[] waiting) {
    List<Integer> walk = new ArrayList<>();
    int member =
        IntStream.range(0, waiting.length).filter(i -> waiting[i] > 0).findFirst().orElseThrow();
    while (!walk.contains(member)) {
      walk.add(member);
      member = earlier.get(member).stream().filter(i -> waiting[i] > 0).findFirst().orElseThrow();
    }
    walk.add(member);
    String chain =
        walk.subList(walk.indexOf(member), walk.size()).stream()
            .map(i -> members.get(i).name)
            .collect(Collectors.joining(" after "));
    return new IllegalArgumentException(
        "%s ask to run in a cycle: %s. Remove one before() or after().".formatted(kind, chain));
  }
}
