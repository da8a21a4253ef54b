package dev.furrow.storage;

import dev.furrow.spi.Host;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may use a world, and refuses everyone else. Any thread may call it.
 *
 * <p>An atomic instruction would cost a third of a spawn, so the thread that changed the world last
 * keeps a lease, and enters with a plain write and a read. Another thread takes the lease over by
 * the slow half of that handshake. So does a visitor, who only reads, and for whom others wait.
 */
public final class Gate {
  /** What users' code, called by the world, may do to it. */
  public enum Phase {
    /** Between calls, or in one that calls no user code. */
    IDLE,
    /** In a tick, and between its systems. */
    TICKING,
    /** A serial system, which may read, replace values and run other systems. */
    SERIAL,
    /** A sequential system, whose calls take effect as they do between ticks. */
    EDITING,
    /** A system that may be on several threads, and can only read. */
    PARALLEL,
    /** The function of a bulk spawn, which can only read. */
    SPAWNING
  }

  private static final Object CLOSED = new Object();
  private static final ScopedValue<Gate> HELPED = ScopedValue.newInstance();
  private static final VarHandle LEASE = field(Gate.class, "lease", Lease.class);
  private static final VarHandle HELD = field(Lease.class, "held", boolean.class);

  private Lease lease = new Lease(Thread.currentThread());

  /** The same, but while another thread tries to take that over. */
  private Lease granted = lease;

  private boolean visited;

  /** Stands in for the lease on calls from inside a system, whose thread already holds it. */
  private final Lease nested = new Lease(null);

  /** Null while anyone may read; else the thread that is ticking or spawning, or CLOSED. */
  private @Nullable Object caller;

  private Phase phase = Phase.IDLE;
  private int edits;

  /** The depth of edits at which a snapshot may be taken. */
  private int settledAt = -1;

  private Lease frozenLease = nested;
  private final Host.Hold thaw = this::thaw;

  /** One thread's hold on the world. */
  public static final class Lease {
    private final @Nullable Thread thread;
    private boolean held;

    private Lease(@Nullable Thread thread) {
      this.thread = thread;
    }

    /** Stores a constant: a decrement would chain each call to the one before, through memory. */
    public void exit() {
      HELD.setRelease(this, false);
    }
  }

  /** Returns the error for a call on a closed world. */
  public static IllegalStateException closed() {
    return new IllegalStateException("This world is closed. Make another with World.create().");
  }

  /** Runs a helper's work, which may read the world while systems run. */
  public void help(Runnable work) {
    ScopedValue.where(HELPED, this).run(work);
  }

  /**
   * Lets the calling thread, which holds the lease, enter again for a sequential system. Returns
   * the phase to give to {@link #endEdit}.
   */
  public Phase beginEdit() {
    Phase before = switchTo(Phase.EDITING);
    edits++;
    granted.exit();
    return before;
  }

  public void endEdit(Phase before) {
    HELD.setOpaque(granted, true);
    if (LEASE.getOpaque(this) != granted) {
      awaitVisitor();
    }
    edits--;
    var _ = switchTo(before);
  }

  /** Enters for an add-on, and between ticks begins an edit. */
  public Host.Hold hold(String refusal) {
    if (caller == Thread.currentThread() && (phase == Phase.EDITING || phase == Phase.SERIAL)) {
      return () -> {};
    }
    Lease held = enter(refusal);
    Phase before = beginEdit();
    return () -> {
      endEdit(before);
      held.exit();
    };
  }

  /**
   * Enters for a snapshot: between ticks, or where {@link #beginSettled} allows it. Calls may nest.
   */
  public Host.Hold freeze(String refusal) {
    if (caller == Thread.currentThread() && phase == Phase.EDITING && edits == settledAt) {
      return () -> {};
    }
    frozenLease = enterBetweenTicks(refusal);
    var _ = beginSettled();
    return thaw;
  }

  /** Begins an edit in which no system is part way, and so a snapshot may be taken. */
  public Phase beginSettled() {
    Phase before = beginEdit();
    settledAt = edits;
    return before;
  }

  public void endSettled(Phase before) {
    settledAt = -1;
    endEdit(before);
  }

  private void thaw() {
    endSettled(Phase.IDLE);
    frozenLease.exit();
  }

  /** Returns whether the calling thread is running a system, an observer or a bulk spawn. */
  public boolean isInside() {
    return caller == Thread.currentThread() || isHelper();
  }

  /** Returns whether a sequential system is running, however deep in it the caller is. */
  public boolean isInEdit() {
    return edits > 0;
  }

  /** Returns whether a change takes effect at once. */
  public boolean isDirect() {
    return phase == Phase.IDLE || phase == Phase.EDITING;
  }

  /** Returns whether any thread may read. */
  public boolean isIdle() {
    return caller == null;
  }

  public boolean isClosed() {
    return caller == CLOSED;
  }

  public Phase phase() {
    return phase;
  }

  /** Changes the phase, and returns the one before. The caller must hold the lease. */
  public Phase switchTo(Phase next) {
    Phase before = phase;
    phase = next;
    caller = next == Phase.IDLE ? null : Thread.currentThread();
    return before;
  }

  public void checkRead() {
    Object current = caller;
    if (current != null && current != Thread.currentThread()) {
      checkHelper();
    }
  }

  /** Enters for something that not even a sequential system may do. */
  public Lease enterBetweenTicks(String refusal) {
    return caller == null ? enter(refusal) : takeOver(refusal);
  }

  /**
   * Enters for something that only a sequential system may do.
   *
   * @param refusal what to say if one tries
   */
  public Lease enter(String refusal) {
    Lease last = lease;
    if (last.thread == Thread.currentThread() && !last.held) {
      HELD.setOpaque(last, true);
      if (LEASE.getOpaque(this) == last) {
        return last;
      }
      last.exit();
    }
    return enterSlowly(refusal);
  }

  /** Enters for something that a serial system may do too. */
  public Lease enterOrNest(String refusal) {
    if (caller == Thread.currentThread() && phase == Phase.SERIAL) {

      return nested;
    }
    return enter(refusal);
  }

  /** Refuses every later call. The caller must hold the lease. */
  public synchronized void close() {
    caller = CLOSED;
    granted = new Lease(null);
    LEASE.setVolatile(this, granted);
  }

  /**
   * Runs a reader, if nobody is in a call, and returns whether it did. Those who enter meanwhile
   * wait. Others may be reading too, so it must not even {@link Storage#settle}.
   */
  public synchronized boolean visit(Runnable reader) {
    if (visited
        || caller != null
        || (boolean) HELD.getAcquire(lease)
        || !tryToGrant(new Lease(null))) {
      return false;
    }
    // Nobody has that lease, so the next to enter takes this monitor, and sees what the reader
    // cached.
    visited = true;
    try {
      reader.run();
    } finally {
      visited = false;
    }
    return true;
  }

  /** Returns whether the caller, who may use the world, is only its visitor. */
  public boolean isVisited() {
    return visited;
  }

  /** A visitor who finds the world in use has had the lease for a moment, and has put it back. */
  private synchronized Lease enterSlowly(String refusal) {
    Lease last = lease;
    if (last.thread == Thread.currentThread() && !last.held) {
      HELD.setOpaque(last, true);
      return last;
    }
    return takeOver(refusal);
  }

  /** Keeps an edit from ending between a visitor's look at the lease and its look at the caller. */
  private synchronized void awaitVisitor() {}

  private synchronized Lease takeOver(String refusal) {
    if (visited) {
      throw new IllegalStateException(
          "The world is being inspected by this thread, which can only read it.");
    }
    if (caller != null) {
      checkRead();
      throw new IllegalStateException(
          phase == Phase.SPAWNING
              ? "The function given to spawn() can only read the world's entities, one at a time. Make this call after"
                  + " spawn() returns."
              : refusal);
    }
    Lease mine = new Lease(Thread.currentThread());
    mine.held = true;
    if (!tryToGrant(mine)) {
      throw inUse(lease.thread);
    }
    return mine;
  }

  private boolean tryToGrant(Lease next) {
    Lease old = lease;
    LEASE.setVolatile(this, next);
    if (old.thread != null && old.thread != Thread.currentThread()) {
      // Walking a thread's stack stops it, so either we see its entry or it sees our lease.
      var _ = old.thread.getStackTrace();
    }
    if ((boolean) HELD.getAcquire(old) || caller != null) {
      LEASE.setVolatile(this, old);
      return false;
    }
    granted = next;
    return true;
  }

  private void checkHelper() {
    Object current = caller;
    if (current == CLOSED) {
      throw closed();
    }
    if (!isHelper()) {
      throw inUse(current);
    }
  }

  private boolean isHelper() {
    return HELPED.isBound() && HELPED.get().equals(this);
  }

  private static IllegalStateException inUse(@Nullable Object by) {
    return new IllegalStateException(
        ("Thread \"%s\" called a world that %s is using. Call it from one thread at a time, and"
                + " between ticks; inside a system, use Commands.")
            .formatted(
                Thread.currentThread().getName(),
                by instanceof Thread thread ? "thread \"" + thread.getName() + "\"" : "another"));
  }

  private static VarHandle field(Class<?> owner, String name, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(owner, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }
}
