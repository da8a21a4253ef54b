/** Snapshots, on Furrow's API. */
@SuppressWarnings({"module", "requires-automatic"}) // The engine is not there at compile time.
module dev.furrow.snapshot {
  requires transitive dev.furrow;
  requires jdk.unsupported;
  requires chronicle.bytes;
  requires chronicle.core;
  requires org.eclipse.collections.api;
  requires org.eclipse.collections.impl;
  requires org.objenesis;
  // Chronicle uses it, and an automatic module cannot say so.
  requires org.slf4j;

  exports dev.furrow.snapshot;

  opens dev.furrow.snapshot to
      dev.furrow.archetype;

  provides dev.furrow.spi.view.FileViewer with
      dev.furrow.snapshot.SavedView.Viewer;
}
