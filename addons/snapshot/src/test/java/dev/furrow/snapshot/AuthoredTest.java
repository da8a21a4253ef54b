package dev.furrow.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.*;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.app.*;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AuthoredTest {
  record Lamp(int watts) implements Component {}

  static final class Lamps extends Feature {
    final Map<Entity, Lamp> lit = new HashMap<>();

    @Override
    protected void initialize() {
      collect(Lamp.class, lit::put, (entity, _) -> lit.remove(entity));
    }
  }

  private final Lamps first = new Lamps();
  private final Lamps second = new Lamps();

  private static App started(Lamps lamps, Provider... providers) {
    App app = App.builder().feature(Lamps.class, () -> lamps).manual().build();
    app.start();
    app.authoring().addAll(List.of(providers));
    app.world().tick();
    return app;
  }

  private static Provider lamp(int number) {
    return Provider.of("hall", number).set(new Lamp(number));
  }

  @Test
  void loadGivesProvidersTheirSavedEntitiesAndSubsystemsTheirEntries() throws IOException {
    Provider saved = lamp(2);
    Provider kept = lamp(2);
    Provider unsaved = lamp(3);
    try (App before = started(first, lamp(1), saved);
        App after = started(second, kept, unsaved)) {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      Snapshots.save(before.world(), file);

      Snapshots.load(after.world(), new ByteArrayInputStream(file.toByteArray()));

      assertThat(kept.entity()).isEqualTo(saved.entity());
      assertThat(unsaved.entity()).isEqualTo(Entity.NONE);
      assertThat(second.lit).hasSize(2).isEqualTo(first.lit);
      assertThat(Diff.between(before.world(), after.world())).isEmpty();

      after.authoring().remove(kept);
      after.world().tick();
      assertThat(second.lit.values()).containsExactly(new Lamp(1));
    }
  }

  @Test
  void subsystemsHearOfAnEntityThatARestoreBringsBack() {
    Provider provider = lamp(1);
    try (App app = started(first, provider);
        Snapshot snapshot = Snapshot.of(app.world())) {
      Entity entity = provider.entity();
      app.world().destroy(entity);
      assertThat(first.lit).isEmpty();

      snapshot.restore(app.world());
      assertThat(first.lit).containsOnlyKeys(entity);

      app.world().destroy(entity);
      assertThat(first.lit).isEmpty();
    }
  }

  @Test
  void providerDoesNotKeepAHandleThatAnotherTimelineGaveToAnotherEntity() {
    try (App app = started(first, lamp(1));
        Snapshot fork = Snapshot.of(app.world())) {
      Provider earlier = lamp(2);
      app.authoring().add(earlier);
      app.world().tick();
      Entity shared = earlier.entity();
      try (Snapshot branch = Snapshot.of(app.world())) {
        fork.restore(app.world());
        Provider later = lamp(3);
        app.authoring().add(later);
        app.world().tick();
        assertThat(later.entity()).isEqualTo(shared);

        branch.restore(app.world());

        assertThat(later.entity()).isEqualTo(Entity.NONE);
        assertThat(first.lit).hasSize(2).containsEntry(shared, new Lamp(2));
      }
    }
  }
}
