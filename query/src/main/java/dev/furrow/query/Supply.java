package dev.furrow.query;

import static java.util.Objects.requireNonNull;

import dev.furrow.Tick;
import dev.furrow.query.bytecode.Parameter;
import dev.furrow.query.bytecode.Parameter.Kind;
import dev.furrow.query.kernel.KernelRun;
import dev.furrow.query.kernel.RowSource;
import dev.furrow.query.kernel.Workspace;
import dev.furrow.storage.Catalog;
import dev.furrow.storage.RemovalLog;
import dev.furrow.storage.Storage;
import dev.furrow.storage.Store;
import dev.furrow.storage.events.EventLog;
import dev.furrow.storage.events.Events;
import dev.furrow.storage.events.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives one system the arguments that are not in its rows. One thread prepares it; many may ask.
 */
final class Supply implements KernelRun.Source {
  private final String system;
  private final Storage storage;
  private final Events events;
  private final List<Parameter> parameters;

  /** The type argument of each parameter. */
  private final List<Class<?>> subjects;

  private final @Nullable Object[] values;
  private final EventLog.@Nullable Cursor[] cursors;
  private final @Nullable Window[] windows;
  private final boolean differsByThread;

  /** Throws if a type argument does not suit its parameter. */
  Supply(
      String system,
      Storage storage,
      Events events,
      List<Parameter> parameters,
      List<Class<?>> subjects) {
    this.system = system;
    this.storage = storage;
    this.events = events;
    this.parameters = parameters;
    this.subjects = subjects;
    this.values = new Object[parameters.size()];
    this.cursors = new EventLog.Cursor[values.length];
    this.windows = new Window[values.length];
    this.differsByThread = has(Kind.COMMANDS) || has(Kind.WRITER);
    for (int i = 0; i < values.length; i++) {
      Class<?> subject = subjects.get(i);
      switch (parameters.get(i).kind()) {
        case READER -> events.logOf(subject);
        case REMOVED -> storage.catalog().store(subject);
        case MULTI -> checkList(subject);
        case LINKS -> values[i] = storage.catalog().store(subject).asLinks();
        default -> {}
      }
    }
  }

  private void checkList(Class<?> type) {
    var _ = storage.catalog().store(type).asLists();
    if (Collections.frequency(subjectsOf(Kind.MULTI), type) > 1) {
      throw new IllegalArgumentException(
          "%s takes Multi<%s> twice, and both would be the same. Take it once."
              .formatted(system, type.getSimpleName()));
    }
  }

  boolean has(Kind kind) {
    return !subjectsOf(kind).isEmpty();
  }

  /** Returns the type argument of each parameter of a kind, or its type if it has none. */
  List<Class<?>> subjectsOf(Kind kind) {
    List<Class<?>> found = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      if (parameters.get(i).kind() == kind) {
        found.add(kind.isGeneric() ? subjects.get(i) : parameters.get(i).type());
      }
    }
    return found;
  }

  /** Returns the types without which in its parent an entity is skipped. */
  Store[] neededOfParent() {
    List<Store> stores = new ArrayList<>();
    for (Parameter parameter : parameters) {
      if (parameter.kind() == Kind.PARENT && !parameter.optional()) {
        stores.add(storage.catalog().store(parameter.type()));
      }
    }
    return stores.toArray(new Store[0]);
  }

  /** Makes the system a reader of its events and removals. */
  void start(Changes changes, boolean includeDisabled) {
    Catalog catalog = storage.catalog();
    for (int i = 0; i < values.length; i++) {
      Parameter parameter = parameters.get(i);
      switch (parameter.kind()) {
        case READER -> cursors[i] = events.logOf(subjects.get(i)).readRecent();
        case REMOVED ->
            cursors[i] = RemovalLog.of(catalog.store(subjects.get(i)), events).readOnward();
        case PARENT, MULTI -> {
          Store store =
              catalog.store(parameter.kind() == Kind.MULTI ? subjects.get(i) : parameter.type());
          values[i] = new RowSource(store, includeDisabled, changes.on(store));
        }
        default -> {}
      }
    }
  }

  void stop() {
    for (EventLog.Cursor cursor : cursors) {
      if (cursor != null) {
        cursor.release();
      }
    }
  }

  /** Throws if a resource is missing. */
  void check() {
    for (int i = 0; i < values.length; i++) {
      Class<?> type = parameters.get(i).type();
      if (parameters.get(i).kind() == Kind.RESOURCE && storage.resources().find(type) == null) {
        throw storage
            .resources()
            .missing(
                "%s takes %s, which is not a Component, and the world has no such resource"
                    .formatted(system, type.getSimpleName()),
                type);
      }
    }
  }

  /** Returns the arguments that all threads share in this run. */
  @Nullable Object[] prepare(Tick tick) {
    for (int i = 0; i < values.length; i++) {
      Kind kind = parameters.get(i).kind();
      EventLog.Cursor cursor = cursors[i];
      if (kind == Kind.TICK) {
        values[i] = tick;
      } else if (kind == Kind.RESOURCE) {
        values[i] = storage.resources().find(parameters.get(i).type());
      } else if (cursor != null) {
        Window window = cursor.open();
        windows[i] = window;
        values[i] = kind == Kind.READER ? window.reader() : window.removals();
      }
    }
    return values;
  }

  /**
   * @param succeeded false to be given the same events again
   */
  void finish(boolean succeeded) {
    for (int i = 0; i < values.length; i++) {
      Window window = windows[i];
      if (window != null) {
        requireNonNull(cursors[i]).close(window, succeeded);
        windows[i] = null;
        values[i] = null;
      }
    }
  }

  @Override
  public @Nullable Object[] argumentsFor(Workspace work) {
    if (!differsByThread) {
      return values;
    }
    for (int i = 0; i < values.length; i++) {
      work.arguments[i] =
          switch (parameters.get(i).kind()) {
            case COMMANDS -> work.commands();
            case WRITER ->
                Events.isEvent(subjects.get(i))
                    ? work.outbox().writerOf(subjects.get(i))
                    : work.outbox();
            default -> values[i];
          };
    }
    return work.arguments;
  }
}
