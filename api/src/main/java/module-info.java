/** Furrow's public API. The engine is found as a service, so this is the only module to require. */
module dev.furrow {
  requires static transitive org.jspecify;

  exports dev.furrow;
  exports dev.furrow.spi;
  exports dev.furrow.spi.image;
  exports dev.furrow.spi.view;

  uses dev.furrow.spi.Engine;
}
