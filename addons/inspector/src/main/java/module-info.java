/** The inspector, on Furrow's API. */
module dev.furrow.inspector {
  requires transitive dev.furrow;
  requires jdk.httpserver;
  requires tools.jackson.databind;

  exports dev.furrow.inspector;

  opens dev.furrow.inspector to
      tools.jackson.databind;

  uses dev.furrow.spi.view.FileViewer;
}
