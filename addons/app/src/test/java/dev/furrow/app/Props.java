package dev.furrow.app;

import static dev.furrow.Systems.once;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Link;
import dev.furrow.Scheduled;
import dev.furrow.SystemSpec;
import dev.furrow.World;
import java.util.List;
import java.util.stream.Stream;

/** Components and features that the tests share. */
final class Props {
  record Size(int value) implements Component {}

  record Aim(Entity target) implements Component {}

  record Lamp(float power) implements Component {}

  record Knows() implements Link {}

  @Link.Rules(onTargetDeath = Link.OnTargetDeath.REFUSE)
  record Pins() implements Link {}

  record Rain(int millimetres) {}

  record Wind(int knots) {}

  @FunctionalInterface
  interface Script<S> {
    void play(S self) throws Exception;
  }

  /** A feature whose {@code initialize} is a lambda. A world has one of each subclass. */
  abstract static class Scripted extends Feature {
    private final Script<Scripted> script;

    Scripted(Script<Scripted> script) {
      this.script = script;
    }

    @Override
    protected void initialize() throws Exception {
      script.play(this);
    }
  }

  static final class First extends Scripted {
    First(Script<Scripted> script) {
      super(script);
    }
  }

  static final class Second extends Scripted {
    Second(Script<Scripted> script) {
      super(script);
    }
  }

  static final class Third extends Scripted {
    Third(Script<Scripted> script) {
      super(script);
    }
  }

  /** Logs its lifecycle, and the text that it hears. */
  static class Service extends Subsystem {
    final String name;
    final List<String> log;

    Service(String name, List<String> log, Subsystem... children) {
      this.name = name;
      this.log = log;
      Stream.of(children).forEach(this::addChild);
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    protected void preInitialize() throws Exception {
      log.add("pre " + name);
      listen(String.class, (text, sender) -> log.add(name + " hears " + text + " from " + sender));
    }

    @Override
    protected void initialize() throws Exception {
      log.add("init " + name);
    }

    @Override
    protected void deinitialize() throws Exception {
      log.add("end " + name);
    }
  }

  private Props() {}

  static App.Builder manual() {
    return App.builder().manual().world(World.builder().threads(1));
  }

  static App.Builder scripted(Script<Scripted> first) {
    return manual().feature(First.class, () -> new First(first));
  }

  static App.Builder scripted(Script<Scripted> first, Script<Scripted> second) {
    return scripted(first).feature(Second.class, () -> new Second(second));
  }

  static App started(App.Builder builder) {
    App app = builder.build();
    app.start();
    return app;
  }

  static StartException failure(App.Builder builder) {
    try (App app = builder.build()) {
      return catchThrowableOfType(StartException.class, app::start);
    }
  }

  static List<String> systemNames(World world) {
    return world.systems().stream().map(Scheduled::name).toList();
  }

  static SystemSpec idle(String name) {
    return once(() -> {}).named(name);
  }
}
