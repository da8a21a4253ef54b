package dev.furrow.query.kernel.lift;

import dev.furrow.Commands;
import dev.furrow.EventWriter;
import dev.furrow.query.bytecode.MethodBody;
import dev.furrow.storage.code.HiddenClass;
import java.lang.classfile.Instruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.constant.ClassDesc;
import java.util.BitSet;
import java.util.Collections;
import java.util.Set;

/**
 * Knows from where a method can still return without throwing, using commands or sending events.
 */
final class Exits {
  private static final Set<ClassDesc> OUTPUTS =
      Set.of(HiddenClass.describe(Commands.class), HiddenClass.describe(EventWriter.class));

  private final BitSet canReturnQuietly = new BitSet();

  Exits(MethodBody method) {
    int known;
    do {
      known = canReturnQuietly.cardinality();
      for (int at : method.instructions().descendingKeySet()) {
        Instruction instruction = method.instruction(at);
        if (instruction instanceof ReturnInstruction
            || (!usesCommands(instruction)
                && method.successors(at).stream().anyMatch(canReturnQuietly::get))) {
          canReturnQuietly.set(at);
        }
      }
    } while (canReturnQuietly.cardinality() > known);
  }

  /** Returns whether every row that gets here will throw or use commands. */
  boolean escapesFrom(int at) {
    return !canReturnQuietly.get(at);
  }

  private static boolean usesCommands(Instruction instruction) {
    return instruction instanceof InvokeInstruction call
        && (OUTPUTS.contains(call.owner().asSymbol())
            || !Collections.disjoint(OUTPUTS, call.typeSymbol().parameterList()));
  }
}
