package dev.furrow.scheduler;

import dev.furrow.query.kernel.Workspace;

/** What one thread holds while it runs tasks. Number 0 is always the thread that ticks. */
record Worker(int number, CommandBuffer commands, Workspace workspace) {}
