package dev.furrow.snapshot;

import static dev.furrow.spi.Internals.INTERNALS;

import dev.furrow.Entities;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.Runner;
import dev.furrow.spi.Coding;
import dev.furrow.spi.image.Tape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The codecs that every world has. */
final class StandardCodecs {
  static final List<Coding<?, ?>> ALL =
      List.of(
          Coding.ofTransient(Runner.class),
          Coding.ofTaped(
              Rng.class,
              long[].class,
              new NumberTaping<>(
                  (rng, tape) -> {
                    tape.putNumber(INTERNALS.keyOf(rng));
                    tape.putNumber(INTERNALS.positionOf(rng));
                  },
                  (rng, tape) -> INTERNALS.reset(rng, tape.nextNumber(), tape.nextNumber()),
                  tape -> new long[] {tape.nextNumber(), tape.nextNumber()}),
              () -> Rng.of(0),
              (rng, state) -> INTERNALS.reset(rng, state[0], state[1])),
          Coding.ofValue(
              Entities.class,
              Entity[].class,
              all -> all.stream().toArray(Entity[]::new),
              all ->
                  INTERNALS.listed(Stream.of(all).mapToLong(Entity::bits).toArray(), all.length)),
          Coding.ofValue(UUID.class, String.class, UUID::toString, UUID::fromString),
          Coding.ofValue(BigInteger.class, byte[].class, BigInteger::toByteArray, BigInteger::new),
          Coding.ofValue(BigDecimal.class, String.class, BigDecimal::toString, BigDecimal::new),
          Coding.ofValue(Duration.class, String.class, Duration::toString, Duration::parse),
          Coding.ofValue(Instant.class, String.class, Instant::toString, Instant::parse),
          Coding.ofTaped(
              AtomicInteger.class,
              Integer.class,
              new NumberTaping<>(
                  (number, tape) -> tape.putNumber(number.get()),
                  (number, tape) -> number.set((int) tape.nextNumber()),
                  tape -> (int) tape.nextNumber()),
              AtomicInteger::new,
              AtomicInteger::set),
          Coding.ofTaped(
              AtomicLong.class,
              Long.class,
              new NumberTaping<>(
                  (number, tape) -> tape.putNumber(number.get()),
                  (number, tape) -> number.set(tape.nextNumber()),
                  Tape::nextNumber),
              AtomicLong::new,
              AtomicLong::set),
          Coding.ofMutable(
              AtomicBoolean.class,
              Boolean.class,
              AtomicBoolean::get,
              AtomicBoolean::new,
              AtomicBoolean::set),
          Coding.ofMutable(
              StringBuilder.class,
              String.class,
              StringBuilder::toString,
              StringBuilder::new,
              (builder, text) -> builder.replace(0, builder.length(), text)),
          Coding.ofMutable(
              BitSet.class,
              long[].class,
              BitSet::toLongArray,
              BitSet::new,
              (bits, words) -> {
                bits.clear();
                bits.or(BitSet.valueOf(words));
              }));

  private StandardCodecs() {}
}
