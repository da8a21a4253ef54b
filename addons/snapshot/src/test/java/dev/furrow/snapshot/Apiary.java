package dev.furrow.snapshot;

import static dev.furrow.Systems.each;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.World;
import dev.furrow.logic.Actor;
import dev.furrow.logic.Inject;
import dev.furrow.logic.Logic;
import dev.furrow.logic.Logics;
import dev.furrow.spi.Host;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A world with every kind of state that logics have. Its sets and maps keep their keys. */
final class Apiary {
  enum Duty {
    NURSE,
    SCOUT
  }

  record Miles(int count) implements Component {}

  record Dance(int turns, List<String> flowers) {}

  record Ration(int grams) {}

  static final class Stores {
    final Map<String, Long> jars = new LinkedHashMap<>(Map.of("honey", 1000L));
    final Map<Duty, int[]> rota = new TreeMap<>(Map.of(Duty.NURSE, new int[2]));
    final AtomicLong visits = new AtomicLong(1000);
  }

  static final class Bee extends Logic {
    @Inject @Nullable Stores stores;

    @Inject(optional = true)
    @Nullable Ration ration;

    double pollen;
    Duty duty = Duty.NURSE;
    Entity friend = Entity.NONE;
    @Nullable Dance last;
    final Rng dice = Rng.of(5);
    final long[] cells;
    final List<Dance> seen = new ArrayList<>();
    final Deque<Duty> duties = new ArrayDeque<>(List.of(Duty.values()));

    @SuppressWarnings("JdkObsolete") // Users may have one.
    final Queue<String> route = new LinkedList<>(List.of("hedge", "field"));

    final Set<String> flowers = new HashSet<>(Set.of("clover", "heather"));
    final Set<Integer> combs = new TreeSet<>(Set.of(1000, 2000, 3000));
    final Map<String, Integer> trips = new HashMap<>(Map.of("clover", 1000));
    final Map<String, Set<Integer>> seasons = SEASONS;

    Bee(int cells) {
      this.cells = new long[cells];
    }

    @Override
    protected void init(Actor self) {
      self.subscribe(Dance.class, this::watch);
    }

    @Override
    protected void run(Actor self) {
      self.poll(Dance.class).forEach(dance -> pollen = pollen / 2 + dance.turns());
      duties.add(duty);
      duty = duties.remove();
      cells[dice.nextInt(cells.length)] += ration == null ? 1 : ration.grams();
      trips.merge("clover", 1, Integer::sum);
      // The same contents, in a new box.
      combs.remove(3000);
      combs.add(3000);
      if (stores != null) {
        stores.jars.merge("honey", stores.visits.incrementAndGet(), Long::sum);
      }
      if (!self.removeTag(Duty.SCOUT)) {
        self.addTag(Duty.SCOUT);
      }
    }

    void watch(Actor self, Dance dance) {
      friend = self.entity();
      last = dance;
      if (seen.size() == 3) {
        seen.clear();
      }
      seen.add(dance);
    }
  }

  private static final Map<String, Set<Integer>> SEASONS =
      Map.of("lime", Set.of(5, 6, 7), "ivy", Set.of(9));
  private static final Logic FLY = Logic.of(each(Apiary::fly));

  final World world = World.builder().threads(1).seed(3).build();
  private final Logics logics = Logics.of(world);
  private final List<Entity> bees = new ArrayList<>();

  Apiary(int count) {
    Stores stores = new Stores();
    world.setResource(stores);
    logics.subscribe(Dance.class, (_, dance) -> stores.visits.addAndGet(dance.turns()));
    for (int i = 0; i < count; i++) {
      bees.add(hatch(1 + i % 7).entity());
    }
    logics.actor(bees.getFirst()).inject(new Ration(4));
  }

  /** Ticks, and leaves mail waiting, and a logic that has yet to start and has missed an event. */
  void step() {
    world.tick();
    int tick = (int) Host.of(world).tickNumber();
    Actor bee = logics.actor(bees.get(tick % bees.size()));
    bee.send(new Dance(tick, List.of("lime")));
    bee.send(new Dance(-tick, List.of()));
    Actor eldest = logics.actor(bees.get(1 + tick % 2));
    eldest.removeLogic(Bee.class);
    eldest.add(new Bee(1 + tick % 4));
    eldest.addTag(Duty.NURSE);
    eldest.clearTag(Duty.NURSE);
  }

  private Actor hatch(int cells) {
    Actor bee = logics.actor(world.spawn(new Miles(0)));
    bee.add(FLY);
    bee.add(new Bee(cells));
    return bee;
  }

  private static Miles fly(Miles miles) {
    return new Miles(miles.count() + 1);
  }
}
