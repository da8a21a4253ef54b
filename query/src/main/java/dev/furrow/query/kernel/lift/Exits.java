package dev.furrow.query.kernel.lift;

import dev.furrow.Accumulate;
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
import java.util.function.Predicate;

/**
 * Knows from where a method can still return without throwing, or using a parameter that records.
 */
final class Exits {
  private static final Set<ClassDesc> OUTPUTS =
      Set.of(
          HiddenClass.describe(Commands.class),
          HiddenClass.describe(EventWriter.class),
          HiddenClass.describe(Accumulate.class));

  private final BitSet canAvoidUsing;
  private final BitSet canAvoidPassing;

  Exits(MethodBody method) {
    canAvoidUsing = canAvoid(method, Exits::usesOutput);
    canAvoidPassing =
        canAvoid(
            method,
            call ->
                usesOutput(call)
                    || !Collections.disjoint(OUTPUTS, call.typeSymbol().parameterList()));
  }

  /** Returns whether every row that gets here will throw or record something. */
  boolean escapesFrom(int at) {
    return !canAvoidUsing.get(at);
  }

  /** Returns whether every row that gets here will do that, or call a helper that may. */
  boolean mayBeLeftAt(int at) {
    return !canAvoidPassing.get(at);
  }

  private static BitSet canAvoid(MethodBody method, Predicate<InvokeInstruction> avoided) {
    BitSet can = new BitSet();
    int known;
    do {
      known = can.cardinality();
      for (int at : method.instructions().descendingKeySet()) {
        Instruction instruction = method.instruction(at);
        if (instruction instanceof ReturnInstruction
            || (!(instruction instanceof InvokeInstruction call && avoided.test(call))
                && method.successors(at).stream().anyMatch(can::get))) {
          can.set(at);
        }
      }
    } while (can.cardinality() > known);
    return can;
  }

  private static boolean usesOutput(InvokeInstruction call) {
    return OUTPUTS.contains(call.owner().asSymbol());
  }
}
