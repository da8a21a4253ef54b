/** Tables and sweeps, on Furrow's API. */
@SuppressWarnings("requires-automatic")
module dev.furrow.lab {
  requires transitive dev.furrow;
  requires java.desktop;
  requires ch.randelshofer.fastdoubleparser;
  requires de.siegmar.fastcsv;
  requires me.tongfei.progressbar;
  requires org.apache.arrow.format;
  requires org.knowm.xchart;

  exports dev.furrow.lab;

  uses dev.furrow.lab.Workers.Finder;
}
