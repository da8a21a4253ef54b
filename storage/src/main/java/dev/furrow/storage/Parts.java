package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.Defaults;
import dev.furrow.archetype.Layout;
import dev.furrow.spi.StoredType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Components for one entity, as checked records. Changes take this form when they need more than
 * words: objects, lists, defaults, observers or a comparison. Immutable; any thread may make one.
 */
public final class Parts {
  public static final Parts NONE = new Parts(List.of());

  /**
   * One component.
   *
   * @param values its value, or those of its list; none for a link's tag, or while it has a maker
   * @param maker makes its value anew for each entity
   */
  record Part(Store store, List<Component> values, @Nullable Supplier<? extends Component> maker) {
    Part(Store store, List<Component> values) {
      this(store, values, null);
    }

    /** Returns a type's default, or null if it has none. */
    static @Nullable Part byDefault(Store store) {
      if (store.lists != null) {
        return new Part(store, List.of());
      }
      Supplier<Component> maker = Defaults.of(store.layout().type());
      Part part = maker == null ? null : new Part(store, List.of(), maker);
      return part != null && store.layout().fields().isEmpty() ? part.made() : part;
    }

    Component value() {
      return values.getFirst();
    }

    Part made() {
      if (maker == null) {
        return this;
      }
      Component value = maker.get();
      store.checkType(value);
      store.check(value);
      return new Part(store, List.of(value));
    }

    /** Returns whether copying one row's bytes and references gives it to another entity. */
    boolean isUniform() {
      return maker == null && store.lists == null;
    }
  }

  private final List<Part> parts;

  Parts(List<Part> parts) {
    this.parts = parts;
  }

  /** Splits the bundles of one call, or throws with the reason that they cannot be stored. */
  public static Parts of(Catalog catalog, Bundle... bundles) {
    requireNonNull(bundles, "The components are null. Pass records, or nothing.");
    Parts parts = new Parts(new ArrayList<>());
    for (Bundle bundle : bundles) {
      Iterator<Store> stores = Arrays.asList(catalog.typeOf(bundle).stores).iterator();
      BundleLayout.split(bundle, value -> parts.add(stores.next(), value));
    }
    return parts;
  }

  /** Returns a type's default, or throws if it has none. */
  public static Parts byDefault(Store store) {
    if (store.links != null) {
      throw store.noValue();
    }
    Part part = Part.byDefault(store);
    if (part == null) {
      throw new IllegalArgumentException(
          "%s has no default. Give it a constructor with no parameters, or set() a value."
              .formatted(store.layout().name()));
    }
    return new Parts(List.of(part));
  }

  static Parts tagOf(LinkType links) {
    return new Parts(List.of(new Part(links.store, List.of())));
  }

  static IllegalArgumentException givenTwice(Store store) {
    return new IllegalArgumentException(
        "%s is given twice, and an entity has one of each type. Pass it once."
            .formatted(store.layout().name()));
  }

  List<Part> all() {
    return parts;
  }

  boolean has(Store store) {
    return positionOf(store) >= 0;
  }

  /** Returns whether a row's value would go. An object that is set again stays in use. */
  @SuppressWarnings("ReferenceEquality")
  boolean replaces(Store store, int location) {
    int position = positionOf(store);
    return position >= 0
        && (store.layout().kind() != Layout.Kind.OBJECT
            || parts.get(position).maker != null
            || parts.get(position).value() != store.valueAt(location));
  }

  boolean areAllIn(Table table) {
    for (Part part : parts) {
      if (!table.has(part.store)) {
        return false;
      }
    }
    return true;
  }

  /** Returns these components and some others, which win. */
  Parts plus(Parts overrides) {
    if (parts.isEmpty() || overrides.parts.isEmpty()) {
      return parts.isEmpty() ? overrides : this;
    }
    List<Part> both = new ArrayList<>(overrides.parts);
    for (Part part : parts) {
      if (!overrides.has(part.store)) {
        both.add(part);
      }
    }
    return new Parts(both);
  }

  /** Returns these components and those of some calls and keyed types, of which the last win. */
  Parts overriddenBy(Catalog catalog, List<Bundle[]> calls, List<StoredType.Value> keyed) {
    Parts all = this;
    for (Bundle[] call : calls) {
      all = all.plus(of(catalog, call));
    }
    List<Part> more = new ArrayList<>(all.parts.size() + keyed.size());
    more.addAll(all.parts);
    for (StoredType.Value each : keyed) {
      Store store = (Store) each.type();
      store.checkType(each.value());
      more.add(new Part(store, List.of(each.value())));
    }
    return new Parts(more);
  }

  Parts without(Store store) {
    return new Parts(parts.stream().filter(part -> !part.store.equals(store)).toList());
  }

  /** Adds the defaults of the types that these require, and that an entity of a table lacks. */
  Parts completed(@Nullable Table table) {
    Parts complete = this;
    for (Part part : parts) {
      for (Class<?> type : part.store.requires) {
        Store required = part.store.storage.catalog().store(type);
        if (!complete.has(required) && (table == null || !table.has(required))) {
          Part added = Part.byDefault(required);
          if (added == null) {
            throw new IllegalArgumentException(
                ("%s requires %s, which has no default. Pass one too, or give it a constructor with"
                        + " no parameters.")
                    .formatted(part.store.layout().name(), required.layout().name()));
          }
          complete = new Parts(List.of(added)).plus(complete);
        }
      }
    }
    return complete;
  }

  /** Returns these components for one entity, with each maker called. */
  Parts made() {
    for (Part part : parts) {
      if (part.maker != null) {
        List<Part> made = new ArrayList<>(parts);
        made.replaceAll(Part::made);
        return new Parts(made);
      }
    }
    return this;
  }

  /** Throws if one mutable object would be given to several entities. */
  void refuseSharing(String remedy) {
    for (Part part : parts) {
      if (part.maker == null && part.store.layout().kind() == Layout.Kind.OBJECT) {
        throw new IllegalArgumentException(
            ("%s is a mutable object, which several entities would share. %s; to share it, wrap it"
                    + " in a record.")
                .formatted(part.store.layout().name(), remedy));
      }
    }
  }

  private void add(Store store, Component value) {
    if (store.links != null) {
      throw store.noValue();
    }
    store.check(value);
    int known = positionOf(store);
    if (known < 0) {
      parts.add(
          new Part(store, store.lists == null ? List.of(value) : new ArrayList<>(List.of(value))));
    } else if (store.lists != null) {
      parts.get(known).values.add(value);
    } else {
      throw givenTwice(store);
    }
  }

  private int positionOf(Store store) {
    int position = parts.size() - 1;
    while (position >= 0 && !parts.get(position).store.equals(store)) {
      position--;
    }
    return position;
  }
}
