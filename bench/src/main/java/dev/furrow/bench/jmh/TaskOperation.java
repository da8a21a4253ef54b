package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/** One run of a task. */
public abstract class TaskOperation extends Operation {
  @SuppressWarnings("NullAway.Init") // JMH sets the parameters after construction.
  private Task task;

  /** Opens the chosen library's side, at the chosen size. */
  abstract Task newTask();

  @Override
  final void open() {
    task = newTask();
  }

  @Override
  final void warmUp() {
    task.warmUp();
  }

  @Benchmark
  public final void run() {
    task.run();
  }

  @Override
  final void rehearse(List<Object> results) {
    run();
    results.add(task.result());
  }

  @Override
  public final void close() {
    task.close();
  }
}
