package dev.furrow;

import dev.furrow.spi.SystemDefinition;
import dev.furrow.spi.SystemDefinition.Kind;
import dev.furrow.spi.Term;
import dev.furrow.spi.Term.Role;

/**
 * A system over {@linkplain Chunk chunks}. Its function's signature names no component, so they are
 * declared here, ahead of the other options. It visits the entities that have all of them.
 */
public final class ChunkSpec extends SystemSpec {
  ChunkSpec(Fn function) {
    super(Kind.CHUNKS, function);
  }

  private ChunkSpec(SystemDefinition definition) {
    super(definition);
  }

  /** Lets the function read these components. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final ChunkSpec reads(Class<? extends Component>... types) {
    return new ChunkSpec(definition().plus(Term.of(Role.READS, types)));
  }

  /** Lets the function read and write these components. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final ChunkSpec writes(Class<? extends Component>... types) {
    return new ChunkSpec(definition().plus(Term.of(Role.WRITES, types)));
  }
}
