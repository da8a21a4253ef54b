package dev.furrow.logic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Runner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LauncherTest {
  private final List<String> log = new ArrayList<>();

  final class Countdown extends Logic {
    @Inject Runner runner;
    final boolean fails;

    Countdown(boolean fails) {
      this.fails = fails;
    }

    @Override
    protected void run(Actor self) throws IOException {
      log.add("run");
      if (fails) {
        throw new IOException("no");
      } else if (self.tick().number() == 1) {
        runner.stop();
      }
    }

    @Override
    protected void destroy(Actor self) {
      log.add("destroy");
    }
  }

  private Launcher game(boolean fails) {
    return new Launcher() {
      @Override
      protected void start(Logics logics) {
        logics.spawn(draft -> draft.add(new Countdown(fails)));
      }

      @Override
      protected void stop(Logics logics) {
        log.add("stop with " + logics.world().count());
      }
    };
  }

  @Test
  void runsUntilALogicStopsItAndCanRunAgain() throws Exception {
    Launcher game = game(false);

    game.launch();
    game.launch(1);

    assertThat(log)
        .containsExactly("run", "run", "stop with 1", "destroy", "run", "stop with 1", "destroy");
  }

  @Test
  void closesWhenATickThrows() {
    assertThatThrownBy(game(true)::launch).hasMessageContaining("Countdown::run");

    assertThat(log).containsExactly("run", "destroy");
  }
}
