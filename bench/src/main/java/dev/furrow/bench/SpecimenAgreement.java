package dev.furrow.bench;

import dev.furrow.bench.jmh.Library;
import dev.furrow.bench.jmh.OneSystem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks that specimens give the same bits compiled and called. A JVM does only one of the two, so
 * each side has its own, which prints its checksums.
 */
final class SpecimenAgreement {
  private static final String MARK = "checksums of ";

  private SpecimenAgreement() {}

  /** Throws, naming the first specimen on which the sides differ. */
  static void check(List<String> specimens, int size) throws IOException {
    List<String> compiled = checksums(Library.FURROW, specimens, size);
    List<String> called = checksums(Library.FURROW_CALLED, specimens, size);
    for (int i = 0; i < specimens.size(); i++) {
      if (!compiled.get(i).equals(called.get(i))) {
        throw new IOException(
            "Sides differ at size %d: compiled, the %s; called, the %s."
                .formatted(size, compiled.get(i), called.get(i)));
      }
    }
  }

  private static List<String> checksums(Library side, List<String> specimens, int size)
      throws IOException {
    List<String> flags = new ArrayList<>(side.jvmFlags());
    // Checks the vector loops without a wait for each to warm up.
    flags.add("-Ddev.furrow.warmup=false");
    List<String> args = new ArrayList<>(List.of(side.name(), Integer.toString(size)));
    args.addAll(specimens);
    List<String> lines = new ArrayList<>();
    ChildJvm.run(flags, SpecimenAgreement.class, args, lines::add);
    return lines.stream().filter(line -> line.startsWith(MARK)).toList();
  }

  /** Takes a side, a size, and the specimens. */
  static void main(String[] args) {
    Library side = Library.valueOf(args[0]);
    int size = Integer.parseInt(args[1]);
    for (String specimen : List.of(args).subList(2, args.length)) {
      IO.println(MARK + specimen + " are " + OneSystem.of(specimen).results(side, size));
    }
  }
}
