package dev.furrow.app.discovery.checked;

import dev.furrow.Component;
import dev.furrow.Prefab;
import dev.furrow.app.EntityType;
import dev.furrow.app.Event;
import dev.furrow.app.discovery.Base;

public class Checked extends Base {
  public record Sent<T>(T value) implements Event {}

  abstract static class Shape implements Component {}

  static class Box extends Shape {}

  static class Cube extends Box {}

  static class Player implements EntityType {
    @Override
    public Prefab prefab() {
      return Prefab.of("player");
    }
  }
}
