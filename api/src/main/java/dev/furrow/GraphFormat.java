package dev.furrow;

/** A language for {@link World#explain(GraphFormat)}. */
public enum GraphFormat {
  /** A Mermaid flowchart. */
  MERMAID,
  /** Graphviz's DOT. */
  DOT
}
