package dev.furrow.app.discovery.farm;

import static dev.furrow.Systems.once;

import dev.furrow.SystemObject;
import dev.furrow.SystemSpec;
import dev.furrow.app.AutoSchedule;
import dev.furrow.app.discovery.soil.Soil;

public class Farm extends Soil {
  @AutoSchedule static final SystemSpec WATER = once(() -> {}).named("water");
  @AutoSchedule static final SystemSpec DIG = once(() -> {}).named("dig");

  @AutoSchedule
  static SystemSpec harvest() {
    return once(() -> {}).named("harvest");
  }

  @AutoSchedule
  static final class Plough implements SystemObject {
    @Override
    public SystemSpec system() {
      return once(() -> {}).named("plough");
    }
  }

  static final class Unannotated implements SystemObject {
    @Override
    public SystemSpec system() {
      return once(() -> {}).named("unannotated");
    }
  }
}
