package dev.furrow.scheduler;

import static dev.furrow.scheduler.Action.DONE;
import static dev.furrow.scheduler.Action.SKIPPED;

import dev.furrow.Bundle;
import dev.furrow.Link;
import dev.furrow.MultiComponent;
import dev.furrow.Prefab;
import dev.furrow.Query;
import dev.furrow.query.QuerySelection;
import dev.furrow.storage.BulkSpawn;
import dev.furrow.storage.Copier;
import dev.furrow.storage.LinkType;
import dev.furrow.storage.Parts;
import dev.furrow.storage.Resources;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Sweep;
import dev.furrow.storage.events.Events;
import java.util.function.ToLongFunction;

/**
 * Makes the commands that are not words. Each checks its input now, so that the error names the
 * system and the entity that gave it. Any thread may call it.
 */
record Actions(Storage storage, Events events) {
  Action spawn(Bundle... bundles) {
    Parts parts = Parts.of(storage.catalog(), bundles);
    return () -> storage.edits().spawn(parts);
  }

  Action spawn(Prefab prefab, Bundle... overrides) {
    var _ = storage.recipes().partsOf(prefab);
    Parts parts = Parts.of(storage.catalog(), overrides);
    return () -> BulkSpawn.oneOfPrefab(storage, prefab, parts);
  }

  Action copy(long handle, Bundle[] overrides) {
    Parts parts = Parts.of(storage.catalog(), overrides);
    return () -> isAlive(handle) ? Copier.copy(storage, handle, parts) : SKIPPED;
  }

  Action set(long handle, Bundle[] bundles) {
    Parts parts = Parts.of(storage.catalog(), bundles);
    return () -> storage.edits().set(handle, parts) ? DONE : SKIPPED;
  }

  Action add(long handle, Class<?> type) {
    Parts parts = Parts.byDefault(storage.catalog().store(type));
    return () -> isAlive(handle) ? done(storage.edits().add(handle, parts)) : SKIPPED;
  }

  Action append(long handle, MultiComponent value) {
    Parts parts = Parts.of(storage.catalog(), value);
    return () -> storage.edits().appendValue(handle, parts) ? DONE : SKIPPED;
  }

  Action sweep(Query query, ToLongFunction<Sweep> change) {
    QuerySelection selection = QuerySelection.of(query, storage);
    return () -> done(change.applyAsLong(selection.sweep()));
  }

  Action link(long source, Link link, long target) {
    var _ = storage.linker().typeOf(link);
    return () -> storage.linker().link(source, link, target) ? DONE : SKIPPED;
  }

  Action unlink(long source, Class<?> type, long target) {
    LinkType links = storage.catalog().store(type).asLinks();
    return () ->
        isAlive(source) && isAlive(target)
            ? done(storage.linker().unlink(source, links, target))
            : SKIPPED;
  }

  Action send(Object event) {
    events.check(event);
    return () -> {
      events.send(event);
      return DONE;
    };
  }

  Action setResource(Object value) {
    Class<?> type = Resources.typeOf(value);
    return () -> done(storage.resources().set(type, value));
  }

  private boolean isAlive(long handle) {
    return storage.locate(handle) >= 0;
  }

  @SuppressWarnings("UnusedVariable") // A command has nobody to give its call's result to.
  private static long done(Object result) {
    return DONE;
  }
}
