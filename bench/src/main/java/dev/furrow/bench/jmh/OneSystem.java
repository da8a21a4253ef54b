package dev.furrow.bench.jmh;

import dev.furrow.bench.model.Task;
import dev.furrow.bench.systems.Specimen;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Param;

/**
 * One tick of one {@link Specimen}. Pass {@code -p specimen=NAME -p library=FURROW}, or for the
 * rival {@code -p library=FURROW_CALLED -jvmArgsAppend -Ddev.furrow.compile=false}.
 */
public class OneSystem extends TaskOperation {
  @Param("")
  public String specimen = "";

  /** Returns the operation for the specimen of this name. */
  public static OneSystem of(String specimen) {
    OneSystem operation = new OneSystem();
    operation.specimen = specimen;
    return operation;
  }

  /** Returns the names of all specimens. */
  public static List<String> specimens() {
    return Specimen.all().stream().map(Specimen::name).toList();
  }

  @Override
  Task newTask() {
    for (Specimen candidate : Specimen.all()) {
      if (candidate.name().equals(specimen)) {
        return library.specimen(candidate, size);
      }
    }
    throw new IllegalArgumentException(
        "There is no specimen named '%s'. Pass -p specimen= one of: %s."
            .formatted(specimen, String.join(", ", specimens())));
  }

  @Override
  public String label() {
    return specimen;
  }

  @Override
  public Map<String, String> parameters() {
    return Map.of("specimen", specimen);
  }
}
