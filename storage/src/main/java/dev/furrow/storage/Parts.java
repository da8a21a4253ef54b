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
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Components for one entity, as checked records. Changes take this form when they need more than
 * words: objects, lists, defaults, observers or a comparison. Immutable; any thread may make one.
 */
public final class Parts {
  public static final Parts NONE = new Parts();

  /**
   * One component.
   *
   * @param one its value; none for a list or a link's tag, or while it has a maker
   * @param values those of its list
   * @param maker makes its value anew for each entity
   */
  record Part(
      Store store,
      @Nullable Component one,
      List<Component> values,
      @Nullable Supplier<? extends Component> maker) {
    Part(Store store, Component value) {
      this(store, value, List.of(), null);
    }

    /** Takes a list's values, a plain type's one value, or none for a link's tag. */
    Part(Store store, List<Component> values) {
      this(store, store.lists != null || values.isEmpty() ? null : values.getFirst(), values, null);
    }

    Part(Store store, Supplier<? extends Component> maker) {
      this(store, null, List.of(), maker);
    }

    /** Returns a type's default, or null if it has none. */
    static @Nullable Part byDefault(Store store) {
      if (store.lists != null) {
        return new Part(store, List.of());
      }
      Supplier<Component> maker = Defaults.of(store.layout().type());
      Part part = maker == null ? null : new Part(store, maker);
      return part != null && store.layout().fields().isEmpty() ? part.made() : part;
    }

    Component value() {
      return one != null ? one : values.getFirst();
    }

    Part made() {
      if (maker == null) {
        return this;
      }
      Component value = maker.get();
      store.checkType(value);
      store.check(value);
      return store.lists == null ? new Part(store, value) : new Part(store, List.of(value));
    }

    /** Returns whether copying one row's bytes and references gives it to another entity. */
    boolean isUniform() {
      return maker == null && store.lists == null;
    }
  }

  /** Only {@link #of} leaves nulls at its end, and only while it fills it. */
  private Part[] parts;

  Parts(Part... parts) {
    this.parts = parts;
  }

  /** Splits the bundles of one call, or throws with the reason that they cannot be stored. */
  public static Parts of(Catalog catalog, Bundle... bundles) {
    requireNonNull(bundles, "The components are null. Pass records, or nothing.");
    if (bundles.length == 0) {
      return NONE;
    }
    Parts all = new Parts(new Part[bundles.length]);
    int size = 0;
    for (Bundle bundle : bundles) {
      Store[] stores = catalog.typeOf(bundle).stores;
      if (bundle instanceof Component value) {
        size = all.add(size, stores[0], value);
      } else {
        List<Component> values = new ArrayList<>(stores.length);
        BundleLayout.split(bundle, values::add);
        all.parts = Arrays.copyOf(all.parts, all.parts.length + stores.length - 1);
        for (int i = 0; i < stores.length; i++) {
          size = all.add(size, stores[i], values.get(i));
        }
      }
    }
    return size == all.parts.length ? all : new Parts(Arrays.copyOf(all.parts, size));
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
    return new Parts(part);
  }

  static Parts tagOf(LinkType links) {
    return new Parts(new Part(links.store, List.of()));
  }

  static IllegalArgumentException givenTwice(Store store) {
    return new IllegalArgumentException(
        "%s is given twice, and an entity has one of each type. Pass it once."
            .formatted(store.layout().name()));
  }

  /** Do not change the array. */
  Part[] all() {
    return parts;
  }

  boolean has(Store store) {
    return positionOf(store, parts.length) >= 0;
  }

  /** Returns whether a row's value would go. An object that is set again stays in use. */
  @SuppressWarnings("ReferenceEquality")
  boolean replaces(Store store, int location) {
    int position = positionOf(store, parts.length);
    return position >= 0
        && (store.layout().kind() != Layout.Kind.OBJECT
            || parts[position].maker != null
            || parts[position].value() != store.valueAt(location));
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
    if (parts.length == 0 || overrides.parts.length == 0) {
      return parts.length == 0 ? overrides : this;
    }
    int size = overrides.parts.length;
    for (Part part : parts) {
      size += overrides.has(part.store) ? 0 : 1;
    }
    Part[] both = new Part[size];
    int next = 0;
    for (Part part : overrides.parts) {
      both[next++] = part;
    }
    for (Part part : parts) {
      if (!overrides.has(part.store)) {
        both[next++] = part;
      }
    }
    return new Parts(both);
  }

  /** Returns these components and those of some calls and keyed types, of which the last win. */
  Parts overriddenBy(Catalog catalog, List<Bundle[]> calls, List<StoredType.Value> keyed) {
    Parts all = this;
    for (int i = 0; i < calls.size(); i++) {
      all = all.plus(of(catalog, calls.get(i)));
    }
    Part[] more = Arrays.copyOf(all.parts, all.parts.length + keyed.size());
    for (int i = 0; i < keyed.size(); i++) {
      Store store = (Store) keyed.get(i).type();
      store.checkType(keyed.get(i).value());
      more[all.parts.length + i] = new Part(store, keyed.get(i).value());
    }
    return new Parts(more);
  }

  Parts without(Store store) {
    return new Parts(
        Arrays.stream(parts).filter(part -> !part.store.equals(store)).toArray(Part[]::new));
  }

  /** Adds the defaults of the types that these require, and that an entity of a table lacks. */
  Parts completed(@Nullable Table table) {
    Parts complete = this;
    for (Part part : parts) {
      for (int i = 0; i < part.store.requires.size(); i++) {
        Store required = part.store.storage.catalog().store(part.store.requires.get(i));
        if (!complete.has(required) && (table == null || !table.has(required))) {
          Part added = Part.byDefault(required);
          if (added == null) {
            throw new IllegalArgumentException(
                ("%s requires %s, which has no default. Pass one too, or give it a constructor with"
                        + " no parameters.")
                    .formatted(part.store.layout().name(), required.layout().name()));
          }
          complete = new Parts(added).plus(complete);
        }
      }
    }
    return complete;
  }

  /** Returns these components for one entity, with each maker called. */
  Parts made() {
    for (Part part : parts) {
      if (part.maker != null) {
        Part[] made = new Part[parts.length];
        Arrays.setAll(made, i -> parts[i].made());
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

  /** Returns how many there then are. */
  private int add(int size, Store store, Component value) {
    if (store.links != null) {
      throw store.noValue();
    }
    store.check(value);
    int known = positionOf(store, size);
    if (known < 0) {
      parts[size] =
          store.lists == null
              ? new Part(store, value)
              : new Part(store, new ArrayList<>(List.of(value)));
      return size + 1;
    } else if (store.lists == null) {
      throw givenTwice(store);
    }
    parts[known].values.add(value);
    return size;
  }

  private int positionOf(Store store, int size) {
    int position = size - 1;
    while (position >= 0 && !parts[position].store.equals(store)) {
      position--;
    }
    return position;
  }
}
