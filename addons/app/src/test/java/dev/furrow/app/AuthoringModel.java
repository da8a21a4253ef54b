package dev.furrow.app;

import dev.furrow.app.Creation.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What authoring should do, slowly and plainly. A provider is its place in the batch order. */
final class AuthoringModel {
  static final int NOBODY = -1;

  enum Call {
    APPLY,
    LINK,
    ENTRY,
    CALLBACK
  }

  record Spec(boolean persistent, List<Integer> after, int parent) {
    List<Integer> needs() {
      return Stream.concat(after.stream(), Stream.of(parent)).filter(id -> id != NOBODY).toList();
    }
  }

  final List<Spec> specs;

  /** The call in which each of some providers throws. */
  final Map<Integer, Call> faults = new TreeMap<>();

  final NavigableSet<Integer> pending = new TreeSet<>();
  final NavigableSet<Integer> alive = new TreeSet<>();

  /** The persistent ones that each start creates. */
  final Set<Integer> kept = new HashSet<>();

  final List<String> calls = new ArrayList<>();
  boolean running;

  private final Set<Integer> withdrawn = new HashSet<>();

  AuthoringModel(List<Spec> specs) {
    this.specs = specs;
  }

  void add(int id) {
    if (!alive.contains(id) || withdrawn.contains(id)) {
      pending.add(id);
      keep(id);
    }
  }

  boolean remove(int id) {
    boolean had = pending.remove(id);
    had |= kept.remove(id);
    had |= alive.contains(id) && withdrawn.add(id);
    return had;
  }

  /** Returns the name of the reason for a refusal, or nothing. */
  String create(int id) {
    if (!running) {
      return Reason.NOT_RUNNING.name();
    }
    if (alive.contains(id)) {
      return Reason.TAKEN.name();
    }
    if (!alive.containsAll(specs.get(id).needs())) {
      return Reason.WAITING.name();
    }
    if (!build(List.of(id))) {
      return Reason.FAILED.name();
    }
    keep(id);
    return "";
  }

  void destroy(int id) {
    withdrawn.remove(id);
    if (alive.remove(id)) {
      List.copyOf(alive).stream().filter(i -> specs.get(i).parent() == id).forEach(this::destroy);
    }
  }

  /** Returns the batch if it failed, and else none. */
  List<Integer> drain() {
    List.copyOf(withdrawn).forEach(this::destroy);
    List<Integer> batch = new ArrayList<>(pending);
    for (int size = -1; size != batch.size(); ) {
      size = batch.size();
      Set<Integer> atHand = new HashSet<>(alive);
      atHand.addAll(batch);
      batch.removeIf(id -> !atHand.containsAll(specs.get(id).needs()));
    }
    return build(batch) ? List.of() : batch;
  }

  /**
   * Returns the stage that fails, or nothing.
   *
   * @param own the provider that a feature adds
   * @param failing the name of a stage that is made to throw, or nothing
   */
  String start(int own, String failing) {
    stop();
    pending.addAll(kept);
    Set<Integer> wasPending = Set.copyOf(pending);
    Set<Integer> wasKept = Set.copyOf(kept);
    add(own);
    boolean drained = failing.equals(Stage.INITIALIZE.name()) || drain().isEmpty();
    String failed = drained ? failing : Stage.AUTHOR.name();
    running = failed.isEmpty();
    if (!running) {
      alive.clear();
      pending.clear();
      pending.addAll(wasPending);
      kept.retainAll(wasKept);
    }
    return failed;
  }

  void stop() {
    if (running) {
      pending.retainAll(kept);
      alive.clear();
      withdrawn.clear();
      running = false;
    }
  }

  private void keep(int id) {
    if (specs.get(id).persistent()) {
      kept.add(id);
    }
  }

  private boolean build(List<Integer> batch) {
    batch.forEach(pending::remove);
    List<Integer> inWaves = new ArrayList<>();
    for (List<Integer> left = new ArrayList<>(batch); !left.isEmpty(); left.removeAll(inWaves)) {
      List<Integer> wave =
          left.stream()
              .filter(id -> specs.get(id).after().stream().noneMatch(left::contains))
              .toList();
      if (wave.isEmpty()) {
        return false;
      }
      inWaves.addAll(wave);
    }
    for (Call call : Call.values()) {
      for (int id : call == Call.APPLY ? inWaves : batch) {
        calls.add(call + " " + id);
        if (faults.get(id) == call) {
          return false;
        }
      }
    }
    alive.addAll(batch);
    return true;
  }
}
