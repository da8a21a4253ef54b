package dev.furrow.scheduler;

import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Catalog;
import java.util.ArrayList;
import java.util.List;

/**
 * What one thread holds while it runs tasks.
 *
 * @param spans what it has recorded in the parallel stage that is running
 */
record Worker(CommandBuffer commands, Workspace workspace, List<Span> spans) {
  Worker(Catalog catalog) {
    this(new CommandBuffer(catalog), new Workspace(), new ArrayList<>());
  }
}
