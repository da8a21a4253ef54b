package dev.furrow.world;

import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Accumulate;
import dev.furrow.Commands;
import dev.furrow.Entity;
import dev.furrow.LimitException;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.World;
import dev.furrow.storage.Storage;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Rank;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The limits on counts. Most take gigabytes to reach, so a test moves a private counter there. */
class LimitsTest {
  record Knows() implements Link {}

  record Stop(long place) implements MultiComponent {}

  private final World world = Parts.world(1);
  private final Storage storage = ((ArchetypeWorld) world).storage;
  private final Entity first = world.spawn(new Rank(1));

  @AfterEach
  void worldIsWholeAndGoesOn() {
    Parts.checkInvariants(world);
    assertThat(world.get(first, Rank.class)).isEqualTo(new Rank(1));
    world.spawn(new Frozen());
    world.tick();
    world.close();
  }

  @Test
  void entities() {
    assertRefused(() -> world.spawn(1 << 30, Rank::new), "at most 1073741824 entities");
  }

  @Test
  void chunks() throws ReflectiveOperationException {
    BitSet used = (BitSet) get(get(storage, "chunks"), "usedIds");
    int inUse = used.length();
    used.set(inUse, 1 << 21);
    assertRefused(() -> world.set(first, new Frozen()), "at most 2097152 chunks");
    used.clear(inUse, 1 << 21);
  }

  @Test
  void linksOfOneType() throws ReflectiveOperationException {
    Entity second = world.spawn();
    world.link(first, new Knows(), second);
    Object graph = get(get(storage.catalog().store(Knows.class), "links"), "graph");
    field(graph, "highest").setInt(graph, (1 << 28) - 1);
    assertRefused(() -> world.link(second, new Knows(), first), "at most 268435455 links");
    field(graph, "highest").setInt(graph, 1);
  }

  @Test
  void valuesInOneList() throws ReflectiveOperationException {
    world.set(first, new Stop(1));
    Object lists = get(storage.catalog().store(Stop.class), "lists");
    assertRefused(
        () -> call(lists, "allocate", int.class, (1 << 27) + 1), "at most 134217728 values");
  }

  @Test
  void unreadEvents() {
    world.send(new Rank(1));
    assertRefused(
        () -> {
          Object events = get(get(get(world, "scheduler"), "queue"), "events");
          Object log = call(events, "logOf", Class.class, Rank.class);
          var _ = call(log, "resize", long.class, (1L << 30) + 1);
        },
        "Rank events would pass the limit of 8 GiB");
  }

  @Test
  void commandsOfOneThread() {
    assertRefused(
        () ->
            world.run(
                once((Commands commands) -> {
                  commands.destroy(first);
                  Object values = get(commands, "words");
                  field(values, "size").setInt(values, (1 << 30) - 1);
                  commands.spawn(new Rank(2));
                })),
        "commands would pass the limit of 8 GiB");
  }

  @Test
  void amountsOfOneSystem() {
    assertRefused(
        () ->
            world.run(
                once(
                        (Accumulate<Rank> ranks) -> {
                          field(ranks, "size").setInt(ranks, 1 << 30);
                          ranks.add(first, new Rank(2));
                        })
                    .typed(Rank.class)),
        "Rank amounts of one system would pass the limit of 8 GiB");
  }

  @Test
  void threads() {
    World.builder().threads(1024).build().close();
    assertThatThrownBy(() -> World.builder().threads(1025)).hasMessageContaining("from 1 to 1024");
  }

  @Test
  void runsInsideRuns() {
    nest(64);
    assertThatThrownBy(() -> nest(65)).rootCause().hasMessageContaining("limit of 64 deep");
    nest(64);
  }

  @Test
  void thousandSystemsThatEachNameTheNextRunInReverse() {
    List<Integer> order = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      int number = i;
      var system = once(() -> order.add(number)).named("s" + i);
      world.schedule(i < 999 ? system.after("s" + (i + 1)) : system);
    }
    world.tick();
    assertThat(order.reversed()).hasSize(1000).isSorted();
  }

  private void nest(int runs) {
    if (runs > 0) {
      world.run(visit((Rank _) -> nest(runs - 1)));
    }
  }

  private void assertRefused(ThrowingCallable change, String reason) {
    long before = world.checksum();
    assertThatThrownBy(change)
        .satisfies(thrown -> {
          Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
          assertThat(cause).isInstanceOf(LimitException.class).hasMessageContaining(reason);
        });
    assertThat(world.checksum()).isEqualTo(before);
  }

  private static Object call(Object owner, String name, Class<?> type, Object argument)
      throws ReflectiveOperationException {
    Method method = owner.getClass().getDeclaredMethod(name, type);
    method.setAccessible(true);
    return method.invoke(owner, argument);
  }

  private static Object get(Object owner, String name) throws ReflectiveOperationException {
    return field(owner, name).get(owner);
  }

  private static Field field(Object owner, String name) throws NoSuchFieldException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          field.setAccessible(true);
          return field;
        }
      }
    }
    throw new NoSuchFieldException(owner.getClass().getName() + "." + name);
  }
}
