package dev.furrow.snapshot;

import static java.util.Objects.requireNonNull;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.World;
import dev.furrow.spi.Calls;
import dev.furrow.spi.Host;
import dev.furrow.spi.Ticks;
import dev.furrow.spi.image.Image;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One tick's batches from the inbox, as a journal has them. */
record SavedBatches(List<List<SavedCall>> batches, List<Item> items) {
  private static final String PLACE = "a command";

  /**
   * @param values as an {@link Item}'s
   */
  record SavedCall(Method method, List<@Nullable Object> values) {}

  /**
   * Returns null unless all are calls with immutable values, which mean the same however often they
   * are made. A mutable one may be in the world too, and a copy would not be.
   */
  static @Nullable SavedBatches of(List<Ticks.Batch> batches, Shapes shapes) {
    ItemWriter writer = new ItemWriter(shapes, new Image(), null, ItemWriter.Purpose.COMPARE);
    List<List<SavedCall>> saved = new ArrayList<>();
    for (Ticks.Batch batch : batches) {
      Calls calls = batch.calls();
      if (calls == null || !calls.arePlain()) {
        return null;
      }
      saved.add(new ArrayList<>());
      for (Calls.Call call : calls.all()) {
        List<@Nullable Object> values = new ArrayList<>();
        call.arguments().forEach(argument -> values.add(valueOf(argument, call.method(), writer)));
        if (values.contains(Item.Absent.VALUE)) {
          return null;
        }
        saved.getLast().add(new SavedCall(call.method(), values));
      }
    }
    List<Item> items = writer.finish();
    return items.stream().allMatch(item -> isValue(item, shapes))
        ? new SavedBatches(saved, items)
        : null;
  }

  static SavedBatches read(Input in) throws IOException {
    List<List<SavedCall>> batches = new ArrayList<>();
    for (long left = in.count(); left > 0; left--) {
      batches.add(new ArrayList<>());
      for (long calls = in.count(); calls > 0; calls--) {
        Method method = Posts.method(in.text(), in.count(Byte.MAX_VALUE));
        List<@Nullable Object> values = new ArrayList<>();
        while (values.size() < method.getParameterCount()) {
          values.add(in.value());
        }
        batches.getLast().add(new SavedCall(method, values));
      }
    }
    return new SavedBatches(batches, in.items());
  }

  void write(Output out) throws IOException {
    out.count(batches.size());
    for (List<SavedCall> batch : batches) {
      out.count(batch.size());
      for (SavedCall call : batch) {
        out.text(call.method.getName());
        out.count(call.values.size());
        for (Object value : call.values) {
          out.value(value);
        }
      }
    }
    out.items(items);
  }

  /** Returns them as batches of a world, which is not changed. */
  List<Ticks.Batch> bind(World world, Ticks ticks) {
    ItemBinder binder =
        new ItemBinder(
            Known.of(world, Migration.none(), List.of()),
            items,
            Host.of(world),
            UnaryOperator.identity());
    List<Ticks.Batch> bound = new ArrayList<>();
    Loading.refusing(() -> {
      for (List<SavedCall> batch : batches) {
        Calls calls = new Calls(batch.stream().map(call -> bind(call, binder)).toList());
        binder.finish();
        bound.add(ticks.batchOf(calls));
      }
    });
    return bound;
  }

  private static Calls.Call bind(SavedCall call, ItemBinder binder) {
    List<Object> arguments = new ArrayList<>();
    for (Object value : call.values) {
      arguments.add(requireNonNull(binder.bind(value, Object.class, PLACE), "an argument is null"));
    }
    return new Calls.Call(call.method, arguments);
  }

  private static @Nullable Object valueOf(Object argument, Method method, ItemWriter writer) {
    return switch (argument) {
      case List<?> bundles when method.isVarArgs() ->
          writer.valueOf(Posts.components(bundles, writer.shapes), PLACE);
      case Class<?> type
          when Bundle.class.isAssignableFrom(type) && !Component.class.isAssignableFrom(type) ->
          Item.Absent.VALUE;
      default -> writer.valueOf(argument, PLACE);
    };
  }

  private static boolean isValue(Item item, Shapes shapes) {
    return !item.values().contains(Item.Absent.VALUE)
        && switch (item.def().kind()) {
          case RECORD, ENUM, FIXED, CLASS, PREFAB -> true;
          case CODED ->
              shapes.met().stream()
                  .filter(type -> Objects.equals(type.getName(), item.def().type()))
                  .noneMatch(type -> shapes.of(type).kind.isMutable());
          default -> false;
        };
  }
}
