package dev.furrow.query.kernel;

import static dev.furrow.Systems.each;

import dev.furrow.Bundle;
import dev.furrow.Component;
import dev.furrow.Entity;
import dev.furrow.Rng;
import dev.furrow.SystemSpec;
import dev.furrow.Tick;
import java.util.List;

/** Functions as users write them, by the way that each is expected to run. */
final class Functions {
  enum Mode {
    IDLE,
    WALK,
    RUN
  }

  record F(float a, float b, float c) implements Component {
    F swapped() {
      return new F(b, c, a);
    }
  }

  record D(double a, double b) implements Component {}

  record I(int a, int b) implements Component {}

  record L(long a, long b) implements Component {}

  record Small(byte b, short s, char c, boolean z, Mode mode, float f) implements Component {}

  record Vec(float x, float y) {
    static final Vec UP = new Vec(0, 1);

    Vec plus(Vec other) {
      return new Vec(x + other.x, y + other.y);
    }

    Vec times(float k) {
      return new Vec(x * k, y * k);
    }

    float length() {
      return (float) Math.sqrt(x * x + y * y);
    }
  }

  record Body(Vec position, Vec velocity, Entity owner) implements Component {}

  /** Its constructor changes some values and refuses others. */
  record Checked(float level, int count) implements Component {
    Checked {
      if (count == 7) {
        throw new IllegalArgumentException("Unlucky: " + count);
      }
      level = level < 0 ? 0 : level;
    }
  }

  record Branchy(float value) implements Component {
    Branchy(float value) {
      if (value > 1) {
        this.value = 1;
      } else {
        this.value = value;
      }
    }
  }

  record Pair(F f, I i) implements Bundle {}

  static final class Settings {
    float gain = 1.5f;
    boolean on = true;
    Vec wind = Vec.UP;
    final float[] weights = {0.25f, -3};

    float scaled(float x) {
      return x * gain;
    }

    F apply(F f) {
      return new F(scaled(f.a), f.b * weights[1], on ? f.c : weights.length);
    }
  }

  enum Gait {
    WALK(1.5f) {
      @Override
      float stride(float leg) {
        return leg * pace;
      }
    },
    HOP(4);

    final float pace;

    Gait(float pace) {
      this.pace = pace;
    }

    float stride(float leg) {
      return leg + 1;
    }
  }

  private static final Object[] BOXES = new Integer[] {1, 2};
  private static final float[] WEIGHTS = {0.25f, 0.5f, -3};

  static float drift = 0.125f;

  private Functions() {}

  static List<SystemSpec> vector() {
    float k = 3.25f;
    int n = -5;
    Float boxed = 0.3f;
    Vec wind = new Vec(2, -0f);
    Settings settings = new Settings();
    return List.of(
        each((F f) -> new F(f.a + f.b * f.c, f.a / f.b - f.c, -f.a)).named("float arithmetic"),
        each((D d) -> new D(d.a * d.b - d.a, -d.a / d.b)).named("double arithmetic"),
        each((I i) -> new I(i.a * i.b + 3, -i.a - i.b)).named("int arithmetic"),
        each((L l) -> new L(l.a * l.b + l.a / 8, l.a << (int) l.b ^ l.b >>> 70)).named("longs"),
        each((I i) -> new I(i.a << i.b | i.a >>> i.b, i.a >> i.b ^ (~i.b & 0xF0))).named("shifts"),
        each((I i) -> new I(i.a / i.b, i.a % i.b)).named("division that may throw"),
        each((I i) -> new I(i.b == 0 ? 0 : i.a / i.b, i.b)).named("guarded division"),
        each((I i) -> new I(i.a / 4 + i.a % 16, i.b / -1 + i.b / 7 + i.b % n)).named("divisors"),
        each((I i) -> new I((byte) i.a + (short) i.b, (char) i.a)).named("narrowing ints"),
        each((F f, D d) -> new I((int) f.a, (int) d.a)).named("narrowing reals"),
        each((I i, D d) -> new F((float) i.a, (float) d.a, (float) (i.b * d.b))).named("widths"),
        each((F f) -> new F(Math.min(f.a, f.b), Math.max(f.a, f.b), Math.abs(f.c))).named("min"),
        each((D d) -> new D(Math.min(d.a, d.b), Math.sqrt(Math.abs(d.b)))).named("double min"),
        each((I i) -> new I(Math.max(i.a, i.b), Math.abs(Math.min(i.a, 3)))).named("int min"),
        each((F f) -> new F(Math.fma(f.a, f.b, f.c), f.a * f.b + f.c, (float) Math.sqrt(f.a)))
            .named("fma and sqrt"),
        each((F f) -> new F(Math.clamp(f.a, -1f, 2f), f.b, f.c)).named("clamp"),
        each(Functions::everyFloatRelation),
        each(Functions::everyDoubleRelation),
        each(Functions::everyIntRelation),
        each(Functions::ladder),
        each(Functions::logic),
        each(Functions::choose),
        each(Functions::integrate),
        each(Functions::bounce),
        each(Functions::unrolled),
        each(Functions::longKernel),
        each(Functions::longMixedKernel),
        each((F f) -> new F(f.a * boxed, f.b, f.c)).named("boxed"),
        each((F f) -> new F((settings.on ? wind : Vec.UP).times(f.a).x, f.b, f.c))
            .named("shared choice"),
        each(F::swapped),
        each(Pair::new),
        each(settings::apply),
        each((F f, Tick t) -> new F(f.a * k + n, f.b + drift, f.c * (float) Math.exp(-t.seconds())))
            .named("captured values"),
        each((Body b) -> new Body(b.position.plus(wind), Vec.UP, b.owner)).named("shared records"),
        each((I i, Entity e) -> new I((int) e.bits(), (int) (e.bits() >>> 32))).named("entity"),
        each((I i, Tick t) -> t.number() > 2 ? new I(i.b, i.a) : i).named("uniform branch"),
        each((Checked c, I i) -> new Checked(c.level - 1, i.a)).named("checking constructor"),
        each((F f) -> new Branchy(f.a)).named("branching constructor"),
        each((Small s) -> new Small(s.b, s.s, s.c, s.z, s.mode, s.f + 1)).named("small, kept"),
        each(Functions::small),
        each((Small s, D d) -> new Small((byte) d.a, (short) d.b, s.c, d.a > s.b, s.mode, s.s))
            .named("small and wide"),
        each((F f, D d) -> new L((long) f.a, (long) d.a)).named("reals to longs"),
        each((L l) -> new D((double) l.a, (float) l.b)).named("longs to reals"),
        each((F f) ->
                new F((float) Math.floor(f.a), (float) Math.ceil(f.b), (float) Math.rint(f.c)))
            .named("float rounding"),
        each((D d) -> new D(Math.floor(d.a) + Math.ceil(d.b), Math.rint(d.a)))
            .named("double rounding"),
        each((F f) -> new I(Math.round(f.a), (int) Math.floor(f.b))).named("to whole numbers"),
        each((F f) -> new F(Math.signum(f.a), Math.clamp(f.a, f.b, f.c), (float) Math.pow(f.c, 2)))
            .named("signum and clamp"),
        each((I i) -> new I(Math.floorMod(i.a, i.b), Integer.bitCount(i.b))).named("floorMod"),
        each(Functions::byMode),
        each(Functions::byForeignEnum),
        each(Functions::localArray),
        each(Functions::manyBranches),
        each(Functions::drawn),
        each(Functions::collatz),
        each(Functions::converge),
        each((F f) -> new F(mirrored(f.a), 0, 0)).named("recursion"),
        each(Functions::listed),
        each((F f) -> new F(get(List.of(1f, 2f, f.a), 0), 0, 0))
            .named("helper named as a list's method"),
        each((F f, Tick t) -> new F(t.withAlpha(0.25).alpha() + f.a, 0, 0)).named("changed tick"),
        each((Body b) ->
                new I(b.owner.equals(Entity.NONE) ? 1 : 0, b.position.equals(Vec.UP) ? 1 : 0))
            .named("record equals"));
  }

  static List<SystemSpec> laneByLane() {
    float[] table = {1, 2, 3, 4};
    Vec[][] grid = {{Vec.UP, null}, null, {new Vec(2, 3)}};
    return List.of(
        each((F f) -> new F((float) StrictMath.sin(f.a), f.b > 0 ? 1 : 2, f.c)).named("sin"),
        each((F f) -> f.a > 0 ? new F((float) StrictMath.log(f.a), 0, 0) : f).named("log if"),
        each((D d) -> new D(StrictMath.exp(StrictMath.cos(d.a) * d.b) + d.a, d.a))
            .named("calls of calls"),
        each((F f) -> new F(f.a % f.b, f.b, f.c)).named("float remainder"),
        each((L l) -> new L(l.a / l.b, l.a % l.b)).named("long division"),
        each((I i) -> new F(table[i.a], table[i.b & 3], 0)).named("table"),
        each((I i) -> new F(grid[i.a & 3][i.b & 1].y, 0, 0)).named("table of tables of records"));
  }

  static List<SystemSpec> called() {
    return List.of(
        each((I i) -> new I(String.valueOf(i.a).length(), 0)).named("text"),
        each((I i) -> i.a == 7 ? null : i).named("null"),
        each((I i) -> new I(BOXES instanceof Integer[] ? 1 : 0, i.b)).named("class of an array"),
        each((I i) -> new I(i.a == 7 ? ((float[]) (Object) new int[1]).length : 0, 0))
            .named("cast of an array"));
  }

  @SuppressWarnings("EnumOrdinal")
  static F byMode(Small s) {
    Gait gait = Gait.values()[s.b & 1];
    float pace =
        switch (s.mode) {
          case IDLE -> 0;
          case RUN -> gait.pace;
          default -> gait.stride(s.f);
        };
    return new F(pace, s.mode.compareTo(Mode.RUN), 0);
  }

  /** Javac switches on another file's enum through a table. */
  @SuppressWarnings("EnumOrdinal")
  static I byForeignEnum(I i) {
    return switch (java.time.DayOfWeek.values()[i.a & 7]) {
      case SUNDAY, TUESDAY -> new I(1, i.b);
      case MONDAY -> new I(i.b, 2);
      default -> i;
    };
  }

  static F localArray(F f, I i) {
    float[] values = {f.a, f.b, f.c};
    if (f.a > 0) {
      values[i.a & 3] += 1;
    }
    float sum = 0;
    for (float weight : WEIGHTS) {
      sum += weight * values[i.b & 1];
    }
    return new F(sum, values[0], values[2]);
  }

  static F manyBranches(F f) {
    float x = f.a;
    for (int step = 0; step < 100; step++) {
      if ((x > step && f.b < x) || f.c > step) {
        x -= f.b;
      } else if (x < -step) {
        x *= 0.5f;
      }
    }
    return new F(x, f.b, f.c);
  }

  static F converge(F f) {
    float root = 1;
    for (int step = 0; step < 100 && Math.abs(root * root - f.a) > 0.01f; step++) {
      root = (root + f.a / root) / 2;
    }
    return new F(root, f.b, f.c);
  }

  private static float mirrored(float x) {
    return x < 0 ? 1 - mirrored(-x) : x > 1 && x < 9 ? mirrored(x - 1) : x * x;
  }

  private static <T> T get(List<T> list, int fromEnd) {
    return list.get(list.size() - 1 - fromEnd);
  }

  static F listed(F f) {
    float sum = 0;
    for (Vec corner : List.of(new Vec(f.a, 1), Vec.UP, new Vec(f.b, f.c))) {
      sum += corner.x > 0 ? corner.y : 0;
    }
    return new F(sum, List.of(1f, 2f, f.c).get(f.a > 0 ? 2 : 0), 0);
  }

  static D drawn(L l, I i) {
    Rng rng = Rng.of(l.a);
    double first = i.a > 0 ? rng.nextGaussian() : rng.fork(l.b).nextFloat(-1, 1);
    return new D(first, rng.nextInt(i.b) + rng.nextDouble());
  }

  static I everyFloatRelation(F f) {
    float a = f.a;
    float b = f.b;
    return new I(
        bits(a < b, a <= b, a > b, a >= b, a == b, a != b),
        bits(!(a < b), !(a <= b), !(a > b), !(a >= b), Float.isNaN(a), Float.isFinite(b)));
  }

  static I everyDoubleRelation(D d) {
    double a = d.a;
    double b = d.b;
    return new I(
        bits(a < b, a <= b, a > b, a >= b, a == b, a != b),
        bits(!(a < b), !(a <= b), !(a > b), !(a >= b), a > 0, b <= 0));
  }

  static I everyIntRelation(I i, L l) {
    return new I(
        bits(i.a < i.b, i.a <= i.b, i.a > i.b, i.a >= i.b, i.a == i.b, i.a != 0),
        bits(l.a < l.b, l.a <= l.b, l.a > l.b, l.a >= l.b, l.a == l.b, i.b < 0));
  }

  private static int bits(boolean a, boolean b, boolean c, boolean d, boolean e, boolean f) {
    return (a ? 1 : 0) | (b ? 2 : 0) | (c ? 4 : 0) | (d ? 8 : 0) | (e ? 16 : 0) | (f ? 32 : 0);
  }

  static F ladder(F f) {
    if (f.a < -1) {
      return new F(1, f.b, f.c);
    } else if (f.a < 0) {
      if (f.b > f.c) {
        return f.swapped();
      }
    } else if (f.a == 0) {
      return f;
    }
    return new F(f.c, 2, f.a);
  }

  static D logic(F f, D d, I i) {
    boolean near = f.a > 0 && (d.a < 1 || i.a == 1);
    double x = d.a;
    if ((near ^ (f.b <= 0)) || (!near && i.b > 0)) {
      x += d.b;
    }
    return new D(x, near ? f.c : d.b);
  }

  static F choose(F f, I i) {
    float value =
        switch (i.a) {
          case 0, 2 -> f.a;
          case 1 -> f.b;
          case 3 -> f.a > 0 ? f.c : 4;
          default -> i.b == 1 ? -1 : -2;
        };
    return new F(value, f.b, f.c);
  }

  static Body integrate(Body body, Tick tick) {
    Vec v = body.velocity.length() > 2 ? body.velocity.times(0.5f) : Vec.UP;
    return new Body(body.position.plus(v.times(tick.dt())), v, body.owner);
  }

  static Pair bounce(F f, I i) {
    return f.b < 0 ? new Pair(new F(f.a, -f.b, f.c), new I(i.a + 1, i.b)) : new Pair(f, i);
  }

  static F unrolled(F f) {
    float x = f.a;
    for (int step = 0; step < 4; step++) {
      x = x > step ? x * 0.5f : x + f.b;
    }
    return new F(x, f.b, f.c);
  }

  /** Long enough to be cut into stages, with masks and inputs that must live across them. */
  static Pair longKernel(F f, I i) {
    boolean flip = f.c > 0;
    float x = f.a;
    float y = f.b;
    for (int step = 0; step < 40; step++) {
      float next = x * 0.75f + (y > x ? y : -y) * 0.125f;
      y = flip ? x - y : y + step;
      x = next;
    }
    return new Pair(new F(y, x, f.a), new I(i.b, i.a / i.b));
  }

  /** Its stages pass on values of both widths. */
  static F longMixedKernel(F f) {
    float x = f.a;
    float y = f.b;
    float speed = f.c;
    for (int step = 1 << 20; step > 0; step /= 2) {
      double radius = Math.sqrt(x * x + y * y) + 0.5;
      speed -= (float) (x / (radius * radius * radius));
      x += speed * 0.01f;
      y -= (float) (speed / radius);
    }
    return new F(x, y, speed);
  }

  static Small small(Small s) {
    Mode mode = s.mode == Mode.IDLE && s.z ? Mode.RUN : s.mode;
    return new Small((byte) (s.b + 100), (short) (s.s * 3), (char) (s.c - s.b), !s.z, mode, s.c);
  }

  static I collatz(I i) {
    int steps = 0;
    for (int n = i.a & 0xFF; n > 1; steps++) {
      n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    }
    return new I(steps, i.b);
  }
}
