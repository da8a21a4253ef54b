package dev.furrow.bench.systems;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.World;
import java.util.List;

/** Heat and moisture, in the sky, a reactor and a house. */
final class Climate {
  private static final double GAS_CONSTANT = 8.314;
  private static final double ACTIVATION_ENERGY = 72_000;
  private static final double FREQUENCY_FACTOR = 1e10;
  private static final int TICKS_PER_DAY = 1_440;

  enum Sky {
    CLEAR,
    CLOUDY,
    RAIN,
    SNOW
  }

  /** Water is in grams for each kilogram of air. */
  record Air(float celsius, float vapour, float cloud, Sky sky) implements Component {}

  record Site(float latitude, float longitude, float altitude, float wetness)
      implements Component {}

  record Station(Air air, Site site) implements Bundle {}

  record Batch(double reactant, double product, double kelvin) implements Component {}

  record Vessel(double charge, double jacket, double cooling) implements Component {}

  record Reactor(Batch batch, Vessel vessel) implements Bundle {}

  record Room(float celsius, float leak, float power) implements Component {}

  record Controller(float setpoint, float integral, float lastError, float output)
      implements Component {}

  record House(Room room, Controller controller) implements Bundle {}

  record Gains(float proportional, float integral, float derivative) {}

  private Climate() {}

  static List<Specimen> specimens() {
    return List.of(
        Specimen.of("weather", each(Climate::weather), Climate::stations),
        Specimen.of("batch-reactor", each(Climate::react), Climate::reactors),
        Specimen.of("thermostat", each(Climate::regulate), Climate::houses));
  }

  static Air weather(Air air, Site site, Tick tick) {
    float dt = tick.dt();
    double hourAngle = Math.TAU * tick.number() / TICKS_PER_DAY + Math.toRadians(site.longitude());
    float overhead = (float) Math.cos(Math.toRadians(site.latitude()));
    float sun = overhead * (float) Math.max(0, Math.cos(hourAngle)) / (1 + air.cloud());
    float balance = 40 * overhead - 20 + 25 * sun - 0.0065f * site.altitude();
    float celsius = Maths.lerp(air.celsius(), balance, 0.3f * dt);
    float vapour = air.vapour() + site.wetness() * (0.05f + sun) * dt;
    float condensed = Math.max(-air.cloud(), (vapour - saturation(celsius)) * dt);
    float cloud = air.cloud() + condensed;
    Sky sky = cloud > 0.05f ? Sky.CLOUDY : Sky.CLEAR;
    if (cloud > 1) {
      cloud -= (cloud - 0.8f) * dt;
      sky = celsius < 0 ? Sky.SNOW : Sky.RAIN;
    }
    return new Air(celsius + 0.5f * condensed, vapour - condensed, cloud, sky);
  }

  /** The Magnus formula, at sea-level pressure. */
  private static float saturation(float celsius) {
    return 3.8f * (float) Math.exp(17.62f * celsius / (243.12f + celsius));
  }

  /** A first-order exothermic reaction at Arrhenius's rate, recharged when it is nearly done. */
  static Batch react(Batch batch, Vessel vessel, Tick tick) {
    if (batch.reactant() < 0.02 * vessel.charge()) {
      return new Batch(vessel.charge(), 0, 300);
    }
    double rate = FREQUENCY_FACTOR * Math.exp(-ACTIVATION_ENERGY / (GAS_CONSTANT * batch.kelvin()));
    double reacted = batch.reactant() * Math.min(1, rate * tick.seconds());
    double cooling = batch.kelvin() > 365 ? 4 * vessel.cooling() : vessel.cooling();
    double kelvin =
        batch.kelvin()
            + 60 * reacted
            - cooling * (batch.kelvin() - vessel.jacket()) * tick.seconds();
    return new Batch(batch.reactant() - reacted, batch.product() + reacted, kelvin);
  }

  /** A PID loop, in which a second stands for an hour. */
  static House regulate(Room room, Controller pid, Gains gains, Tick tick) {
    float dt = tick.dt();
    int hour = (int) (tick.number() % TICKS_PER_DAY / 60);
    float outside = 8 - Math.abs(hour - 14) * 0.7f;
    float target = hour >= 6 && hour < 22 ? pid.setpoint() : pid.setpoint() - 4;
    float error = target - room.celsius();
    float demand =
        gains.proportional() * error
            + gains.integral() * pid.integral()
            + gains.derivative() * (error - pid.lastError()) / dt;
    float output = Math.clamp(demand, 0f, 1f);
    // Integrating while the heater is at a limit would wind the loop up.
    float integral = output == demand ? pid.integral() + error * dt : pid.integral();
    float celsius =
        room.celsius() + (room.power() * output - room.leak() * (room.celsius() - outside)) * dt;
    return new House(
        new Room(celsius, room.leak(), room.power()),
        new Controller(pid.setpoint(), integral, error, output));
  }

  private static void stations(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ ->
            new Station(
                new Air(rng.nextFloat(-5, 20), rng.nextFloat(2, 8), rng.nextFloat(), Sky.CLOUDY),
                new Site(
                    rng.nextFloat(-70, 70),
                    rng.nextFloat(-180, 180),
                    rng.nextFloat(2_000),
                    rng.nextFloat(0.05f, 1))));
  }

  private static void reactors(World world, int n) {
    Rng rng = world.rng();
    world.spawn(
        n,
        _ -> {
          Vessel vessel =
              new Vessel(rng.nextDouble(1, 2.5), rng.nextDouble(330, 350), rng.nextDouble(0.5, 2));
          double reacted = rng.nextDouble(vessel.charge());
          return new Reactor(
              new Batch(vessel.charge() - reacted, reacted, rng.nextDouble(300, 350)), vessel);
        });
  }

  private static void houses(World world, int n) {
    Rng rng = world.rng();
    world.setResource(new Gains(0.5f, 0.3f, 0.02f));
    world.spawn(
        n,
        _ ->
            new House(
                new Room(rng.nextFloat(14, 22), rng.nextFloat(0.05f, 0.2f), rng.nextFloat(3, 7)),
                new Controller(rng.nextFloat(18, 23), 0, 0, 0)));
  }
}
