package dev.furrow.scheduler;

import dev.furrow.query.kernel.Workspace;
import java.util.ArrayList;
import java.util.List;

/**
 * What one thread holds while it runs tasks.
 *
 * @param spans what it has recorded in the parallel section that is running
 */
record Worker(CommandBuffer commands, Workspace workspace, List<Span> spans) {
  Worker(int hand, CommandBuffer commands) {
    this(commands, new Workspace(hand, commands), new ArrayList<>());
  }
}
