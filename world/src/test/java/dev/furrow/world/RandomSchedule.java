package dev.furrow.world;

import static dev.furrow.Systems.once;
import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Group;
import dev.furrow.Scheduled;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.query.Binder;
import dev.furrow.spi.SystemDefinition.Kind;
import dev.furrow.world.SystemPool.Family;
import dev.furrow.world.SystemPool.Ledger;
import dev.furrow.world.SystemPool.Red;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** Systems drawn from the {@link SystemPool}, with random filters, conditions and places. */
final class RandomSchedule {
  /** Systems of this name keep it, and so share a count of runs for their random numbers. */
  static final String TWIN = "twin";

  private static final List<Group> OTHER_GROUPS =
      List.of(
          Group.STARTUP,
          Group.FIXED_UPDATE,
          Group.named("Own").fixedStep(0.03).before(Group.UPDATE),
          Group.named("Seldom").every(2).runIf(SystemPool::isHigh));

  /** One system, with and without what moves it within its group. */
  private record Entry(SystemSpec unplaced, SystemSpec placed) {}

  private final Random random;
  private final List<Entry> entries = new ArrayList<>();

  /**
   * Draws from a few families, since a fault needs several systems that bear on one another, and a
   * draw from all would seldom bring them together.
   */
  RandomSchedule(Random random, List<Family> always) {
    this.random = random;
    List<Family> families = new ArrayList<>(always);
    for (int more = random.nextInt(3); more > 0; more--) {
      families.add(pick(List.of(Family.values())));
    }
    if (random.nextInt(4) > 0) {
      entries.add(new Entry(SystemPool.bystander(), SystemPool.bystander()));
    }
    Group other = random.nextInt(3) == 0 ? pick(OTHER_GROUPS) : Group.UPDATE;
    for (int count = 3 + random.nextInt(10); count > 0; count--) {
      SystemSpec spec = vary(pick(SystemPool.of(pick(families))));
      spec = spec.in(random.nextBoolean() ? other : Group.UPDATE);
      entries.add(new Entry(spec, place(spec)));
    }
  }

  void addTo(World world) {
    entries.forEach(entry -> world.schedule(entry.placed));
  }

  /** Adds the systems in their final order, with a serial one after each to keep them apart. */
  void addApartTo(World world) {
    int[] sideEffect = {0};
    for (SystemSpec spec : inOrder()) {
      world.schedule(spec);
      world.schedule(once(() -> sideEffect[0]++).in(INTERNALS.definitionOf(spec).group()));
    }
  }

  @Override
  public String toString() {
    return entries.stream().map(entry -> nameOf(entry.placed)).collect(Collectors.joining(", "));
  }

  private List<SystemSpec> inOrder() {
    try (World world = World.create()) {
      Map<Scheduled, SystemSpec> specs = new HashMap<>();
      entries.forEach(entry -> specs.put(world.schedule(entry.placed), entry.unplaced));
      return world.systems().stream().map(specs::get).toList();
    }
  }

  private SystemSpec vary(SystemSpec spec) {
    Kind kind = INTERNALS.definitionOf(spec).kind();
    if (!TWIN.equals(nameOf(spec))) {
      spec = spec.named(nameOf(spec) + "#" + entries.size());
    }
    if (kind != Kind.ONCE && kind != Kind.SYNC && !filtersOnRed(spec)) {
      spec =
          switch (random.nextInt(8)) {
            case 0 -> spec.with(Red.class);
            case 1 -> spec.without(Red.class);
            case 2 -> spec.includeDisabled();
            default -> spec;
          };
    }
    return switch (random.nextInt(24)) {
      case 0 -> spec.every(2);
      case 1 -> spec.runIf(SystemPool::isHigh);
      case 2 -> spec.runIf((Tick tick) -> tick.number() != 1);
      case 3 -> spec.runIf((Ledger ledger) -> ledger.total.incrementAndGet() % 3 != 0);
      default -> spec;
    };
  }

  /** A system names at most one, added before it, so there can be no cycle. */
  private SystemSpec place(SystemSpec spec) {
    List<String> neighbours =
        entries.stream()
            .map(Entry::placed)
            .filter(other ->
                INTERNALS.definitionOf(other).group().equals(INTERNALS.definitionOf(spec).group()))
            .map(RandomSchedule::nameOf)
            .filter(name -> !name.equals(TWIN))
            .toList();
    return switch (random.nextInt(12)) {
      case 0 -> spec.order(random.nextInt(-2, 3));
      case 1 -> neighbours.isEmpty() ? spec : spec.before(pick(neighbours));
      case 2 -> neighbours.isEmpty() ? spec : spec.order(-1).after(pick(neighbours));
      default -> spec;
    };
  }

  private static boolean filtersOnRed(SystemSpec spec) {
    return INTERNALS.definitionOf(spec).terms().stream()
        .anyMatch(term -> term.types().contains(Red.class));
  }

  private static String nameOf(SystemSpec spec) {
    return Binder.nameOf(INTERNALS.definitionOf(spec));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
