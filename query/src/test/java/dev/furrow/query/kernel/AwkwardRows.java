package dev.furrow.query.kernel;

import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.query.kernel.Functions.Body;
import dev.furrow.query.kernel.Functions.Branchy;
import dev.furrow.query.kernel.Functions.Checked;
import dev.furrow.query.kernel.Functions.D;
import dev.furrow.query.kernel.Functions.F;
import dev.furrow.query.kernel.Functions.I;
import dev.furrow.query.kernel.Functions.L;
import dev.furrow.query.kernel.Functions.Mode;
import dev.furrow.query.kernel.Functions.Small;
import dev.furrow.query.kernel.Functions.Vec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Entities whose fields hold every pair of awkward values, and then random ones. */
final class AwkwardRows {
  private static final float[] FLOATS = {
    0,
    -0f,
    1,
    -1,
    0.5f,
    -1.5f,
    3,
    Float.NaN,
    Float.POSITIVE_INFINITY,
    Float.NEGATIVE_INFINITY,
    Float.MIN_VALUE,
    -Float.MIN_NORMAL,
    Float.MAX_VALUE,
    0x1p31f,
    -0x1p63f,
    1e-20f
  };
  private static final double[] DOUBLES = {
    0,
    -0.0,
    1,
    -1,
    0.1,
    -2.5,
    1e300,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    -Double.MIN_NORMAL,
    0x1p31,
    -0x1p31 - 1,
    0x1p63,
    1e-46
  };
  private static final int[] INTS = {
    1,
    -1,
    0,
    2,
    3,
    7,
    -7,
    31,
    32,
    33,
    200,
    70_000,
    16_777_217,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    Integer.MIN_VALUE + 1
  };
  private static final long[] LONGS = {
    1,
    -1,
    0,
    2,
    -9,
    63,
    64,
    65,
    1L << 31,
    1L << 32,
    -1L << 40,
    (1L << 53) + 1,
    7,
    Long.MAX_VALUE,
    Long.MIN_VALUE,
    Long.MIN_VALUE + 1
  };

  private AwkwardRows() {}

  static List<List<Component>> make(int count) {
    Random random = new Random(1);
    List<List<Component>> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      rows.add(row < 512 ? awkward(row % 16, row / 16 % 16, random) : ordinary(random));
    }
    return rows;
  }

  private static List<Component> awkward(int a, int b, Random random) {
    int shift = random.nextInt(2) * random.nextInt(16);
    return row(
        new F(FLOATS[a], FLOATS[b], FLOATS[random.nextInt(16)]),
        new D(DOUBLES[a], DOUBLES[b]),
        new I(INTS[a], INTS[b]),
        new L(LONGS[(a + shift) % 16], LONGS[b]));
  }

  private static List<Component> ordinary(Random random) {
    return row(
        new F(random.nextFloat(-4, 4), random.nextFloat(-4, 4), random.nextFloat(-4, 4)),
        new D(random.nextGaussian(), random.nextGaussian()),
        new I(random.nextInt() >> random.nextInt(32), random.nextInt() >> random.nextInt(32)),
        new L(random.nextLong(), random.nextLong() >> random.nextInt(64)));
  }

  private static List<Component> row(F f, D d, I i, L l) {
    Mode mode = List.of(Mode.values()).get(Math.floorMod(i.b(), 3));
    return List.of(
        f,
        d,
        i,
        l,
        new Small((byte) i.a(), (short) i.b(), (char) l.a(), i.a() > 0, mode, f.a()),
        new Body(new Vec(f.c(), 1), new Vec(f.a(), f.b()), new Entity(l.a())),
        new Checked(f.a(), 0),
        new Branchy(f.b()));
  }
}
