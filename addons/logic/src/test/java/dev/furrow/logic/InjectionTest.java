package dev.furrow.logic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.World;
import java.util.List;
import org.junit.jupiter.api.Test;

class InjectionTest extends InWorld {
  interface Weapon {}

  record Sword() implements Weapon {}

  record Bow() implements Weapon {}

  record Settings(int speed) {}

  static class Runs extends Logic {
    @Inject Settings settings;
    Settings atInit;

    @Override
    protected void init(Actor self) {
      atInit = settings;
    }
  }

  static final class Fights extends Runs {
    @Inject(optional = true)
    private Weapon weapon;

    @Inject World world;
  }

  static final class Duels extends Logic {
    @Inject Weapon left;
    @Inject Sword right;
  }

  @Test
  void entitysObjectReachesLogicsAddedLaterAndWinsOverTheResource() {
    world.setResource(new Settings(1));
    Runs first = new Runs();
    Fights later = new Fights();
    Runs plain = new Runs();
    Actor actor = spawn(first);
    spawn(plain);

    actor.inject(new Settings(2));
    actor.add(later);
    world.tick();

    assertThat(List.of(first.atInit, later.atInit, plain.atInit))
        .containsExactly(new Settings(2), new Settings(2), new Settings(1));
    assertThat(later.world).isSameAs(world);
    assertThat(later.weapon).isNull();
  }

  @Test
  void fieldsFollowTheResourceButKeepWhatWasInjected() {
    world.setResource(new Settings(1));
    Fights plain = new Fights();
    Fights own = new Fights();
    spawn(plain);
    logics.spawn(draft -> draft.inject(new Settings(9)).inject(new Bow()).add(own));
    world.tick();

    world.setResource(new Settings(2));
    world.setResource(new Sword());
    world.tick();

    assertThat(List.of(plain.settings, plain.weapon, own.settings, own.weapon))
        .containsExactly(new Settings(2), new Sword(), new Settings(9), new Bow());
  }

  @Test
  void injectionThatMatchesNoFieldSaysSo() {
    assertThatThrownBy(() -> spawn(new Runs()).inject(new Bow()))
        .hasMessageContaining("The Bow matches no field")
        .hasMessageContaining("[Runs]");
    assertThatThrownBy(() -> logics.spawn(draft -> draft.add(new Runs()).inject(new Bow())))
        .hasMessageContaining("matches no field");
    assertThat(world.count()).isEqualTo(1);
  }

  @Test
  void ambiguousInjectionSaysSoAndChangesNothing() {
    Fights fights = new Fights();
    Actor both = spawn(fights, new Duels());
    Actor armed = spawn(new Fights());
    armed.inject(new Sword());

    assertThatThrownBy(() -> both.inject(new Sword()))
        .hasMessageContaining("ambiguous: it matches both Duels.left and Duels.right");
    assertThatThrownBy(() -> armed.add(new Duels())).hasMessageContaining("ambiguous");

    assertThat(fights.weapon).isNull();
    assertThat(armed.logics()).hasSize(1);
  }

  @Test
  void resourcesAreNotAmbiguousOnceNoLogicTakesThem() {
    world.setResource(new Settings(1));
    Actor actor = spawn(new Fights());
    world.tick();
    actor.destroy();

    world.setResource(new Sword());
    world.setResource(new Bow());

    assertThatCode(world::tick).doesNotThrowAnyException();
  }

  @Test
  void missingOrAmbiguousResourceIsNamedAndCanBePutRight() {
    Fights fights = new Fights();
    spawn(fights);
    assertThatThrownBy(world::tick).hasMessageContaining("Nothing matches Fights.settings");

    world.setResource(new Settings(1));
    world.setResource(new Sword());
    world.setResource(new Bow());
    assertThatThrownBy(world::tick)
        .hasMessageContaining("Fights.weapon is ambiguous: the resources [Bow, Sword]");

    world.setResource(Weapon.class, new Bow());
    world.tick();
    assertThat(List.of(fights.atInit, fights.weapon)).containsExactly(new Settings(1), new Bow());
  }
}
