package dev.furrow.world;

import dev.furrow.Entity;
import dev.furrow.scheduler.Scheduler;
import dev.furrow.spi.view.Fact;
import dev.furrow.spi.view.Facts;
import dev.furrow.spi.view.Opened;
import dev.furrow.spi.view.Plan;
import dev.furrow.spi.view.TableView;
import dev.furrow.spi.view.WorldView;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Views;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A world as it is now. Whoever uses it must keep changes out. */
final class LiveView implements WorldView {
  private final Storage storage;
  private final Scheduler scheduler;
  private final Views rows;

  LiveView(Storage storage, Scheduler scheduler) {
    this.storage = storage;
    this.scheduler = scheduler;
    this.rows = new Views(storage);
  }

  @Override
  public long tick() {
    return scheduler.completedTicks();
  }

  @Override
  public long count() {
    return storage.count();
  }

  @Override
  public long memoryUsed() {
    return storage.memoryUsed();
  }

  @Override
  public List<TableView> tables() {
    return rows.tables();
  }

  @Override
  public boolean hasDeadRows() {
    return rows.hasDeadRows();
  }

  @Override
  public @Nullable Row find(Entity entity) {
    return rows.find(entity);
  }

  @Override
  public List<Ties> links(Entity entity, int most) {
    return rows.links(entity, most);
  }

  @Override
  public SortedMap<String, @Nullable Object> resources() {
    SortedMap<String, @Nullable Object> byName = new TreeMap<>();
    storage.resources().view().forEach((type, value) -> byName.put(type.getName(), value));
    return byName;
  }

  @Override
  public Opened open(Object value, int most) {
    return new Opener(storage.extensions().inOrderMade()).open(value, most);
  }

  @Override
  public List<Fact> addOns() {
    Facts facts = new Facts(this);
    return storage.extensions().inOrderMade().stream()
        .flatMap(addOn -> addOn.describe(facts).stream())
        .toList();
  }

  @Override
  public Plan plan() {
    return scheduler.plan();
  }
}
