package dev.furrow.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/**
 * A fenced {@code java} block of a Markdown page.
 *
 * @param line the line of the opening fence, counted from 1
 * @param output the next fenced block, if that is {@code text} and follows a line that ends with
 *     "prints:"
 */
record Snippet(int line, String source, Optional<String> output) {
  static List<Snippet> in(String markdown) {
    List<FencedCodeBlock> blocks = fencedBlocks(markdown);
    List<Snippet> snippets = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      FencedCodeBlock block = blocks.get(i);
      if (isIn("java", block)) {
        Optional<String> output =
            i + 1 < blocks.size() ? promisedOutput(markdown, blocks.get(i + 1)) : Optional.empty();
        int line = block.getSourceSpans().getFirst().getLineIndex() + 1;
        snippets.add(new Snippet(line, block.getLiteral(), output));
      }
    }
    return snippets;
  }

  private static Optional<String> promisedOutput(String markdown, FencedCodeBlock block) {
    String before = markdown.substring(0, block.getSourceSpans().getFirst().getInputIndex());
    return isIn("text", block) && before.stripTrailing().endsWith("prints:")
        ? Optional.of(block.getLiteral())
        : Optional.empty();
  }

  private static boolean isIn(String language, FencedCodeBlock block) {
    return block.getInfo().split("\\s", 2)[0].equals(language);
  }

  private static List<FencedCodeBlock> fencedBlocks(String markdown) {
    List<FencedCodeBlock> blocks = new ArrayList<>();
    Parser.builder()
        .includeSourceSpans(IncludeSourceSpans.BLOCKS)
        .build()
        .parse(markdown)
        .accept(
            new AbstractVisitor() {
              @Override
              public void visit(FencedCodeBlock block) {
                blocks.add(block);
              }
            });
    return blocks;
  }
}
