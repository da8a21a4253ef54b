package dev.furrow.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each Java block of README.md and docs/*.md as a reader would: {@code java Demo.java}. */
class DocumentationTest {
  private static final Path ROOT = Path.of("..");
  private static final Path README = ROOT.resolve("README.md");

  @Test
  void readmeShowsAProgram() throws IOException {
    assertThat(Snippet.in(Files.readString(README))).isNotEmpty();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("snippets")
  @Tag("slow")
  @Execution(ExecutionMode.CONCURRENT)
  void programRunsAndPrintsWhatThePageSays(String place, Snippet snippet, @TempDir Path folder)
      throws IOException, InterruptedException {
    Files.writeString(folder.resolve("Demo.java"), snippet.source());
    Path out = folder.resolve("out.txt");
    Path err = folder.resolve("err.txt");

    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                // These end before the optimising compiler could repay the time that it takes.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--class-path=" + System.getProperty("java.class.path"),
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8",
                "Demo.java")
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    try {
      assertThat(java.waitFor(2, TimeUnit.MINUTES)).as("%s ends in time", place).isTrue();
    } finally {
      java.destroyForcibly();
    }

    assertThat(java.exitValue()).as("%s: %s", place, Files.readString(err)).isZero();
    if (snippet.output().isPresent()) {
      assertThat(Files.readString(out))
          .as(place)
          .isEqualToNormalizingNewlines(snippet.output().get());
    }
  }

  static List<Arguments> snippets() throws IOException {
    List<Arguments> snippets = new ArrayList<>();
    for (Path page : pages()) {
      for (Snippet snippet : Snippet.in(Files.readString(page))) {
        snippets.add(Arguments.of(ROOT.relativize(page) + ":" + snippet.line(), snippet));
      }
    }
    return snippets;
  }

  private static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(README));
    Path docs = ROOT.resolve("docs");
    if (Files.isDirectory(docs)) {
      try (Stream<Path> files = Files.walk(docs)) {
        files.filter(file -> file.toString().endsWith(".md")).sorted().forEach(pages::add);
      }
    }
    return pages;
  }
}
