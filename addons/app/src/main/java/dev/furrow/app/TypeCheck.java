package dev.furrow.app;

import static java.util.Objects.requireNonNull;

import dev.furrow.World;
import dev.furrow.app.discovery.Audit;
import java.util.List;

/**
 * Checks, in a test, that a started world knows every type that a package declares. It needs no
 * test framework.
 *
 * {@snippet :
 * TypeCheck.assertRegistered(world, "com.example.game");
 * }
 */
public final class TypeCheck {
  private TypeCheck() {}

  /**
   * Checks each concrete {@link dev.furrow.Component}, {@link Event} and {@link EntityType} in a
   * package and its sub-packages, as the calling class sees them. The world is not changed. Each
   * entity type is made, and asked for its prefab.
   *
   * @throws AssertionError listing every one that the world's catalogue lacks or that cannot be
   *     stored, or if the package has no classes
   */
  public static void assertRegistered(World world, String packageName) {
    Class<?> caller =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    assertRegistered(world, packageName, caller);
  }

  /**
   * Does the same for a package that the caller cannot see, such as a plug-in's.
   *
   * @param seenFrom any class whose loader and module layer hold the package
   */
  public static void assertRegistered(World world, String packageName, Class<?> seenFrom) {
    requireNonNull(world, "The world is null. Pass that of a started app.");
    requireNonNull(packageName, "The package is null. Pass a name, such as \"com.example\".");
    requireNonNull(seenFrom, "The class is null. Pass one that is loaded with the package.");
    List<String> problems = Audit.problems(world, packageName, seenFrom);
    if (!problems.isEmpty()) {
      throw new AssertionError(
          "The types in \"%s\" fail the check:\n  %s"
              .formatted(packageName, String.join("\n  ", problems)));
    }
  }
}
