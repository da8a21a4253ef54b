package dev.furrow.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entities;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChecksumTest {
  record Real(float f, double d) implements Component {}

  record Whole(byte b, short s, int i, long l) implements Component {}

  record Red() implements Component {}

  record Blue() implements Component {}

  @Test
  void everyDifferenceInValuesOrTypesShows() {
    assertThat(
            Stream.of(
                    new Real(0, 0),
                    new Real(-0f, 0),
                    new Real(0, -0.0),
                    new Whole((byte) 0, (short) 0, 0, 0),
                    new Whole((byte) 1, (short) 0, 0, 0),
                    new Whole((byte) 0, (short) 256, 0, 0),
                    new Whole((byte) 0, (short) 0, 1 << 24, 0),
                    new Whole((byte) 0, (short) 0, 0, 1L << 56),
                    new Red(),
                    new Blue())
                .map(ChecksumTest::checksumOf))
        .doesNotHaveDuplicates();
  }

  static class Purse implements Component {
    int coins;
    transient int shown;
    final List<String> notes = new ArrayList<>();
    Purse partner = this;
  }

  @Test
  void mutableComponentCountsByItsFieldsThatAreNotTransient() {
    Purse purse = new Purse();
    long empty = checksumOf(purse);
    purse.shown = 1;
    assertThat(checksumOf(purse)).isEqualTo(empty);
    purse.coins = 1;
    long withCoin = checksumOf(purse);
    purse.notes.add("owed");
    assertThat(List.of(empty, withCoin, checksumOf(purse))).doesNotHaveDuplicates();
  }

  @Test
  void allNansCountAsOne() {
    Real odd = new Real(Float.intBitsToFloat(0xFFC0_1234), Double.longBitsToDouble(-1));
    assertThat(checksumOf(odd)).isEqualTo(checksumOf(new Real(Float.NaN, Double.NaN)));
  }

  @Test
  void orderOfFreeSlotsIsState() {
    assertThat(afterDestroying(0, 1)).isNotEqualTo(afterDestroying(1, 0));
  }

  @Test
  void emptyArchetypesAndTheOrderOfMeetingTypesAreNot() {
    Storage direct = new Storage(Long.MAX_VALUE);
    direct.calls().spawn(new Red(), new Blue());
    Storage roundabout = new Storage(Long.MAX_VALUE);
    var entity = roundabout.calls().spawn(new Real(1, 2), new Blue());
    roundabout.calls().set(entity, new Red());
    roundabout.calls().remove(entity, Real.class);

    assertThat(roundabout.checksum()).isEqualTo(direct.checksum());
  }

  private static long afterDestroying(int first, int second) {
    Storage storage = new Storage(Long.MAX_VALUE);
    Entities pair = storage.calls().spawn(2, _ -> new Red());
    storage.calls().destroy(pair.get(first));
    storage.calls().destroy(pair.get(second));
    return storage.checksum();
  }

  private static long checksumOf(Bundle parts) {
    Storage storage = new Storage(Long.MAX_VALUE);
    storage.calls().spawn(parts);
    return storage.checksum();
  }
}
