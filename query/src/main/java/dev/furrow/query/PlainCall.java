package dev.furrow.query;

import dev.furrow.Chunk;
import dev.furrow.Commands;
import dev.furrow.Fn;
import dev.furrow.Tick;
import dev.furrow.query.bytecode.UserFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a function that runs once a tick or once a chunk, which is too seldom to need a loop. */
final class PlainCall {
  private final Fn function;
  private final List<Class<?>> parameters;

  PlainCall(Fn function, UserFunction user, boolean perChunk) {
    this.function = function;
    this.parameters = user.parameters();
    for (Class<?> type : parameters) {
      if (type != Tick.class && type != Commands.class && !(perChunk && type == Chunk.class)) {
        throw user.badParameter(
            type,
            perChunk
                ? "Chunk, Tick and Commands"
                : "Tick and Commands; for components, use each() or visit()");
      }
    }
  }

  @SuppressWarnings("unchecked") // The constructor checked the parameters' types.
  void invoke(@Nullable Chunk chunk, Tick tick, Commands commands) throws Exception {
    switch (parameters.size()) {
      case 0 -> ((Fn.Visit0) function).accept();
      case 1 -> ((Fn.Visit1<Object>) function).accept(argument(0, chunk, tick, commands));
      case 2 ->
          ((Fn.Visit2<Object, Object>) function)
              .accept(argument(0, chunk, tick, commands), argument(1, chunk, tick, commands));
      default ->
          ((Fn.Visit3<Object, Object, Object>) function)
              .accept(
                  argument(0, chunk, tick, commands),
                  argument(1, chunk, tick, commands),
                  argument(2, chunk, tick, commands));
    }
  }

  private Object argument(int index, @Nullable Chunk chunk, Tick tick, Commands commands) {
    Class<?> type = parameters.get(index);
    return type == Chunk.class && chunk != null ? chunk : type == Tick.class ? tick : commands;
  }
}
