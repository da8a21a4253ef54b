package dev.furrow.app.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.app.discovery.farm.Farm;
import dev.furrow.app.discovery.shared.Shared.ColdNight;
import dev.furrow.app.discovery.shared.Shared.Day;
import dev.furrow.app.discovery.shared.Shared.LongNight;
import dev.furrow.app.discovery.shared.Shared.Night;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
  @Test
  void registersOnlyConcreteMarkedTypesOfThePackagesBelowTheBase() throws Exception {
    assertThat(Found.by(Farm.class).types())
        .containsExactlyInAnyOrder(
            "Position",
            "Tag",
            "Owns",
            "Seed",
            "Wheat",
            "Rained",
            "Alarm",
            "Season",
            "Tractor",
            "Moisture",
            "Stone");
  }

  @Test
  void registersThePrefabOfAClassAndOfEachConstant() throws Exception {
    assertThat(Found.by(Farm.class).prefabs()).containsExactly("COW", "HEN", "scarecrow");
  }

  @Test
  void systemsComeByClassNameThenMemberName() throws Exception {
    assertThat(Found.by(Farm.class).systems()).containsExactly("dig", "water", "harvest", "plough");
  }

  @Test
  void eachCallMakesNewSystemObjects() throws Exception {
    Discovery discovery = Discovery.of(List.of(Farm.class), Base.class);
    assertThat(discovery.systems(Farm.class).getLast())
        .isNotSameAs(discovery.systems(Farm.class).getLast());
  }

  @Test
  void whatIsInsideADisabledFeatureIsLeftOut() throws Exception {
    Found found = Found.by(Day.class);
    assertThat(found.types()).containsExactlyInAnyOrder("Common", "Sun", "Cloud");
    assertThat(found.systems()).isEmpty();
  }

  @Test
  void innermostFeatureOwnsANestedType() throws Exception {
    assertThat(Found.by(Day.Noon.class).types()).containsExactlyInAnyOrder("Common", "Heat");
  }

  @Test
  void looseTypeFallsToTheFirstFeatureWithItsPackage() throws Exception {
    assertThat(Found.by(Night.class, List.of(Day.class, Night.class)).types())
        .containsExactly("Moon");
    assertThat(Found.by(Night.class, List.of(Night.class, Day.class)).types())
        .containsExactly("Common", "Moon");
  }

  @Test
  void sharedSuperclassFallsToItsFirstSubclass() throws Exception {
    List<Class<?>> enabled = List.of(LongNight.class, ColdNight.class);
    assertThat(Found.by(LongNight.class, enabled).types()).contains("Moon");
    assertThat(Found.by(LongNight.class, enabled).systems()).hasSize(1);
    assertThat(Found.by(ColdNight.class, enabled))
        .isEqualTo(new Found(List.of(), List.of(), List.of()));
  }

  @Test
  void superclassThatIsEnabledKeepsItsOwn() throws Exception {
    List<Class<?>> enabled = List.of(LongNight.class, Night.class);
    assertThat(Found.by(LongNight.class, enabled).systems()).isEmpty();
    assertThat(Found.by(Night.class, enabled).systems()).hasSize(1);
  }

  @Test
  void anonymousFeatureHasThePackagesOfItsSuperclass() throws Exception {
    assertThat(Found.by(new Night() {}.getClass()).types()).contains("Common", "Moon");
  }

  @Test
  void refusesClassesThatAreNotItsFeatures() {
    assertThatThrownBy(() -> Discovery.of(List.of(String.class), Base.class))
        .hasMessageContaining("java.lang.String is not a feature");
    assertThatThrownBy(() -> Discovery.of(List.of(), Base.class).systems(Day.class))
        .hasMessageContaining("Day was not looked through");
  }
}
