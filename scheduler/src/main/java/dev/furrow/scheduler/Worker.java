package dev.furrow.scheduler;

import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.events.Outbox;
import java.util.ArrayList;
import java.util.List;

/**
 * What one thread holds while it runs tasks.
 *
 * @param spans what it has recorded in the parallel stage that is running
 */
record Worker(CommandBuffer commands, Workspace workspace, List<Span> spans) {
  Worker(CommandBuffer commands, Outbox outbox) {
    this(commands, new Workspace(commands, outbox), new ArrayList<>());
  }

  /** Lets the calling thread record commands and send events, or no thread. */
  void setOpen(boolean open) {
    commands.setOpen(open);
    workspace.outbox().setOpen(open);
  }
}
