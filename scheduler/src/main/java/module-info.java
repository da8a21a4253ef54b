/** Access sets, the conflict graph, commands and the executor. */
@SuppressWarnings("module") // The module that it exports to is built after it.
module dev.furrow.scheduler {
  requires transitive dev.furrow.query;
  requires jdk.jfr;

  exports dev.furrow.scheduler to
      dev.furrow.world;
}
