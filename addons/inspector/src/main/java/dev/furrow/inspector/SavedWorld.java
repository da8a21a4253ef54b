package dev.furrow.inspector;

import dev.furrow.spi.view.FrozenView;
import dev.furrow.spi.view.WorldView;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A world that does not change: a file's, or one past tick of a live one. */
final class SavedWorld implements Subject {
  private final FrozenView view;
  private final Status status;
  private boolean closed;

  SavedWorld(FrozenView view) {
    this.view = view;
    this.status = new Status(State.SAVED, view.tick(), view.count(), List.of());
  }

  @Override
  public Status status() {
    return status;
  }

  @Override
  public synchronized <T> T read(Topic topic, @Nullable Long at, Function<WorldView, T> question) {
    if (closed) {
      throw Refusal.closed();
    } else if (at != null && at != status.tick()) {
      throw new Refusal(404, "A saved world has only tick " + status.tick() + ". Leave out 'at'.");
    }
    return question.apply(view);
  }

  @Override
  public long pastBytes() {
    return 0;
  }

  @Override
  public Timeline.Series timeline() {
    return new Timeline().series();
  }

  @Override
  public void pause() {}

  @Override
  public void control(Pauses.Order order) {
    throw new Refusal(409, "A saved world does not run. Load it into its program for that.");
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      view.close();
    }
  }
}
