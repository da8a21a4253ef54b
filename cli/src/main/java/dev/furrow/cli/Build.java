package dev.furrow.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Properties;

/** Facts about the build that this program came from. */
final class Build {
  private Build() {}

  /** Returns Furrow's version, which Maven fills in. */
  static String version() {
    try (InputStream in = requireNonNull(Build.class.getResourceAsStream("build.properties"))) {
      Properties properties = new Properties();
      properties.load(in);
      return requireNonNull(properties.getProperty("version"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the root of Furrow's sources. The script runs this class from cli/target/classes. */
  static Path checkout() {
    var classes = Build.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(classes.toString())).resolve("../../..").normalize();
  }
}
