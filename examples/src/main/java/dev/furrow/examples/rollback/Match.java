package dev.furrow.examples.rollback;

import static dev.furrow.Systems.once;

import dev.furrow.Commands;
import dev.furrow.Group;
import dev.furrow.Name;
import dev.furrow.Rng;
import dev.furrow.Tick;
import dev.furrow.World;
import dev.furrow.examples.Report;
import dev.furrow.examples.Run;
import dev.furrow.examples.rollback.Game.Inputs;
import dev.furrow.examples.rollback.Game.Speaker;
import java.util.HexFormat;

/**
 * Two peers play over a slow wire, and a third world gets every input on time. All three end with
 * the same keyed checksum.
 */
public final class Match {
  private static final int SHEEP = 10_000;
  private static final int TICKS = 600;

  /** In three worlds, and each snapshot of two rings. */
  private static final int BYTES_A_SHEEP = 600;

  private Match() {}

  /** Plays the match. */
  public static Report run(Run run) {
    int sheep = run.entities(SHEEP, BYTES_A_SHEEP);
    try (World left = run.newWorld();
        World right = run.newWorld();
        World onTime = run.newWorld()) {
      // Only one peer has a menu and a speaker, so their handles and tables differ.
      left.spawn(new Name("menu"));
      Speaker speaker = new Speaker();
      left.set(Game.setUp(left, sheep).getFirst(), speaker);
      Game.setUp(right, sheep);
      Speaker speakerOnTime = new Speaker();
      onTime.set(Game.setUp(onTime, sheep).getFirst(), speakerOnTime);

      play(run, left, right, onTime);

      run.result("sounds", speaker.sounds);
      run.result("soundsOnTime", speakerOnTime.sounds);
      run.result("left", checksumOf(left));
      run.result("right", checksumOf(right));
      run.result("onTime", checksumOf(onTime));
      return run.report(onTime);
    }
  }

  private static void play(Run run, World left, World right, World onTime) {
    long seed = onTime.seed();
    Wire rightwards = new Wire(Rng.of(seed).fork("rightwards"));
    Wire leftwards = new Wire(Rng.of(seed).fork("leftwards"));
    try (Peer first = new Peer(left, 0, rightwards, leftwards);
        Peer second = new Peer(right, 1, leftwards, rightwards)) {
      // The third world is also the clock: each of its ticks begins with one of each peer.
      onTime.setResource(new Inputs(Input.IDLE, Input.IDLE));
      onTime.schedule(
          once(
                  (Tick tick, Commands commands) -> {
                    Inputs inputs =
                        new Inputs(
                            Input.of(seed, 0, tick.number()), Input.of(seed, 1, tick.number()));
                    commands.setResource(inputs);
                    first.play(inputs.first());
                    second.play(inputs.second());
                  })
              .named("players")
              .in(Group.named("Input").before(Group.UPDATE)));
      run.tick(onTime, TICKS, Game.DT);
      first.finish();
      second.finish();
      run.result("rewinds", first.rewinds() + second.rewinds());
      run.result("replayed", first.replayed() + second.replayed());
    }
  }

  private static String checksumOf(World world) {
    return HexFormat.of().toHexDigits(Game.CHECKSUM.of(world));
  }
}
