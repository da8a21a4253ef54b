package dev.furrow.query;

import static java.util.Objects.requireNonNull;

import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.Parameter.Kind;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Amounts;
import dev.furrow.storage.events.Events;
import dev.furrow.storage.events.Outbox;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events and amounts of one system, which each of its threads holds until they land in serial
 * order.
 */
public final class Outputs {
  /**
   * @param amounts by the position of the parameter
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Hand(Outbox outbox, @Nullable Amounts[] amounts) {}

  private final Context context;
  private final List<Parameter> parameters;
  private final @Nullable Hand[] hands;

  /** The positions of the parameters that take amounts. */
  private final List<Integer> accumulates = new ArrayList<>();

  private boolean holdsEvents;

  Outputs(Context context, List<Parameter> parameters) {
    this.context = context;
    this.parameters = parameters;
    this.hands = new Hand[context.hands()];
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).kind() == Kind.ACCUMULATE) {
        accumulates.add(i);
      }
    }
  }

  /** Says whether this run's events must be held, or come in serial order as it is. */
  public void setHoldingEvents(boolean holding) {
    holdsEvents = holding;
  }

  /** Lets the calling thread send and add. */
  public void beginTask(Workspace work) {
    Hand hand = hands[work.hand()];
    if (hand == null) {
      hand = newHand();
      hands[work.hand()] = hand;
    }
    hand.outbox.setHolding(holdsEvents);
    hand.outbox.setOpen(true);
    for (Amounts amounts : hand.amounts) {
      if (amounts != null) {
        amounts.beginStretch();
      }
    }
  }

  public void endTask(Workspace work, long order) {
    Hand hand = of(work);
    hand.outbox.endStretch(order);
    hand.outbox.setOpen(false);
    for (Amounts amounts : hand.amounts) {
      if (amounts != null) {
        amounts.endStretch(order);
      }
    }
  }

  Object argument(int position, Workspace work) {
    Hand hand = of(work);
    Amounts amounts = hand.amounts[position];
    Class<?> subject = parameters.get(position).subject();
    return amounts != null
        ? amounts
        : Events.isEvent(subject) ? hand.outbox.writerOf(subject) : hand.outbox;
  }

  void land() {
    deliverEvents();
    for (int position : accumulates) {
      Amounts.landAll(amountsAt(position));
    }
  }

  /** After a failure. Events that did not have to be held have arrived, so these do too. */
  void abandon() {
    for (int position : accumulates) {
      amountsAt(position).forEach(Amounts::clear);
    }
    deliverEvents();
  }

  private void deliverEvents() {
    if (holdsEvents) {
      List<Outbox> outboxes = new ArrayList<>();
      for (Hand hand : hands) {
        if (hand != null) {
          outboxes.add(hand.outbox);
        }
      }
      Events.deliver(outboxes);
    }
  }

  private List<Amounts> amountsAt(int position) {

    List<Amounts> all = new ArrayList<>();
    for (Hand hand : hands) {
      if (hand != null) {
        all.add(requireNonNull(hand.amounts[position]));
      }
    }
    return all;
  }

  private Hand of(Workspace work) {
    return requireNonNull(hands[work.hand()]);
  }

  private Hand newHand() {
    @Nullable Amounts[] amounts = new Amounts[parameters.size()];
    for (int i : accumulates) {
      amounts[i] = Amounts.of(context.storage().catalog().store(parameters.get(i).subject()));
    }
    return new Hand(new Outbox(context.events()), amounts);
  }
}
