package dev.furrow.archetype;

import dev.furrow.spi.TypeKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One world's types and archetypes, with the edges between them cached. Both only ever grow.
 *
 * <p>Any thread may define types. Only the thread that changes the world may follow edges.
 */
public final class ArchetypeGraph {
  private final List<ComponentType> types = new ArrayList<>();
  private final Map<Signature, Archetype> archetypes = new HashMap<>();
  private final LongObjectHashMap<Archetype> addEdges = new LongObjectHashMap<>();
  private final LongObjectHashMap<Archetype> removeEdges = new LongObjectHashMap<>();
  private final Archetype root = intern(Signature.EMPTY);
  private int typeSets;

  /** Returns the archetype with no types. */
  public Archetype root() {
    return root;
  }

  public ComponentType defineType(String name, Layout layout) {
    return define(name, layout, null);
  }

  public ComponentType defineType(TypeKey key) {
    return define(key.type().getName() + "/" + key.name(), Layout.of(key.type()), key);
  }

  private synchronized ComponentType define(String name, Layout layout, @Nullable TypeKey key) {
    ComponentType type = new ComponentType(types.size(), name, layout, key);
    types.add(type);
    return type;
  }

  public synchronized TypeSet defineSet(Signature signature) {
    return new TypeSet(typeSets++, signature);
  }

  /** Returns the archetype with these types too. */
  public Archetype plus(Archetype from, TypeSet set) {
    return follow(from, set, true);
  }

  /** Returns the archetype without these types. */
  public Archetype minus(Archetype from, TypeSet set) {
    return follow(from, set, false);
  }

  private Archetype follow(Archetype from, TypeSet set, boolean adding) {
    LongObjectHashMap<Archetype> edges = adding ? addEdges : removeEdges;
    long edge = (long) set.id() << 32 | from.index();
    Archetype to = edges.get(edge);
    if (to == null) {
      Signature start = from.signature();
      to = intern(adding ? start.plus(set.signature()) : start.minus(set.signature()));
      edges.put(edge, to);
    }
    return to;
  }

  private synchronized Archetype intern(Signature signature) {
    Archetype archetype = archetypes.get(signature);
    if (archetype == null) {
      ComponentType[] members = signature.ids().mapToObj(types::get).toArray(ComponentType[]::new);
      archetype = new Archetype(archetypes.size(), signature, members);
      archetypes.put(signature, archetype);
    }
    return archetype;
  }
}
