package dev.furrow.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/**
 * Holds the arrows between modules. It lives here because only this module sees all the others. A
 * rule that matches no class fails, so a renamed package cannot slip out of it.
 *
 * <pre>
 * api ← archetype ← storage ← query ← scheduler ← world
 * api ← addons ← examples ← bench ← cli
 * </pre>
 */
@Tag("slow")
class LayeringTest {
  private static final String[] API = {"dev.furrow", "dev.furrow.spi.."};

  /** From the bottom up. */
  private static final List<String> ENGINE =
      List.of(
          "dev.furrow.archetype..",
          "dev.furrow.storage..",
          "dev.furrow.query..",
          "dev.furrow.scheduler..",
          "dev.furrow.world..");

  private static final List<String> CLIENTS =
      List.of(
          "dev.furrow.logic..",
          "dev.furrow.app..",
          "dev.furrow.snapshot..",
          "dev.furrow.spatial..",
          "dev.furrow.inspector..",
          "dev.furrow.lab..",
          "dev.furrow.examples..",
          "dev.furrow.bench..",
          "dev.furrow.cli..");

  private static final JavaClasses FURROW =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.furrow");

  @Test
  void everyClassBelongsToALayer() {
    List<String> layers = join(List.of(API), join(ENGINE, CLIENTS));
    classes().should().resideInAnyPackage(layers.toArray(String[]::new)).check(FURROW);
  }

  @Test
  void apiNeedsOnlyTheJdkSoNoEngineOrEclipseCollectionsTypeShowsInIt() {
    classes()
        .that()
        .resideInAnyPackage(API)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.furrow", "dev.furrow.spi..", "java..", "org.jspecify..")
        .check(FURROW);
  }

  @ParameterizedTest
  @FieldSource("ENGINE")
  void engineLayerUsesNothingAboveIt(String layer) {
    forbid(layer, join(ENGINE.subList(ENGINE.indexOf(layer) + 1, ENGINE.size()), CLIENTS));
  }

  @ParameterizedTest
  @FieldSource("CLIENTS")
  void clientUsesTheApiAndNeverTheEngine(String client) {
    forbid(client, ENGINE);
  }

  @Test
  void addOnsStandAloneAndNothingUsesWhatIsBuiltOnIt() {
    for (String addOn : CLIENTS.subList(0, CLIENTS.indexOf("dev.furrow.examples.."))) {
      forbid(addOn, CLIENTS.stream().filter(other -> !other.equals(addOn)).toList());
    }
    forbid("dev.furrow.examples..", List.of("dev.furrow.bench..", "dev.furrow.cli.."));
    forbid("dev.furrow.bench..", List.of("dev.furrow.cli.."));
  }

  private static void forbid(String from, List<String> to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to.toArray(String[]::new))
        .check(FURROW);
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
