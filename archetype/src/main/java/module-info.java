/** Component layouts, signatures and the archetype graph. */
@SuppressWarnings("module") // The modules that it exports to are built after it.
module dev.furrow.archetype {
  requires transitive dev.furrow;
  requires org.eclipse.collections.impl;

  exports dev.furrow.archetype to
      dev.furrow.storage,
      dev.furrow.query,
      dev.furrow.scheduler,
      dev.furrow.world;
}
