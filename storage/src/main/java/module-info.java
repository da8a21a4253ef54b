/** Off-heap chunks, the entity index, record accessors and structural change. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.furrow.storage {
  requires transitive dev.furrow.archetype;
  requires jdk.management;
  requires org.eclipse.collections.api;
  requires org.eclipse.collections.impl;

  exports dev.furrow.storage to
      dev.furrow.query,
      dev.furrow.scheduler,
      dev.furrow.world;
  exports dev.furrow.storage.events to
      dev.furrow.query,
      dev.furrow.scheduler,
      dev.furrow.world;
  exports dev.furrow.storage.image to
      dev.furrow.world;
  exports dev.furrow.storage.code to
      dev.furrow.query;
}
