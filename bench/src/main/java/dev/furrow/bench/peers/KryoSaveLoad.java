package dev.furrow.bench.peers;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.furrow.bench.model.Digest;
import dev.furrow.bench.model.Task;
import dev.furrow.bench.model.TempFile;
import dev.furrow.bench.peers.Parts.Position;
import dev.furrow.bench.peers.Parts.Velocity;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Writes one Artemis world's components with Kryo, forces the file to disk, and reads them into a
 * new world.
 */
public final class KryoSaveLoad implements Task {
  private static final int BUFFER = 1 << 16;

  private final Kryo kryo = new Kryo();
  private final Output out = new Output(BUFFER);
  private final Input in = new Input(BUFFER);
  private final TempFile file = new TempFile(".kryo");
  private final ArtemisStore source;
  private final int size;
  private ArtemisStore target;

  public KryoSaveLoad(int size) {
    this.size = size;
    this.source = new ArtemisStore(size);
    this.target = new ArtemisStore(0);
    source.create();
    kryo.register(Position.class);
    kryo.register(Velocity.class);
  }

  @Override
  public void run() {
    file.use(this::save);
    file.use(this::load);
  }

  @Override
  public Digest result() {
    return Digest.of(target);
  }

  @Override
  public void close() {
    source.close();
    target.close();
    file.close();
  }

  private void save(Path path) throws IOException {
    try (FileOutputStream stream = new FileOutputStream(path.toFile())) {
      out.setOutputStream(stream);
      out.writeVarInt(size, true);
      for (int id = 0; id < size; id++) {
        kryo.writeObject(out, source.positions.get(id));
        kryo.writeObject(out, source.velocities.get(id));
      }
      out.flush();
      stream.getChannel().force(true);
    }
  }

  /** A new world is quicker than emptying the old. */
  private void load(Path path) throws IOException {
    try (InputStream stream = Files.newInputStream(path)) {
      in.setInputStream(stream);
      int count = in.readVarInt(true);
      target.close();
      target = new ArtemisStore(count);
      for (int i = 0; i < count; i++) {
        int id = target.world.create(target.particle);
        Position p = kryo.readObject(in, Position.class);
        Velocity v = kryo.readObject(in, Velocity.class);
        target.positions.get(id).set(p.x, p.y, p.z);
        target.velocities.get(id).set(v.x, v.y, v.z);
      }
      target.world.process();
    }
  }
}
