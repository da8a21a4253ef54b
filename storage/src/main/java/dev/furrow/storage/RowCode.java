package dev.furrow.storage;

import static dev.furrow.storage.code.HiddenClass.keep;

import dev.furrow.archetype.Field;
import dev.furrow.archetype.Layout;
import dev.furrow.storage.code.BlockCode;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.util.List;
import java.util.function.Consumer;

/**
 * Emits accesses to one row, outside any loop that could share its checks. Nearly all rows are in
 * chunks of full size, so each access is emitted twice: for those, with constant offsets that need
 * no bounds checks, and for any block.
 *
 * @param objects the local that holds the chunk's references, if the layout has any
 */
record RowCode(CodeBuilder code, Layout layout, int objects) {
  RowCode(CodeBuilder code, Layout layout) {
    this(code, layout, -1);
  }

  /** Pops a row or a location, and returns a local with the row, whose range the JIT then knows. */
  static int row(CodeBuilder code) {
    return keep(code.loadConstant(TableChunk.MAX_ROWS - 1).iand().i2l(), TypeKind.LONG);
  }

  /** Pops a block, and returns the locals that now hold a row's fields. */
  List<Integer> load(int row) {
    List<Integer> locals = newLocals();
    open(block -> load(block, row, locals));
    return locals;
  }

  List<Integer> newLocals() {
    return layout.fields().stream().map(field -> code.allocateLocal(field.kind())).toList();
  }

  void load(BlockCode block, int row, List<Integer> locals) {
    for (int i = 0; i < locals.size(); i++) {
      Field field = layout.fields().get(i);
      block.load(field, row);
      code.storeLocal(field.kind(), locals.get(i));
    }
  }

  /** Pops a block, and stores locals in a row's fields. */
  void store(int row, List<Integer> locals) {
    open(block -> block.storeAll(layout, row, locals.iterator()));
  }

  /** Pops a block, and emits the same accesses for each way of opening it. */
  void open(Consumer<BlockCode> accesses) {
    BlockCode.openEachWay(
        code,
        layout,
        TableChunk.pitch(TableChunk.MAX_ROWS),
        block -> accesses.accept(block.withObjects(objects, layout)));
  }
}
