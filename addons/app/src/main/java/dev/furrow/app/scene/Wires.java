package dev.furrow.app.scene;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kinds of work that a scene leaves until its entities exist. */
final class Wires {
  private Wires() {}

  /** Sets a component that names an entity. */
  static Wire setting(Part part, @Nullable Component base) {
    return (self, handles, edit) -> {
      List<Bundle> values = new ArrayList<>();
      part.addTo(values, base, handles);
      edit.set(self, values.toArray(new Bundle[0]));
    };
  }

  /** Gives an empty list, which no arguments of {@code set} stand for. */
  static Wire emptying(Part part) {
    Class<? extends MultiComponent> type = part.type().type().asSubclass(MultiComponent.class);
    return (self, _, edit) -> {
      if (!edit.add(self, type)) {
        edit.multi(self, type).clear();
      }
    };
  }

  /** Makes a link. Its record is made now, to check it, and again only if it names an entity. */
  static Wire linking(Part part, Target to) {
    Link checked = recordOf(part, Target.STAND_INS);
    return part.namesAnEntity()
        ? (self, handles, edit) -> edit.link(self, recordOf(part, handles), to.handle(handles))
        : (self, handles, edit) -> edit.link(self, checked, to.handle(handles));
  }

  private static Link recordOf(Part part, Handles handles) {
    return (Link) requireNonNull(Pending.completed(part.value(), null, handles));
  }
}
