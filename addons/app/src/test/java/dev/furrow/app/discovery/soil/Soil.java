package dev.furrow.app.discovery.soil;

import dev.furrow.Component;
import dev.furrow.app.discovery.Base;

public class Soil extends Base {
  public record Moisture(float level) implements Component {}
}
