package dev.furrow.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A reader that missed blocks would let {@link DocumentationTest} pass without checking them. */
class SnippetTest {
  @Test
  void pairsAProgramOnlyWithTheOutputPromisedRightAfterIt() {
    String page =
        """
        ```java
        promised
        ```
        It prints:

        ```text
        one
        ```
        ```java
        not promised
        ```
        It prints something like this:
        ```text
        two
        ```
        - In a list:
          ```java
          not next
          ```
        ```sh
        ls
        ```
        That prints:
        ```text
        three
        ```
        """;

    assertThat(Snippet.in(page))
        .containsExactly(
            new Snippet(1, "promised\n", Optional.of("one\n")),
            new Snippet(9, "not promised\n", Optional.empty()),
            new Snippet(17, "not next\n", Optional.empty()));
  }
}
