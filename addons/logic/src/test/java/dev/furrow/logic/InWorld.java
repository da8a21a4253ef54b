package dev.furrow.logic;

import dev.furrow.World;
import dev.furrow.logic.Fixtures.First;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;

/** A test that has a world, and a log of what happened in it. */
abstract class InWorld {
  final World world = World.builder().threads(2).build();
  final Logics logics = Logics.of(world);
  final List<String> log = new ArrayList<>();

  @AfterEach
  void close() {
    world.close();
  }

  Actor spawn(Logic... all) {
    return logics.spawn(draft -> List.of(all).forEach(draft::add));
  }

  Consumer<Actor> say(String text) {
    return _ -> log.add(text);
  }

  /** Makes a logic log its whole life. */
  First traced(First logic, String name) {
    logic.onRun = say("run " + name).andThen(logic.onRun);
    return logic.init(say("init " + name)).destroy(say("destroy " + name));
  }

  /** Returns what was logged since the last call. */
  List<String> drained() {
    List<String> copy = List.copyOf(log);
    log.clear();
    return copy;
  }
}
