package dev.furrow.world;

import static dev.furrow.Systems.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Lookup;
import dev.furrow.World;
import dev.furrow.scheduler.crew.Crew;
import dev.furrow.scheduler.crew.Job;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class HandOffFaultsTest {
  record Heat(int value) implements Component {}

  record Peer(Entity entity) implements Component {}

  static Heat copyPeer(Peer peer, Lookup<Heat> heat) {
    return heat.get(peer.entity());
  }

  @Test
  void lookupOfAWrittenTypeDoesNotSeeALaterSystemsWritesToOtherTables() {
    try (World world = World.builder().threads(1).build()) {
      Entity source = world.spawn(new Heat(1));
      Entity copier = world.spawn(new Heat(0), new Peer(source));
      world.schedule(each(HandOffFaultsTest::copyPeer));
      world.schedule(each((Heat h) -> new Heat(h.value() + 100)));
      world.tick();
      assertThat(world.get(copier, Heat.class)).isEqualTo(new Heat(101));
    }
  }

  @Test
  void helperThatWasQueuedByAPoolThatThenThrewDoesNotShareItsHand() {
    Deque<Runnable> queued = new ArrayDeque<>();
    Crew crew =
        new Crew(
            help -> {
              queued.add(help);
              throw new OutOfMemoryError("unable to create native thread");
            },
            2,
            0);
    crew.run(List.of(threeTasks(_ -> {})), 2);
    List<Integer> holders = new ArrayList<>();
    int[] inside = new int[2];
    Job startsAHelperInEachTask =
        threeTasks(hand -> {
          holders.add(++inside[hand]);
          if (!queued.isEmpty()) {
            queued.remove().run();
          }
          inside[hand]--;
        });
    crew.run(List.of(startsAHelperInEachTask), 2);
    assertThat(holders).containsOnly(1);
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void errorBetweenAHelpersJobsReachesTheCaller() {
    Error full = new OutOfMemoryError("Java heap space");
    List<Integer> hands = new ArrayList<>();
    Job job =
        threeTasks(
            hands::add,
            () -> {
              if (!hands.isEmpty()) {
                throw full;
              }
            });
    Crew crew = new Crew(Runnable::run, 2, 0);

    assertThatThrownBy(() -> crew.run(List.of(job), 2)).isSameAs(full);

    assertThat(hands).containsExactly(1, 1, 1);
    crew.run(List.of(threeTasks(hands::add)), 2);
    assertThat(hands).hasSize(6);
  }

  private static Job threeTasks(IntConsumer onHand) {
    return threeTasks(onHand, () -> {});
  }

  private static Job threeTasks(IntConsumer onHand, Runnable onSuccessors) {
    return new Job() {
      private int rounds;

      @Override
      public int[] successors() {
        onSuccessors.run();
        return new int[0];
      }

      @Override
      public void begin() {}

      @Override
      public int nextRound() {
        return rounds++ == 0 ? 3 : 0;
      }

      @Override
      public void run(int from, int to, int hand) {
        onHand.accept(hand);
      }

      @Override
      public void end() {}
    };
  }
}
