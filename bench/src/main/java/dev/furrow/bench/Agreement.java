package dev.furrow.bench;

import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.Operation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Checks that the sides of an operation compute the same results. */
final class Agreement {
  private static final int MOST_SHOWN = 1_000;

  private Agreement() {}

  /** Throws, naming the sides, unless each one's results agree with the first's. */
  static void check(Operation operation, List<Library> sides, int size) {
    Library first = sides.getFirst();
    List<Object> expected = operation.results(first, size);
    for (Library side : sides.subList(1, sides.size())) {
      List<Object> actual = operation.results(side, size);
      if (!operation.agree(expected, actual)) {
        throw new IllegalStateException(
            "%s at size %d differs between sides: %s gave %s, and %s gave %s."
                .formatted(
                    operation.label(),
                    size,
                    first.label(),
                    brief(expected),
                    side.label(),
                    brief(actual)));
      }
    }
  }

  /** A result may list thousands of entities. */
  private static String brief(List<Object> results) {
    String text = results.toString();
    return text.length() <= MOST_SHOWN ? text : text.substring(0, MOST_SHOWN) + "...";
  }

  /** Does the same with the timed forks' flags, once Furrow's vector loops are in use. */
  static void checkInFork(Operation operation, List<Library> sides, int size) throws IOException {
    List<String> args = new ArrayList<>();
    args.add(operation.getClass().getName());
    args.add(Integer.toString(size));
    sides.forEach(side -> args.add(side.name()));
    ChildJvm.run(Operation.jvmFlags(), Agreement.class, args, _ -> {});
  }

  /** Takes an operation's class, a size, and the sides. */
  static void main(String[] args) throws ReflectiveOperationException {
    Operation operation =
        Class.forName(args[0]).asSubclass(Operation.class).getConstructor().newInstance();
    int size = Integer.parseInt(args[1]);
    operation.warmFurrow(Math.min(size, Workload.SMALL));
    List<Library> sides = Arrays.stream(args).skip(2).map(Library::valueOf).toList();
    check(operation, sides, size);
  }
}
