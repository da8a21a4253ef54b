package dev.furrow.app.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.World;
import dev.furrow.app.TypeCheck;
import dev.furrow.app.discovery.checked.Checked;
import dev.furrow.app.discovery.checked.deep.Forgotten;
import dev.furrow.app.discovery.faulty.Faulty;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TypeCheckTest {
  private static final String CHECKED = Checked.class.getPackageName();

  @AutoClose private final World world = World.builder().threads(1).build();

  @Test
  void passesOnceEveryMarkedTypeIsRegistered() throws Exception {
    Discovery.of(List.of(Checked.class), Base.class).register(Checked.class, world);
    world.register(Checked.Sent.class, Forgotten.class);
    TypeCheck.assertRegistered(world, CHECKED);
  }

  @Test
  void listsAllThatIsMissingAndLeavesTheWorldAsItWas() {
    List<Class<?>> before = world.catalogue().types();
    assertThatThrownBy(() -> TypeCheck.assertRegistered(world, CHECKED))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Checked$Box is not in the catalogue",
            "Checked$Player has a prefab, player, that is not in the catalogue",
            "Checked$Sent is not in the catalogue. It is generic",
            "deep.Forgotten is not in the catalogue")
        .hasMessageNotContainingAny("Shape", "Cube");
    assertThat(world.catalogue().types()).isEqualTo(before);
    assertThat(world.catalogue().prefabs()).isEmpty();
  }

  @Test
  void givesTheReasonThatATypeCannotBeStored() {
    assertThatThrownBy(() -> TypeCheck.assertRegistered(world, Faulty.class.getPackageName()))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Chain cannot be stored: its field next contains itself",
            "Bang is an Event, but not a record",
            "Bomb gives no prefab: java.io.IOException: no fuse");
  }

  @Test
  void packageWithNoClassesFails() {
    assertThatThrownBy(() -> TypeCheck.assertRegistered(world, CHECKED.replace("checked", "check")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("has no classes");
  }
}
