// The plot of any two fields.

import { BY_ARCHETYPE, NO_COLOUR, fields } from './axes.js';
import { Camera, isDrawable } from './camera.js';
import { categories, plain, ramp } from './colours.js';
import { $, h, onThemeChange, show } from './dom.js';
import { brief, count, percent, plural } from './format.js';
import { steer } from './gestures.js';
import { paint } from './plot.js';
import { feed, request } from './server.js';
import { change, onChange, state } from './state.js';

const WORDS_A_POINT = 4;

const canvas = $('canvas');
const camera = new Camera();
let frame;
let scheme;
let queued = false;

async function load() {
  const { x, y, colour, q, at } = state;
  const window = camera.window();
  const keep = /^\d+v\d+$/.test(state.entity) ? state.entity : null;
  const query = { x, y, colour: colour === NO_COLOUR ? null : colour, q, at, keep, ...window };
  const buffer = await (await request('picture', query)).arrayBuffer();
  const end = buffer.byteLength - 4;
  const length = new DataView(buffer).getInt32(end, true);
  const summary = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, end - length, length)));
  const words = new Float64Array(buffer, 0, summary.points * WORDS_A_POINT);
  const [xs, ys, colours] = [0, 1, 2].map((word) => {
    const column = new Float64Array(summary.points);
    for (let i = 0; i < column.length; i++) column[i] = words[i * WORDS_A_POINT + word];
    return column;
  });
  return { ...summary, x, y, colour, isWhole: !('x0' in window), xs, ys, colours, buffer };
}

function handleOf(point) {
  const [slot, generation] = new Uint32Array(frame.buffer, (point * WORDS_A_POINT + 3) * 8, 2);
  return `${slot}v${generation}`;
}

function schemeOf({ colour, colours, legend }) {
  const hasNone = colours.some(Number.isNaN);
  if (colour === BY_ARCHETYPE && legend.length > 1) return categories(legend, hasNone && 'Others');
  if (!fields.has(colour)) return plain();
  const names = fields.get(colour).categories;
  return names.length > 0 ? categories(names, hasNone && 'None') : ramp(colours);
}

function describe({ points, share, inView, notFinite, isWhole, xs, ys }) {
  const countOf = (test) => xs.reduce((sum, x, i) => sum + test(x, ys[i]), 0);
  const tooFar = countOf((x, y) => !(isDrawable(x) && isDrawable(y)));
  const strays = isWhole && camera.follows ? countOf((x, y) => !camera.shows(x, y)) - tooFar : 0;
  const where = isWhole ? '' : ' in view';
  return [
    share < 1
      ? [h('span', { class: 'chip warning' }, 'Sampled'),
         `${count(points)} of about ${brief(inView, 2)}${where} (${percent(points / (inView || 1))}). Zoom in for more.`]
      : `All ${plural(points, 'entity', 'entities')}${where}.`,
    notFinite > 0 && ` ${share < 1 ? 'Of the sample, ' : ''}${plural(notFinite, 'more is', 'more are')} at NaN or infinity.`,
    strays > 0 && ` ${plural(strays, 'stray is', 'strays are')} out of view.`,
    tooFar > 0 && ` ${plural(tooFar, 'is', 'are')} too far out to draw.`,
  ];
}

function draw(next) {
  if (next.x !== state.x || next.y !== state.y) return;
  frame = next;
  scheme = schemeOf(frame);
  show($('legend'), scheme.legend);
  explainEmptiness();
  repaint();
}

function explainEmptiness() {
  const reason = state.fields === 0
    ? 'No entity has a field that is a number.'
    : frame?.points === 0 && frame.isWhole && `No entity ${state.q.trim() && 'that matches the search '}has a place on both axes.`;
  show($('no-points'), reason);
  $('no-points').hidden = !reason;
}

function repaint() {
  if (queued) return;
  queued = true;
  requestAnimationFrame(() => {
    queued = false;
    if (!frame || canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
    camera.resize(canvas.clientWidth, canvas.clientHeight);
    if (frame.isWhole) camera.follow(frame.xs, frame.ys, fields.get(frame.x).type === fields.get(frame.y).type);
    show($('sample'), describe(frame));
    paint(canvas, camera, frame, scheme, canvas.matches(':focus-visible'));
  });
}

/** Of points at one place, the last is on top. */
function pick(x, y, reach) {
  let nearest = -1;
  let least = reach;
  for (let i = 0; i < (frame?.points ?? 0); i++) {
    const distance = Math.hypot(camera.toX(frame.xs[i]) - x, camera.toY(frame.ys[i]) - y);
    if (distance <= least) [nearest, least] = [i, distance];
  }
  if (nearest >= 0) change({ entity: handleOf(nearest) });
}

const refresh = feed({
  every: 50,
  on: ['x', 'y', 'colour', 'q', 'entity', 'fields'],
  when: () => state.view === 'picture' && fields.has(state.x) && fields.has(state.y),
  load,
  draw,
});

function moved() {
  repaint();
  refresh();
}

steer(canvas, camera, { moved, pick });
onChange(['x', 'y'], () => {
  frame = null;
  camera.reset();
  refresh();
});
onChange(['fields'], explainEmptiness);
onThemeChange(() => frame && draw(frame));
canvas.onfocus = canvas.onblur = repaint;
new ResizeObserver(moved).observe(canvas);
