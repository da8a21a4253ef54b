package dev.furrow.query.purity;

import dev.furrow.query.bytecode.Bytecode;
import dev.furrow.query.bytecode.MethodRef;
import dev.furrow.query.bytecode.Obstacle;
import dev.furrow.spi.Usage;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows one parameter, the handle, whatever else a method does. It notes each call on the handle,
 * and throws where that is stored, or given to code that cannot be read. So only arguments can
 * carry it, and other calls need no reading.
 */
final class HandleCalls extends Calls {
  static final Origin HANDLE = new Origin.Granted();

  private final Set<Usage.Call> made = new LinkedHashSet<>();

  HandleCalls(Bytecode bytecode) {
    super(bytecode, new Untracked());
  }

  List<Usage.Call> made() {
    return List.copyOf(made);
  }

  @Override
  Set<Origin> call(MethodRef target, List<Set<Origin>> arguments, Object site) {
    Set<Origin> result = Origin.shared(Bytecode.load(target.type(), target.owner()).returnType());
    if (arguments.stream().noneMatch(argument -> argument.contains(HANDLE))) {
      return result;
    }
    if (!target.hasReceiver() || !arguments.getFirst().contains(HANDLE)) {
      return super.call(target, arguments, site);
    }
    arguments.subList(1, arguments.size()).forEach(HandleCalls::refuseHandle);
    String source = site instanceof MethodCheck.Site at ? at.source() : "";
    if (arguments.size() == 1 || arguments.get(1).isEmpty()) {
      made.add(new Usage.Call(target.name(), null, source));
    } else {
      arguments
          .get(1)
          .forEach(first -> made.add(new Usage.Call(target.name(), subjectOf(first), source)));
    }
    return result;
  }

  @Override
  Set<Origin> bootstrapped(
      InvokeDynamicInstruction call, Class<?> context, List<Set<Origin>> arguments, Object site) {
    arguments.forEach(HandleCalls::refuseHandle);
    return Origin.shared(Bytecode.load(call.typeSymbol(), context).returnType());
  }

  private static @Nullable Class<?> subjectOf(Origin argument) {
    return switch (argument) {
      case Origin.Literal(Class<?> named) -> named;
      case Origin.Made made -> made.type;
      case Origin.Shared(Class<?> type, boolean exact)
          when type != Class.class && (exact || type.isEnum()) ->
          type;
      default -> null;
    };
  }

  private static void refuseHandle(Set<Origin> value) {
    if (value.contains(HANDLE)) {
      throw new Obstacle("it keeps its parameter, or a lambda does");
    }
  }

  /** Skipped calls may store anything anywhere, so every read is of unknown origin. */
  private static final class Untracked extends Heap {
    @Override
    Set<Origin> read(Set<Origin> objects, String field, Class<?> declared) {
      return Origin.shared(declared);
    }

    @Override
    void write(Set<Origin> objects, String field, Set<Origin> value, String effect) {
      refuseHandle(value);
    }

    @Override
    void writeStatic(Set<Origin> value, String effect) {
      refuseHandle(value);
    }
  }
}
