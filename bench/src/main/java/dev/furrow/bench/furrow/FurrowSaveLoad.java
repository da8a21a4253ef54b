package dev.furrow.bench.furrow;

import dev.furrow.World;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Sample;
import dev.furrow.bench.model.Side;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.TempFile;
import dev.furrow.snapshot.Snapshots;
import java.util.function.Consumer;

/** Saves one world, and loads the file into another. */
public final class FurrowSaveLoad implements Task, Side {
  private final World source = World.builder().threads(1).build();
  private final World target = World.builder().threads(1).build();
  private final TempFile file = new TempFile(".furrow");

  public FurrowSaveLoad(int size) {
    source.spawn(size, Parts::newborn);
    target.register(Parts.Particle.class);
  }

  @Override
  public void run() {
    file.use(path -> {
      Snapshots.save(source, path);
      Snapshots.load(target, path);
    });
  }

  @Override
  public Digest result() {
    return Digest.of(this);
  }

  @Override
  public void forEach(Consumer<Sample> action) {
    Parts.forEach(target, action);
  }

  @Override
  public void close() {
    source.close();
    target.close();
    file.close();
  }
}
