package dev.furrow.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.World;
import dev.furrow.spi.Host;
import dev.furrow.spi.image.Image;
import dev.furrow.spi.image.Shelf;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes a world and its {@link Model} back to earlier moments: by a ring, whose images share
 * memory; by a lone snapshot; and by the check and the load that a file's image gets.
 */
final class ModelSnapshots implements AutoCloseable {
  private static final int RING = 4;
  private static final String REFUSAL = "The model takes snapshots between ticks.";

  private enum Way {
    RING,
    SNAPSHOT,
    LOAD
  }

  private record Moment(Way way, Shelf shelf, Image image, ModelMemory memory, long checksum) {}

  private final World world;
  private final Model model;
  private final ModelDice dice;
  private final Shelf ring;
  private final List<Moment> moments = new ArrayList<>();

  ModelSnapshots(World world, Model model, ModelDice dice) {
    this.world = world;
    this.model = model;
    this.dice = dice;
    this.ring = Host.of(world).newShelf(false);
  }

  /** Captures or goes back, and says which. */
  String step() {
    try (var _ = Host.of(world).freeze(REFUSAL)) {
      return moments.isEmpty() || dice.oneIn(2) ? capture() : goBack(dice.oneOf(moments));
    }
  }

  /** Comes when a reader starts, which the earlier models lack. */
  void forget() {
    List.copyOf(moments).forEach(this::release);
  }

  @Override
  public void close() {
    forget();
    ring.close();
  }

  private String capture() {
    if (moments.size() == RING) {
      release(moments.getFirst());
    }
    Way way = dice.oneIn(2) ? Way.RING : dice.oneOf(List.of(Way.values()));
    Shelf shelf = way == Way.RING ? ring : Host.of(world).newShelf(way == Way.LOAD);
    Image image = new Image();
    shelf.capture(image);
    moments.add(new Moment(way, shelf, image, new ModelMemory(model), world.checksum()));
    return "capture for a " + way;
  }

  private String goBack(Moment moment) {
    if (moment.way == Way.LOAD) {
      moment.shelf.check(moment.image);
      moment.shelf.load(moment.image, _ -> false);
      release(moment);
    } else {
      moment.shelf.restore(moment.image, _ -> false);
    }
    moment.memory.putBack();
    Parts.checkInvariants(world);
    assertThat(world.checksum()).as("checksum after a %s", moment.way).isEqualTo(moment.checksum);
    return "go back by a " + moment.way;
  }

  private void release(Moment moment) {
    moments.remove(moment);
    if (moment.way == Way.RING) {
      ring.release(moment.image);
    } else {
      moment.shelf.close();
    }
  }
}
