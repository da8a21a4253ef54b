package dev.furrow.storage;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.archetype.ArchetypeGraph;
import dev.furrow.archetype.BundleLayout;
import dev.furrow.archetype.ComponentType;
import dev.furrow.archetype.Layout;
import dev.furrow.archetype.Requirements;
import dev.furrow.archetype.Signature;
import dev.furrow.archetype.TypeSet;
import dev.furrow.spi.TypeKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The classes that one world has met. Any thread may look one up, since commands can meet a new
 * type in the middle of a parallel system: the tables are copied on write.
 */
public final class Catalog {
  private static final int RECENT = 256;

  /** Spares a change the map. Threads may race on it: what they need of an entry is final. */
  private final @Nullable BundleType[] recent = new BundleType[RECENT];

  private final Storage storage;
  private final ArchetypeGraph graph;
  private final List<Store> storesByType = new ArrayList<>();
  private volatile IdentityHashMap<Class<?>, Store> stores = new IdentityHashMap<>();
  private volatile IdentityHashMap<Class<?>, BundleType> bundles = new IdentityHashMap<>();
  private volatile BundleType[] bundlesById = new BundleType[0];
  private volatile LinkType[] linkTypes = {};
  private final Map<TypeKey, Store> keyed = new HashMap<>();

  Catalog(Storage storage, ArchetypeGraph graph) {
    this.storage = storage;
    this.graph = graph;
  }

  /** Returns a component's store, or throws with the reason that it cannot have one. */
  public Store store(Class<?> type) {
    Store store = stores.get(type);
    return store != null ? store : addStore(Layout.of(checked(type)));
  }

  /** Returns the store of a type that an add-on made. */
  public synchronized Store store(TypeKey key) {
    Store store = keyed.get(key);
    if (store == null) {
      store = StoreCompiler.newStore(storage, key.type(), () -> graph.defineType(key));
      TypeSet types = graph.defineSet(Signature.of(store.type().id()));
      store.alone = new BundleType(-1, BundleLayout.of(key.type()), types, new Store[] {store});
      storesByType.add(store);
      keyed.put(key, store);
    }
    return store;
  }

  /** Returns the bundle of one type alone. */
  BundleType alone(Store store) {
    BundleType bundle = store.alone;
    if (bundle == null) {
      bundle = bundle(store.layout().type());
      store.alone = bundle;
    }
    return bundle;
  }

  /** Returns a bundle's or a component's entry, or throws with the reason that it has none. */
  public BundleType bundle(Class<?> type) {
    BundleType bundle = recent[System.identityHashCode(type) & (RECENT - 1)];
    return bundle != null && bundle.type == type ? bundle : findBundle(type);
  }

  /** Returns the type of a part, and refuses a null. */
  public BundleType typeOf(Bundle part) {
    requireNonNull(part, "A component is null. Pass a record, or leave it out.");
    return bundle(part.getClass());
  }

  public BundleType bundle(int id) {
    return bundlesById[id];
  }

  /** Returns the ids of these components. */
  public Signature signature(List<Layout> components) {
    int[] ids = new int[components.size()];
    for (int i = 0; i < ids.length; i++) {
      ids[i] = store(components.get(i).type()).type().id();
    }
    return Signature.of(ids);
  }

  /** Returns the components that have a store of their own. */
  public List<Class<?>> classes() {
    return List.copyOf(stores.keySet());
  }

  /** Returns the types of link, sorted by name. Do not change the array. */
  LinkType[] linkTypes() {
    return linkTypes;
  }

  /** Tells the bundles that a store's observers or watches have changed. */
  synchronized void review(Store store) {
    for (BundleType bundle : bundlesById) {
      if (bundle.has(store)) {
        bundle.review();
      }
    }
  }

  synchronized Store store(ComponentType type) {
    return storesByType.get(type.id());
  }

  private BundleType findBundle(Class<?> type) {
    BundleType bundle = bundles.get(type);
    if (bundle == null) {
      bundle = addBundle(BundleLayout.of(checked(type)));
    }
    recent[System.identityHashCode(type) & (RECENT - 1)] = bundle;
    return bundle;
  }

  private synchronized Store addStore(Layout layout) {
    Store store = stores.get(layout.type());
    if (store == null) {
      List<Class<?>> requires = Requirements.of(layout.type());
      store =
          StoreCompiler.newStore(
              storage, layout.type(), () -> graph.defineType(layout.type().getName(), layout));
      store.requires = requires;
      storesByType.add(store);
      stores = plus(stores, layout.type(), store);
      if (store.links != null) {
        LinkType[] more = Arrays.copyOf(linkTypes, linkTypes.length + 1);
        more[linkTypes.length] = store.links;
        Arrays.sort(more, Comparator.comparing(links -> links.store.type().name()));
        linkTypes = more;
      }
      for (Class<?> type : requires) {
        Store required = store(type);
        required.isRequired = true;
        review(required);
      }
    }
    return store;
  }

  private synchronized BundleType addBundle(BundleLayout layout) {
    BundleType bundle = bundles.get(layout.type());
    if (bundle == null) {
      Store[] parts = layout.components().stream().map(this::addStore).toArray(Store[]::new);
      int id = bundlesById.length;
      bundle = new BundleType(id, layout, graph.defineSet(signature(layout.components())), parts);
      BundleType[] byId = Arrays.copyOf(bundlesById, id + 1);
      byId[id] = bundle;
      bundlesById = byId;
      bundles = plus(bundles, layout.type(), bundle);
    }
    return bundle;
  }

  private static <V> IdentityHashMap<Class<?>, V> plus(
      IdentityHashMap<Class<?>, V> map, Class<?> key, V value) {
    IdentityHashMap<Class<?>, V> copy = new IdentityHashMap<>(map);
    copy.put(key, value);
    return copy;
  }

  private static Class<?> checked(Class<?> type) {
    return requireNonNull(type, "The type is null. Pass a component's class.");
  }
}
