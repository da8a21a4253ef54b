package dev.furrow.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Maven project that runs: its files, and the commands that start it. */
record NewProject(String name, String packageName) {
  static final String RUN_COMMAND = "mvn -q compile exec:exec";

  private static final List<String> CLASSES =
      List.of("Game", "Ball", "Body", "Fall", "Bounce", "Bounced");

  /** What Maven takes as an id, less the hidden folders and what a shell takes for an option. */
  private static final Pattern MAVEN_ID = Pattern.compile("[A-Za-z0-9]([\\w.-]*\\w)?");

  /** Unless a package is asked for, {@code my-game} gets {@code mygame}. */
  static NewProject of(String name, @Nullable String asked) {
    if (name.contains("/") || name.contains("\\")) {
      throw new Mistake(
          Quoted.inMessage(name) + " is a path. Give a plain name, and the folder with --in.");
    }
    if (!MAVEN_ID.matcher(name).matches()) {
      throw new Mistake(
          Quoted.inMessage(name)
              + " cannot name a project. Join ASCII letters and digits by - _ or . as in my-game.");
    }
    if (asked != null) {
      return new NewProject(name, asked);
    }
    String plain = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    return new NewProject(name, JavaNames.isPackage(plain) ? plain : "app" + plain);
  }

  /** Installs only the modules that a project depends on. */
  static String installCommand() {
    return "mvn -q -f %s -pl bom,addons/logic -am install -Dmaven.test.skip -Dmaven.javadoc.skip"
        .formatted(Quoted.inShell(Build.checkout().resolve("pom.xml")));
  }

  Map<Path, String> filesIn(Path home) {
    var sources = new SourceLocation(home.resolve(SourceLocation.MAIN_SOURCES), packageName);
    Map<String, String> values =
        Map.of(
            "name",
            name,
            "group",
            group(),
            "package",
            packageName,
            "version",
            Build.version(),
            "run",
            RUN_COMMAND,
            "launcher",
            home.relativize(sources.fileOf("Game")).toString());
    // In a fixed order, so that of two racing commands one fails at its first file.
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(home.resolve("pom.xml"), Template.of("project/pom", values));
    files.put(home.resolve("README.md"), Template.of("project/README", values));
    files.put(home.resolve(".gitignore"), Template.of("project/gitignore", values));
    for (String type : CLASSES) {
      files.put(sources.fileOf(type), sources.source(Template.of("project/" + type, values)));
    }
    return files;
  }

  /** In Furrow's own group, a project could have the id of one of its dependencies. */
  private String group() {
    return MAVEN_ID.matcher(packageName).matches() && !packageName.equals("dev.furrow")
        ? packageName
        : "com.example";
  }
}
