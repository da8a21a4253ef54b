package dev.furrow.world;

import static dev.furrow.Systems.once;

import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.EventReader;
import dev.furrow.Group;
import dev.furrow.Scheduled;
import dev.furrow.SystemException;
import dev.furrow.World;
import dev.furrow.world.SystemPool.Effort;
import dev.furrow.world.SystemPool.Fault;
import dev.furrow.world.SystemPool.Few;
import dev.furrow.world.SystemPool.Heat;
import dev.furrow.world.SystemPool.Ledger;
import dev.furrow.world.SystemPool.Level;
import dev.furrow.world.SystemPool.Mass;
import dev.furrow.world.SystemPool.Peer;
import dev.furrow.world.SystemPool.Ping;
import dev.furrow.world.SystemPool.Pong;
import dev.furrow.world.SystemPool.Red;
import dev.furrow.world.SystemPool.Wear;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/**
 * The entities and resources that a {@link RandomSchedule} runs on.
 *
 * @param effort the rounds of arithmetic that a slow system spends on an entity
 */
record RandomScene(long seed, int size, int effort) {
  private static final int TICKS = 5;
  private static final int MOST_PAIRED = 300;

  /** Returns all that can be seen of each tick, up to the first that fails. */
  List<String> play(World.Builder settings, Consumer<World> schedule) {
    List<String> seen = new ArrayList<>();
    try (World world = settings.seed(seed).fixedStep(0.015).build()) {
      populate(world);
      schedule.accept(world);
      world.schedule(
          once((EventReader<Ping> pings, EventReader<Pong> pongs) ->
                  seen.add("events=" + SystemPool.digest(pings) + "," + SystemPool.digest(pongs)))
              .typed(Ping.class, Pong.class)
              .in(Group.CLEANUP));
      try {
        for (int tick = 0; tick < TICKS; tick++) {
          world.tick(0.02);
          seen.add("checksum=" + world.checksum());
          seen.add("ledger=" + world.resource(Ledger.class).total);
          seen.add("skipped=" + world.skippedCommands());
        }
      } catch (SystemException e) {
        seen.add(describe(e));
      }
      // A system keeps its lookups' copies between runs, and the checker would take them for leaks.
      world.systems().forEach(Scheduled::remove);
      Parts.checkInvariants(world);
    }
    return seen;
  }

  private void populate(World world) {
    Random random = new Random(seed);
    world.setResource(new Level(seed));
    world.setResource(new Effort(effort));
    world.setResource(new Ledger());
    Entities all = world.spawn(size, _ -> new Mass(random.nextInt()));
    boolean disables = random.nextBoolean();
    for (int i = 0; i < size; i++) {
      Entity entity = all.get(i);
      // Peers are crowded, so that many amounts land on one entity.
      Peer peer = new Peer(all.get(random.nextInt(size) / 3 * 3));
      world.set(entity, new Heat(random.nextFloat()), new Wear(random.nextLong()), peer);
      if (random.nextBoolean()) {
        world.set(entity, new Red());
      }
      if (i < MOST_PAIRED) {
        world.set(entity, new Few());
      }
      if (i > 0 && random.nextInt(3) == 0) {
        world.setParent(entity, all.get(random.nextInt(i)));
      }
      if (disables && random.nextInt(20) == 0) {
        world.disable(entity, world.has(entity, Red.class) ? Red.class : Heat.class);
      }
    }
  }

  /** The JIT drops the messages of its own exceptions, so only a {@link Fault}'s is compared. */
  private static String describe(SystemException e) {
    Object cause = e.getCause() instanceof Fault fault ? fault : e.getCause().getClass();
    return "failed: system=%s entity=%s tick=%d cause=%s"
        .formatted(e.system(), e.entity(), e.tick(), cause);
  }
}
