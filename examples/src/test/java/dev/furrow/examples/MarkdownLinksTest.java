package dev.furrow.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkdownLinksTest {
  private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  @Test
  void everyRelativeLinkAndAnchorResolves() throws IOException {
    assertThat(pages(ROOT)).contains(ROOT.resolve("README.md"), ROOT.resolve("docs/tutorial.md"));
    assertThat(brokenLinks(ROOT)).isEmpty();
  }

  @Test
  void missingFilesAndHeadingsAreFound(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("a.md"),
        """
        # The `tick()` call, twice
        # The `tick()` call, twice
        | [good](#the-tick-call-twice) | [good](a.md#the-tick-call-twice-1) | [bad](#tock) |
        ![bad](b.png) `[code](c.md)` [far](https://example.com/d.md)
        """);
    assertThat(brokenLinks(folder)).containsExactly("a.md: #tock", "a.md: b.png");
  }

  private static List<String> brokenLinks(Path root) throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages(root)) {
      for (String link : Page.at(page).links) {
        if (!resolves(page, URI.create(link))) {
          broken.add(root.relativize(page) + ": " + link);
        }
      }
    }
    return broken;
  }

  private static boolean resolves(Path page, URI link) throws IOException {
    if (link.isAbsolute()) {
      return true;
    }
    Path target = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath());
    return Files.exists(target)
        && (link.getFragment() == null || Page.at(target).anchors.contains(link.getFragment()));
  }

  private static List<Path> pages(Path root) throws IOException {
    List<Path> pages = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.endsWith("target") || folder.endsWith(".git")
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (file.toString().endsWith(".md")) {
              pages.add(file);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return pages;
  }

  /** A page's links, and its headings as GitHub names their anchors. */
  private static final class Page extends AbstractVisitor {
    final List<String> links = new ArrayList<>();
    final Set<String> anchors = new HashSet<>();

    static Page at(Path file) throws IOException {
      Page page = new Page();
      Parser.builder().build().parse(Files.readString(file)).accept(page);
      return page;
    }

    @Override
    public void visit(Link link) {
      links.add(link.getDestination());
      visitChildren(link);
    }

    @Override
    public void visit(Image image) {
      links.add(image.getDestination());
    }

    @Override
    public void visit(Heading heading) {
      String name =
          textOf(heading)
              .toLowerCase(Locale.ROOT)
              .replaceAll("[^\\p{L}\\p{N} _-]", "")
              .replace(' ', '-');
      String anchor = name;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = name + "-" + repeat;
      }
      visitChildren(heading);
    }

    private static String textOf(Node node) {
      StringBuilder text = new StringBuilder();
      for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
        text.append(
            switch (child) {
              case Text plain -> plain.getLiteral();
              case Code code -> code.getLiteral();
              default -> textOf(child);
            });
      }
      return text.toString();
    }
  }
}
