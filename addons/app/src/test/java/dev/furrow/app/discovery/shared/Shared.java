package dev.furrow.app.discovery.shared;

import static dev.furrow.Systems.once;

import dev.furrow.Component;
import dev.furrow.SystemSpec;
import dev.furrow.app.AutoSchedule;
import dev.furrow.app.discovery.Base;

/** Features that share a package. */
public interface Shared {
  record Common() implements Component {}

  class Day extends Base {
    record Sun() implements Component {}

    interface Sky {
      record Cloud() implements Component {}
    }

    public static class Noon extends Base {
      record Heat() implements Component {}
    }
  }

  class Night extends Base {
    @AutoSchedule static final SystemSpec HOWL = once(() -> {});

    record Moon() implements Component {}
  }

  class LongNight extends Night {}

  class ColdNight extends Night {}
}
