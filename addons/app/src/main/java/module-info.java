/** Applications, on Furrow's API. */
module dev.furrow.app {
  requires transitive dev.furrow;
  requires io.github.classgraph;
  requires tools.jackson.core;

  exports dev.furrow.app;
}
