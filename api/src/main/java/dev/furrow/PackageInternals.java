package dev.furrow;

import dev.furrow.spi.Coding;
import dev.furrow.spi.Internals;
import dev.furrow.spi.Placement;
import dev.furrow.spi.PrefabDefinition;
import dev.furrow.spi.Selection;
import dev.furrow.spi.SystemDefinition;

/** Passes on the members that this package keeps from users. */
final class PackageInternals implements Internals {
  @Override
  public SystemDefinition definitionOf(Spec<?> spec) {
    return spec.definition();
  }

  @Override
  public SystemSpec specOf(SystemDefinition definition) {
    return new SystemSpec(definition);
  }

  @Override
  public PrefabDefinition definitionOf(Prefab prefab) {
    return prefab.definition();
  }

  @Override
  public double stepOf(Group group) {
    return group.step();
  }

  @Override
  public Placement placementOf(Group group) {
    return group.placement();
  }

  @Override
  public Selection selectionOf(Query query) {
    return query.selection();
  }

  @Override
  public Query queryOf(Selection selection) {
    return Query.of(selection);
  }

  @Override
  public Coding<?, ?> codingOf(Codec<?, ?> codec) {
    return codec.coding;
  }

  @Override
  public Entities listed(long[] bits, int size) {
    return Entities.wrap(bits, size);
  }

  @Override
  public Entities spaced(long first, long step, int size) {
    return Entities.spaced(first, step, size);
  }

  @Override
  public long keyOf(Rng rng) {
    return rng.key();
  }

  @Override
  public long positionOf(Rng rng) {
    return rng.position();
  }

  @Override
  public void reset(Rng rng, long key, long position) {
    rng.reset(key, position);
  }
}
