package dev.furrow.app.discovery;

import dev.furrow.Component;

/** Stands in for the class that all features extend. */
public abstract class Base {
  public interface Crop extends Component {}

  public record BesideTheBase() implements Component {}
}
