package dev.furrow.query.kernel;

import static dev.furrow.storage.code.HiddenClass.keep;
import static java.util.Objects.requireNonNull;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.query.bytecode.RowFunction;
import dev.furrow.query.bytecode.Slot;
import dev.furrow.storage.code.BlockCode;
import dev.furrow.storage.code.RecordCode;
import dev.furrow.storage.code.WordCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Emits what a called loop does with a function's result.
 *
 * @param rows gives the local that holds the row to use in a block
 */
record ResultCode(
    RowFunction function,
    RecordCode records,
    Map<Slot, BlockCode> blocks,
    ToIntFunction<Slot> rows) {
  static final int NO_MARKS = -1;

  /**
   * Pops a result that is not null.
   *
   * @param marks the local that holds the bits in which to mark the rows that change
   */
  void store(int marks) {
    Layout first = function.results().getFirst().layout();
    Class<?> type = function.user().type().returnType();
    switch (function.output()) {
      case COMPONENTS -> replace(records.takeApart(type), marks);
      case DOUBLE, LONG, VALUE -> replace(ValueCode.takeApart(records, type, first), NO_MARKS);
      case OPPOSITES -> {
        List<Integer> amount = records.takeApart(type);
        add(0, "ADD", amount);
        add(1, "SUB", amount);
      }
      case BOTH -> {
        List<Integer> amounts = records.takeApart(type);
        add(0, "ADD", amounts.subList(0, amounts.size() / 2));
        add(1, "ADD", amounts.subList(amounts.size() / 2, amounts.size()));
      }
    }
  }

  /** Compares everything first, since a reference's {@code equals} may throw. */
  private void replace(List<Integer> values, int marks) {
    CodeBuilder code = records.code();
    int first = 0;
    for (int i = 0; marks != NO_MARKS && i < function.results().size(); i++) {
      Slot slot = function.results().get(i);
      int row = rows.applyAsInt(slot);
      int end = first + slot.layout().fields().size();
      requireNonNull(blocks.get(slot)).differs(slot.layout(), row, values.subList(first, end));
      int differs = keep(code, TypeKind.INT);
      BitsCode.set(code, marks, 1 + i, row, () -> code.iload(differs).i2l());
      first = end;
    }
    Iterator<Integer> fields = values.iterator();
    for (Slot slot : function.results()) {
      requireNonNull(blocks.get(slot)).storeAll(slot.layout(), rows.applyAsInt(slot), fields);
    }
  }

  private void add(int result, String operator, List<Integer> amount) {
    Slot slot = function.results().get(result);
    BlockCode block = requireNonNull(blocks.get(slot));
    int row = rows.applyAsInt(slot);
    Iterator<Integer> locals = amount.iterator();
    for (Field field : slot.layout().fields()) {
      block.store(
          field,
          row,
          () -> {
            block.load(field, row);
            WordCode.operate(
                records.code().loadLocal(field.kind(), locals.next()), field.kind(), operator);
          });
    }
  }
}
