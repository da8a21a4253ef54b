package dev.furrow.query;

import dev.furrow.archetype.Signature;
import dev.furrow.storage.Table;
import dev.furrow.storage.Tables;
import java.util.ArrayList;
import java.util.List;

/**
 * The tables that have all of some types and none of others. It tests each table once, ever. Only
 * the thread that holds the world may call it.
 */
public final class Query {
  private final Tables tables;
  private final Signature required;
  private final Signature excluded;
  private final List<Table> matched = new ArrayList<>();
  private int tested;

  Query(Tables tables, Signature required, Signature excluded) {
    this.tables = tables;
    this.required = required;
    this.excluded = excluded;
  }

  /** Returns the matching tables in the order made. The list only grows; do not change it. */
  public List<Table> tables() {

    for (; tested < tables.size(); tested++) {
      Table table = tables.get(tested);
      Signature types = table.archetype().signature();
      if (types.containsAll(required) && !types.intersects(excluded)) {
        matched.add(table);
      }
    }

    return matched;
  }

  /** Returns false if no entity can ever match both. */
  public boolean mayOverlap(Query other) {
    return !required.intersects(other.excluded) && !excluded.intersects(other.required);
  }
}
