package dev.furrow.app;

import static dev.furrow.app.AuthoringModel.NOBODY;
import static dev.furrow.app.Props.scripted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.furrow.Edit;
import dev.furrow.Entity;
import dev.furrow.Runner;
import dev.furrow.SystemException;
import dev.furrow.app.AuthoringModel.Call;
import dev.furrow.app.AuthoringModel.Spec;
import dev.furrow.app.Props.Size;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class AuthoringModelTest {
  @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
  void authoringBehavesAsTheModel(@ForAll long seed) {
    AuthoringRun run = new AuthoringRun(new Random(seed));
    try (App app = run.app) {
      for (int step = 0; step < 120; step++) {
        run.step();
        run.compare();
      }
      app.stop();
      run.model.stop();
      run.compare();
    }
  }

  /** Makes the same random calls on an app and on the model. */
  private static final class AuthoringRun {
    private static final int PROVIDERS = 10;
    private static final List<Call> CALLS = List.of(Call.values());

    final AuthoringModel model;
    final App app;

    private final Random random;
    private final List<Provider> providers = new ArrayList<>();
    private final List<String> calls = new ArrayList<>();
    private final List<String> history = new ArrayList<>();

    /** Those whose converter is yet to be destroyed. */
    private final List<Integer> applied = new ArrayList<>();

    /** Those whose entry is yet to be removed. */
    private final List<Integer> collected = new ArrayList<>();

    /** What went wrong inside a call, where a throw would pass for a planned failure. */
    private final List<String> surprises = new ArrayList<>();

    private int own;
    private String failing = "";

    AuthoringRun(Random random) {
      this.random = random;
      model = new AuthoringModel(specs());
      for (int id = 0; id < PROVIDERS; id++) {
        providers.add(Provider.of("source" + id / 4, id / 2).index(id % 2));
      }
      IntStream.range(0, PROVIDERS).forEach(this::setUp);
      app =
          scripted(this::initialize)
              .runner(world -> {
                failAt(Stage.START_RUNNER);
                return Runner.of(world, 1);
              })
              .build();
    }

    /** Parents have no cycle. Of {@code after}, a few runs have one. */
    private List<Spec> specs() {
      List<Integer> ids = new ArrayList<>(IntStream.range(0, PROVIDERS).boxed().toList());
      Collections.shuffle(ids, random);
      Spec[] specs = new Spec[PROVIDERS];
      for (int i = 0; i < PROVIDERS; i++) {
        List<Integer> after = new ArrayList<>();
        while (i > 0 && random.nextInt(3) == 0) {
          after.add(ids.get(random.nextInt(random.nextInt(6) == 0 ? PROVIDERS : i)));
        }
        int parent = i > 0 && random.nextInt(3) == 0 ? ids.get(random.nextInt(i)) : NOBODY;
        specs[ids.get(i)] = new Spec(random.nextInt(3) == 0, after, parent);
      }
      return List.of(specs);
    }

    private void setUp(int id) {
      Spec spec = model.specs.get(id);
      Provider provider = providers.get(id);
      provider.convert(new Sizing(id, true)).convert(new Sizing(NOBODY, false));
      provider.onCreated((_, _) -> call(Call.CALLBACK, id));
      spec.after().forEach(other -> provider.after(providers.get(other)));
      if (spec.parent() != NOBODY) {
        provider.parent(providers.get(spec.parent()));
      }
      if (spec.persistent()) {
        provider.persistent();
      }
    }

    private void initialize(Subsystem feature) {
      feature.collect(
          Size.class,
          (_, size) -> {
            call(Call.ENTRY, size.value());
            collected.add(size.value());
          },
          (_, size) -> release(collected, size.value()));
      feature.authoring().add(providers.get(own));
      failAt(Stage.INITIALIZE);
    }

    void step() {
      int id = random.nextInt(PROVIDERS);
      int choice = random.nextInt(model.running ? 24 : 17);
      history.add(choice + ":" + id);
      Provider provider = providers.get(id);
      switch (choice) {
        case 0, 1 -> same(app.authoring().remove(provider), model.remove(id));
        case 2, 3 ->
            same(
                app.authoring().create(provider) instanceof Creation.Refused refused
                    ? refused.reason().name()
                    : "",
                model.create(id));
        case 4 -> model.faults.put(id, CALLS.get(random.nextInt(CALLS.size())));
        case 5 -> model.faults.clear();
        case 6, 7 -> start(id);
        case 17, 18 -> same(failedBatch(catchThrowable(app.authoring()::drain)), model.drain());
        case 19, 20 -> same(failedBatch(catchThrowable(app.world()::tick)), model.drain());
        case 21, 22 -> destroy(id);
        case 23 -> {
          app.stop();
          model.stop();
        }
        default -> {
          app.authoring().add(provider);
          model.add(id);
        }
      }
    }

    private void start(int id) {
      own = id;
      failing =
          switch (random.nextInt(8)) {
            case 0 -> Stage.INITIALIZE.name();
            case 1 -> Stage.START_RUNNER.name();
            default -> "";
          };
      Throwable thrown = catchThrowable(app::start);
      same(
          thrown == null ? "" : ((StartException) thrown).stage().name(),
          model.start(own, failing));
    }

    private void destroy(int id) {
      if (model.alive.contains(id)) {
        app.world().destroy(providers.get(id).entity());
        model.destroy(id);
      }
    }

    private List<Integer> failedBatch(Throwable thrown) {
      Throwable failure = thrown instanceof SystemException ? thrown.getCause() : thrown;
      return failure == null ? List.of() : idsOf(((AuthoringException) failure).batch());
    }

    void compare() {
      List<Integer> alive = List.copyOf(model.alive);
      same(surprises, List.of());
      same(calls, model.calls);
      calls.clear();
      model.calls.clear();
      same(idsOf(providers.stream().filter(p -> !p.entity().equals(Entity.NONE)).toList()), alive);
      same(applied.stream().sorted().toList(), alive);
      same(collected.stream().sorted().toList(), alive);
      same(app.isRunning(), model.running);
      same(toCreate(idsOf(app.authoring().pending())), toCreate(List.copyOf(model.pending)));
      if (model.running) {
        same((int) app.world().count(), alive.size());
        alive.forEach(this::compareEntity);
      }
    }

    /** Between runs, a persistent intent holds whether or not it is listed. */
    private List<Integer> toCreate(List<Integer> pending) {
      return pending.stream().filter(id -> model.running || !model.kept.contains(id)).toList();
    }

    private void compareEntity(int id) {
      Entity entity = providers.get(id).entity();
      same(app.world().get(entity, Size.class), new Size(id));
      List<Integer> children = new ArrayList<>();
      for (Entity child : app.world().children(entity)) {
        children.add(app.world().get(child, Size.class).value());
      }
      same(
          children.stream().sorted().toList(),
          model.alive.stream().filter(other -> model.specs.get(other).parent() == id).toList());
    }

    private List<Integer> idsOf(List<Provider> some) {
      return some.stream().map(providers::indexOf).toList();
    }

    private void same(Object actual, Object expected) {
      if (!actual.equals(expected)) {
        assertThat(actual).as("%s after %s", model.specs, history).isEqualTo(expected);
      }
    }

    private void call(Call call, int id) {
      calls.add(call + " " + id);
      if (model.faults.get(id) == call) {
        throw new IllegalStateException("planned");
      }
    }

    private void release(List<Integer> held, Integer id) {
      if (!held.remove(/* element */ id)) {
        surprises.add(id + " was released, but not held");
      }
    }

    private void failAt(Stage stage) {
      if (stage.name().equals(failing)) {
        throw new IllegalStateException("planned");
      }
    }

    private final class Sizing implements Converter {
      private final int id;
      private final boolean enabled;

      Sizing(int id, boolean enabled) {
        this.id = id;
        this.enabled = enabled;
      }

      @Override
      public boolean isEnabled() {
        return enabled;
      }

      @Override
      public void apply(Description entity) {
        call(Call.APPLY, id);
        for (int other : model.specs.get(id).after()) {
          if (providers.get(other).entity().equals(Entity.NONE)) {
            surprises.add(id + " cannot read the handle of " + other);
          }
        }
        entity.set(new Size(id));
        applied.add(id);
      }

      @Override
      public void link(Entity entity, Edit edit) {
        call(Call.LINK, id);
      }

      @Override
      public void destroy(Entity entity, Edit edit) {
        release(applied, id);
      }
    }
  }
}
