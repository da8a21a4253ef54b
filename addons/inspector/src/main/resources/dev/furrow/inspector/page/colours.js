// Turns values into colours, and says what the colours mean.

import { extent } from './camera.js';
import { h, theme } from './dom.js';
import { brief } from './format.js';

const SHADES = 64;
const MOST_IN_LEGEND = 12;

const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

/** As a canvas's pixel, on a little-endian machine. */
const pixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

const list = (name) => theme(name).split(/,\s*/);

export const background = () => pixel(channels(theme('card')));

/** Each scheme has `of`, from a value to a pixel, and `legend`. */
export function plain() {
  const only = pixel(channels(list('categories')[0]));
  return { of: () => only, legend: [] };
}

export function categories(names, noneMeans) {
  const colours = list('categories');
  const pixels = colours.map((hex) => pixel(channels(hex)));
  const none = pixel(channels(theme('no-value')));
  const key = (name, colour) => h('span', { class: 'swatch', title: name, style: { '--colour': colour } }, name);
  return {
    of: (value) => pixels[value % pixels.length] ?? none,
    legend: [
      names.slice(0, MOST_IN_LEGEND).map((name, i) => key(name, colours[i % colours.length])),
      names.length > MOST_IN_LEGEND && `and ${names.length - MOST_IN_LEGEND} more`,
      noneMeans && key(noneMeans, theme('no-value')),
    ],
  };
}

export function ramp(values) {
  const [low, high] = extent(values);
  const stops = list('ramp').map(channels);
  const none = pixel(channels(theme('no-value')));
  const pixels = Array.from({ length: SHADES + 1 }, (_, shade) => {
    const at = (shade / SHADES) * (stops.length - 1);
    const below = Math.min(stops.length - 2, Math.floor(at));
    return pixel(stops[below].map((value, i) => value + (stops[below + 1][i] - value) * (at - below)));
  });
  const digits = [3, 6, 9, 12].find((each) => brief(low, each) !== brief(high, each)) ?? 15;
  return {
    of: (value) => pixels[Math.round(Math.min(1, Math.max(0, (value - low) / (high - low))) * SHADES)] ?? none,
    legend: [brief(low, digits), h('span', { class: 'ramp' }), brief(high, digits)],
  };
}
