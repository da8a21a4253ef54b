// Which part of the plane is in view, and where a point of it is on the canvas.

/** A fitted view leaves out this share of the points at each end, if they are far from the rest. */
const STRAYS = 0.002;
const PADDING = 0.05;

/** Past this, doubles no longer tell neighbouring pixels apart. */
const FINEST = 1e-13;

/** Past this, a view's width would overflow. */
const LARGEST = 1e299;

export const isDrawable = (value) => Math.abs(value) <= LARGEST;

const leastSpan = (value) => Math.max(1e-290, FINEST * Math.abs(value));

export class Camera {
  width = 1;
  height = 1;

  /** Each axis is its low end and its high one. */
  x = [0, 1];
  y = [0, 1];

  /** Whether it follows the points, as it does until the reader moves it. */
  follows = true;

  #fitted = null;

  toX = (x) => ((x - this.x[0]) / (this.x[1] - this.x[0])) * this.width;
  toY = (y) => ((this.y[1] - y) / (this.y[1] - this.y[0])) * this.height;

  shows = (x, y) => x >= this.x[0] && x <= this.x[1] && y >= this.y[0] && y <= this.y[1];

  reset() {
    this.follows = true;
    this.#fitted = null;
  }

  resize(width, height) {
    this.x = stretched(this.x, width / this.width, 0.5);
    this.y = stretched(this.y, height / this.height, 0.5);
    this.width = width;
    this.height = height;
  }

  /** Moves only once the points have left the view, or shrunk well inside it, so that it is still. */
  follow(xs, ys, sameUnits) {
    if (!this.follows || xs.length === 0) return;
    const wanted = [xs, ys].map(extent);
    this.#fitted = wanted.map(([low, high], axis) => {
      const [oldLow, oldHigh] = this.#fitted?.[axis] ?? [];
      const stays = low >= oldLow && high <= oldHigh && high - low > (oldHigh - oldLow) / 2;
      return stays ? [oldLow, oldHigh] : stretched([low, high], 1 + 2 * PADDING, 0.5);
    });
    [this.x, this.y] = this.#fitted;
    const squash = span(this.x) / this.width / (span(this.y) / this.height);
    if (sameUnits && squash < 10 && squash > 0.1) {
      this.x = stretched(this.x, Math.max(1, 1 / squash), 0.5);
      this.y = stretched(this.y, Math.max(1, squash), 0.5);
    }
  }

  pan(right, down) {
    this.follows = false;
    this.x = this.x.map((end) => end - (right * span(this.x)) / this.width);
    this.y = this.y.map((end) => end + (down * span(this.y)) / this.height);
  }

  zoom(factor, atX = this.width / 2, atY = this.height / 2) {
    const x = stretched(this.x, 1 / factor, atX / this.width);
    const y = stretched(this.y, 1 / factor, 1 - atY / this.height);
    const usable = (axis) => span(axis) < 100 * LARGEST && span(axis) > leastSpan(axis[0]);
    Object.assign(this, usable(x) && { x }, usable(y) && { y }, { follows: false });
  }

  /** What to ask for: a little more than the view, so that a pan has something to show. */
  window() {
    const [x0, x1] = stretched(this.x, 1.1, 0.5);
    const [y0, y1] = stretched(this.y, 1.1, 0.5);
    return this.follows ? {} : { x0, x1, y0, y1 };
  }
}

const span = ([low, high]) => high - low;

function stretched([low, high], factor, about) {
  const fixed = low + (high - low) * about;
  return [fixed + (low - fixed) * factor, fixed + (high - fixed) * factor];
}

export function extent(values) {
  const stride = Math.ceil(values.length / 1000);
  const some = Float64Array.from({ length: values.length / stride || 0 }, (_, i) => values[i * stride])
    .filter(isDrawable)
    .sort();
  const strays = Math.floor(some.length * STRAYS);
  const core = [some[strays] ?? 0, some.at(-1 - strays) ?? 0];
  const [floor, ceiling] = strays === 0 ? [-LARGEST, LARGEST] : stretched(core, 5, 0.5);
  let [low, high] = core;
  for (let i = 0; i < values.length; i++) {
    if (values[i] < low && values[i] >= floor) low = values[i];
    if (values[i] > high && values[i] <= ceiling) high = values[i];
  }
  const room = high > low ? Math.max(0, leastSpan(low) - (high - low) / 2) : Math.max(0.5, Math.abs(low) * 1e-6);
  return [low - room, high + room];
}
