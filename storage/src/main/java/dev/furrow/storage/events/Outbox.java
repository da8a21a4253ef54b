package dev.furrow.storage.events;

import dev.furrow.EventWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events that one system sends from one thread. While it is known to run in serial order they
 * go straight to the world's logs; otherwise it holds them, in stretches that {@link
 * Events#deliver} puts in order.
 */
public final class Outbox implements EventWriter<Object> {
  record Stretch(long order, Sender sender, long from, int count) {}

  final List<Stretch> stretches = new ArrayList<>();
  final List<Sender> senders = new ArrayList<>();

  private final Events events;
  private final Map<Class<?>, Sender> byType = new HashMap<>();
  private @Nullable Thread owner;
  private @Nullable Sender latest;
  private boolean holding;

  public Outbox(Events events) {
    this.events = events;
  }

  /** Lets the calling thread send, or no thread. */
  public void setOpen(boolean open) {
    owner = open ? Thread.currentThread() : null;
  }

  public void setHolding(boolean holding) {
    if (this.holding != holding) {
      this.holding = holding;
      senders.forEach(this::aim);
    }
  }

  /** Returns the quickest writer for a class, which still takes any other. */
  public EventWriter<Object> writerOf(Class<?> type) {
    return senderOf(type);
  }

  @Override
  public void send(Object event) {
    if (!isOpen()) {
      throw new IllegalStateException(
          "This EventWriter was kept after its system's call, or passed to another thread. Use it"
              + " only inside the call; between ticks, call the World or its inbox().");
    }
    post(event);
  }

  /** Gives the events held since the last call their place in serial order. */
  public void endStretch(long order) {
    for (int i = 0; holding && i < senders.size(); i++) {
      Sender sender = senders.get(i);
      if (sender.held.end > sender.heldFrom) {
        int count = (int) (sender.held.end - sender.heldFrom);
        stretches.add(new Stretch(order, sender, sender.heldFrom, count));
        sender.heldFrom = sender.held.end;
      }
    }
  }

  boolean isOpen() {
    return owner == Thread.currentThread();
  }

  void post(Object event) {
    senderOf(Events.typeOf(event)).add(event);
  }

  private Sender senderOf(Class<?> type) {
    Sender sender = latest;
    if (sender == null || sender.shared.layout.type() != type) {
      sender = byType.get(type);
      if (sender == null) {
        sender = EventCompiler.newSender(this, events.logOf(type));
        aim(sender);
        byType.put(type, sender);
        senders.add(sender);
      }
      latest = sender;
    }
    return sender;
  }

  private void aim(Sender sender) {
    sender.log = holding ? sender.held : sender.shared;
  }
}
