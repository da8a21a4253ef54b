package dev.furrow.cli;

import java.util.Set;
import javax.lang.model.SourceVersion;

/** Refuses names that would not compile or load. */
final class JavaNames {
  /** Identifiers to {@link SourceVersion}, but not names of types (JLS 3.8). */
  private static final Set<String> RESTRICTED =
      Set.of("permits", "record", "sealed", "var", "yield");

  private JavaNames() {}

  static void requireType(String name) {
    String quoted = Quoted.inMessage(name);
    if (name.contains("/") || name.contains("\\")) {
      throw new Mistake(quoted + " is a path. Give a plain name, and the folder with --in.");
    } else if (name.endsWith(".java")) {
      throw new Mistake(quoted + " is a file's name. Leave out '.java'.");
    } else if (name.contains(".") && isName(name)) {
      throw new Mistake(quoted + " has a package. Give a plain name, and that with --package.");
    } else if (SourceVersion.isKeyword(name) || RESTRICTED.contains(name)) {
      throw new Mistake(quoted + " is reserved in Java. Choose another name.");
    } else if (!isName(name)) {
      throw new Mistake(quoted + " is not a Java identifier. Choose a name such as ChasePlayer.");
    }
  }

  static void requirePackage(String name) {
    if (!isPackage(name)) {
      String fault = isName(name) ? " belongs to the JDK." : " is not a package's name.";
      throw new Mistake(Quoted.inMessage(name) + fault + " Give one such as --package org.game.");
    }
  }

  /** Returns whether a user's class may be in a package of this name. */
  static boolean isPackage(String name) {
    return isName(name)
        && !(name + ".").startsWith("java.")
        && ModuleLayer.boot().modules().stream()
            .noneMatch(module -> module.getPackages().contains(name));
  }

  /** The compiler drops ignorable characters from a name, which then differs from its file's. */
  private static boolean isName(String name) {
    return SourceVersion.isName(name)
        && name.codePoints().noneMatch(Character::isIdentifierIgnorable);
  }
}
