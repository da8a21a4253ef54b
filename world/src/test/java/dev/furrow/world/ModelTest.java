package dev.furrow.world;

import static dev.furrow.Systems.each;
import static dev.furrow.Systems.once;
import static dev.furrow.Systems.visit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.furrow.Bundle;
import dev.furrow.Commands;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.World;
import dev.furrow.world.Parts.Frozen;
import dev.furrow.world.Parts.Mover;
import dev.furrow.world.Parts.Position;
import dev.furrow.world.Parts.Rank;
import dev.furrow.world.Parts.Target;
import dev.furrow.world.Parts.Velocity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Runs random sequences of operations on a world and on the {@link Model}. */
class ModelTest {
  private static final List<Class<? extends Component>> TYPES =
      List.of(Rank.class, Position.class, Velocity.class, Target.class, Frozen.class);

  private final Model model = new Model();
  private final List<Entity> everIssued = new ArrayList<>(List.of(Entity.NONE));
  private Random random;
  private World world;
  private long skipped;

  @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
  void worldBehavesAsTheModel(@ForAll long seed) {
    new ModelTest().run(seed);
  }

  private void run(long seed) {
    random = new Random(seed);
    try (World created =
        World.builder().threads(1 + random.nextInt(4)).simd(random.nextBoolean()).build()) {
      world = created;
      for (int step = 0; step < 120; step++) {
        step();
        Parts.checkInvariants(world);
        assertThat(world.count()).isEqualTo(model.entities.size());
        assertSame(anyHandle());
      }
      assertThat(Parts.inStorageOrder(world)).isEqualTo(model.inStorageOrder());
      assertThat(world.skippedCommands()).isEqualTo(skipped);
      everIssued.forEach(this::assertSame);
    }
  }

  private void step() {
    Entity entity = anyHandle();
    switch (random.nextInt(12)) {
      case 0, 1 -> {
        List<Component> parts = anyParts();
        assertThat(world.spawn(array(parts))).isEqualTo(spawn(parts));
      }
      case 2 -> {
        int count = random.nextInt(random.nextInt(3) == 0 ? 2500 : 30);
        for (Entity spawned : world.spawn(count, Parts::mover)) {
          Mover mover = Parts.mover(world.get(spawned, Rank.class).value());
          assertThat(spawned)
              .isEqualTo(spawn(List.of(mover.id(), mover.position(), mover.velocity())));
        }
      }
      case 3 -> destroySome();
      case 4 -> {
        List<Component> parts = anyParts();
        set(entity, parts, () -> world.set(entity, array(parts)));
      }
      case 5 -> {
        Rank id = new Rank(random.nextInt());
        set(entity, List.of(id), () -> world.components(Rank.class).set(entity, id));
      }
      case 6 -> {
        var type = anyType();
        assertThat(world.remove(entity, type)).isEqualTo(model.remove(entity, List.of(type)));
      }
      case 7 ->
          assertThat(world.remove(entity, Mover.class))
              .isEqualTo(model.remove(entity, List.of(Rank.class, Position.class, Velocity.class)));
      case 8 -> moveAll();
      case 9 -> commandsFromRows(2 + random.nextInt(4), random.nextInt(4));
      default -> commandsInRuns();
    }
  }

  /** Reads in between, since the rows of the dead go later than their handles. */
  private void destroySome() {
    for (int i = random.nextInt(random.nextInt(4) == 0 ? 400 : 3); i >= 0; i--) {
      Entity entity = anyHandle();
      assertThat(world.destroy(entity)).isEqualTo(model.destroy(entity));
      assertThat(world.count()).isEqualTo(model.entities.size());
      assertSame(entity);
      assertSame(anyHandle());
    }
    // The invariant checker would bring the tables up to date, which the next change must do
    // itself.
    step();
  }

  private void moveAll() {
    world.run(each(ModelTest::move).without(Frozen.class));
    for (Map<Class<?>, Component> values : model.entities.values()) {
      if (values.get(Position.class) instanceof Position p
          && values.get(Velocity.class) instanceof Velocity v
          && !values.containsKey(Frozen.class)) {
        values.put(Position.class, move(p, v));
      }
    }
  }

  private static Position move(Position p, Velocity v) {
    return new Position(p.x() + v.x(), p.y() < 0 ? -p.y() : p.y() - v.y());
  }

  /** Records one kind of command for a share of the entities, as a parallel system does. */
  private void commandsFromRows(int share, int kind) {
    List<Entity> chosen =
        model.inStorageOrder().stream()
            .filter(e ->
                model.entities.get(e).get(Rank.class) instanceof Rank id && id.value() % share == 0)
            .toList();
    world.run(
        visit(
                (Entity e, Rank id, Commands commands) -> {
                  if (id.value() % share == 0) {
                    switch (kind) {
                      case 0 -> commands.destroy(e);
                      case 1 -> commands.set(e, new Target(e, share, (byte) kind));
                      case 2 -> commands.remove(e, Target.class);
                      default -> commands.spawn(new Target(e, 0, (byte) 0));
                    }
                  }
                })
            .requireVector());
    for (Entity e : chosen) {
      switch (kind) {
        case 0 -> model.destroy(e);
        case 1 -> model.set(e, List.of(new Target(e, share, (byte) kind)));
        case 2 -> model.remove(e, List.of(Target.class));
        default -> spawn(List.of(new Target(e, 0, (byte) 0)));
      }
    }
  }

  /** Records runs of like commands, on handles that may be dead or come up twice. */
  private void commandsInRuns() {
    List<Consumer<Commands>> script = new ArrayList<>();
    for (int run = random.nextInt(5); run > 0; run--) {
      int kind = random.nextInt(4);
      List<Class<? extends Component>> types = anyTypes();
      Class<? extends Component> type = anyType();
      for (int i = random.nextInt(random.nextInt(4) == 0 ? 600 : 6); i > 0; i--) {
        script.add(command(kind, anyHandle(), types.stream().map(this::valueOf).toList(), type));
      }
    }
    world.run(once((Commands commands) -> script.forEach(command -> command.accept(commands))));
  }

  private Consumer<Commands> command(
      int kind, Entity entity, List<Component> parts, Class<? extends Component> type) {
    if (kind == 0) {
      spawn(parts);
      return commands -> commands.spawn(array(parts));
    }
    boolean alive = model.entities.containsKey(entity);
    skipped += alive ? 0 : 1;
    if (kind == 1) {
      model.destroy(entity);
      return commands -> commands.destroy(entity);
    }
    if (kind == 2) {
      model.remove(entity, List.of(type));
      return commands -> commands.remove(entity, type);
    }
    if (alive) {
      model.set(entity, parts);
    }
    return commands -> commands.set(entity, array(parts));
  }

  private Entity spawn(List<Component> parts) {
    everIssued.add(model.spawn(parts));
    return everIssued.getLast();
  }

  private void set(Entity entity, List<Component> parts, Runnable call) {
    if (model.entities.containsKey(entity)) {
      call.run();
      model.set(entity, parts);
    } else {
      assertThatIllegalArgumentException().isThrownBy(call::run);
    }
  }

  private void assertSame(Entity entity) {
    assertThat(world.isAlive(entity)).isEqualTo(model.entities.containsKey(entity));
    Map<Class<?>, Component> expected = model.entities.getOrDefault(entity, Map.of());
    for (Class<? extends Component> type : TYPES) {
      assertThat(world.has(entity, type) ? world.get(entity, type) : null)
          .isEqualTo(expected.get(type));
    }
  }

  private Entity anyHandle() {
    return everIssued.get(random.nextInt(everIssued.size()));
  }

  private Class<? extends Component> anyType() {
    return TYPES.get(random.nextInt(TYPES.size()));
  }

  private List<Class<? extends Component>> anyTypes() {
    List<Class<? extends Component>> types = new ArrayList<>(TYPES);
    Collections.shuffle(types, random);
    return types.subList(0, random.nextBoolean() ? 1 : random.nextInt(4));
  }

  private List<Component> anyParts() {
    return anyTypes().stream().map(this::valueOf).toList();
  }

  private Component valueOf(Class<?> type) {
    float x = random.nextFloat(-9, 9);
    return List.of(
            new Rank(random.nextInt()),
            new Position(x, -x),
            new Velocity(x, 1),
            new Target(anyHandle(), x, (byte) random.nextInt()),
            new Frozen())
        .get(TYPES.indexOf(type));
  }

  private static Bundle[] array(List<Component> parts) {
    return parts.toArray(Bundle[]::new);
  }
}
