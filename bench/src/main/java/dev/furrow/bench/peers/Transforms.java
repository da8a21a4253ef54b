package dev.furrow.bench.peers;

import dev.furrow.bench.model.Transform;
import dev.furrow.bench.peers.Parts.Part;

/** The mutable components of a hierarchy, which serve both peers. */
public final class Transforms {
  public static final class Local extends Part {
    float x;
    float y;
    float re;
    float im;

    Local set(Transform t) {
      x = t.x();
      y = t.y();
      re = t.re();
      im = t.im();
      return this;
    }
  }

  public static final class Global extends Part {
    float x;
    float y;
    float re;
    float im;

    void placeRoot(Local l) {
      x = l.x;
      y = l.y;
      re = l.re;
      im = l.im;
    }

    void placeChild(Local l, Global parent) {
      x = parent.x + (parent.re * l.x - parent.im * l.y);
      y = parent.y + (parent.re * l.y + parent.im * l.x);
      re = parent.re * l.re - parent.im * l.im;
      im = parent.re * l.im + parent.im * l.re;
    }

    Transform value() {
      return new Transform(x, y, re, im);
    }
  }

  public static final class Root extends Part {}

  private Transforms() {}
}
