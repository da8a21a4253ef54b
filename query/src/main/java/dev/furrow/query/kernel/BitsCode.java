package dev.furrow.query.kernel;

import static java.lang.constant.ConstantDescs.CD_long;

import dev.furrow.storage.RowBits;
import dev.furrow.storage.code.HiddenClass;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;

/**
 * Emits accesses to a workspace's bits: arrays of sets, each with a bit for every row of a chunk.
 */
final class BitsCode {
  private BitsCode() {}

  /** Returns a local that holds one of the workspace's arrays. */
  static int keep(CodeBuilder code, int work, String field) {
    code.aload(work).getfield(HiddenClass.describe(Workspace.class), field, CD_long.arrayType());
    return HiddenClass.keep(code, TypeKind.REFERENCE);
  }

  /** Pushes a set's bits from a row on, to the end of their word. */
  static void load(CodeBuilder code, int array, int set, int row) {
    locate(code, array, set, row).laload().lload(row).l2i().lushr();
  }

  /** Sets bits from a row on, with no branch for the JIT to guess wrong. */
  static void set(CodeBuilder code, int array, int set, int row, Runnable bits) {
    locate(code, array, set, row).dup2().laload();
    bits.run();
    code.lload(row).l2i().lshl().lor().lastore();
  }

  private static CodeBuilder locate(CodeBuilder code, int array, int set, int row) {
    code.aload(array).lload(row).l2i().loadConstant(6).iushr();
    return code.loadConstant(set * RowBits.WORDS).iadd();
  }
}
