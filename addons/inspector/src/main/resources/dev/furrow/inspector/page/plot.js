// Paints points and axes. Thousands of canvas calls a frame would be slow, so points are pixels.

import { background } from './colours.js';
import { theme } from './dom.js';
import { brief } from './format.js';

const PIXELS_A_GRID_LINE = 90;

let image;

export function paint(canvas, camera, frame, scheme, showsCross) {
  const scale = devicePixelRatio;
  const [width, height] = [camera.width, camera.height].map((size) => Math.max(1, Math.round(size * scale)));
  const pen = canvas.getContext('2d', { alpha: false });
  if (image?.width !== width || image.height !== height) {
    Object.assign(canvas, { width, height });
    image = pen.createImageData(width, height);
  }
  const radius = Math.max(0.8, Math.min(5, Math.sqrt((camera.width * camera.height) / (frame.xs.length + 1)) / 5));
  splat(camera, frame, scheme, scale, radius * scale);
  pen.putImageData(image, 0, 0);

  pen.setTransform(scale, 0, 0, scale, 0, 0);
  drawAxes(pen, camera);
  pen.strokeStyle = theme('text');
  if (frame.kept.length > 0) {
    stroke(pen, 2, () => pen.arc(camera.toX(frame.kept[0]), camera.toY(frame.kept[1]), radius + 6, 0, 2 * Math.PI));
  }
  if (showsCross) {
    const [x, y] = [camera.width / 2, camera.height / 2];
    stroke(pen, 1.5, () => [[1, 0], [0, 1]].forEach(([across, down]) => {
      pen.moveTo(x - 10 * across, y - 10 * down);
      pen.lineTo(x + 10 * across, y + 10 * down);
    }));
  }
}

function splat(camera, { xs, ys, colours }, scheme, scale, radius) {
  const { width, height } = image;
  const pixels = new Uint32Array(image.data.buffer).fill(background());
  const reach = Math.ceil(radius);
  const disc = [];
  for (let down = -reach; down < reach; down++) {
    for (let across = -reach; across < reach; across++) {
      if (Math.hypot(across + 0.5, down + 0.5) <= radius) disc.push(down * width + across);
    }
  }
  for (let i = 0; i < xs.length; i++) {
    const x = Math.round(camera.toX(xs[i]) * scale);
    const y = Math.round(camera.toY(ys[i]) * scale);
    if (x >= reach && x < width - reach && y >= -reach && y < height + reach) {
      const colour = scheme.of(colours[i]);
      for (let k = 0; k < disc.length; k++) pixels[y * width + x + disc[k]] = colour;
    }
  }
}

function drawAxes(pen, camera) {
  const across = marks(camera.x, camera.width);
  const up = marks(camera.y, camera.height);
  Object.assign(pen, { fillStyle: theme('quiet'), globalAlpha: 0.12 });
  across.forEach(({ value }) => pen.fillRect(Math.round(camera.toX(value)), 0, 1, camera.height));
  up.forEach(({ value }) => pen.fillRect(0, Math.round(camera.toY(value)), camera.width, 1));

  Object.assign(pen, {
    globalAlpha: 1,
    font: `11px ${theme('sans')}`,
    strokeStyle: theme('card'),
    lineWidth: 4,
    lineJoin: 'round',
  });
  const write = (text, x, y) => {
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  };
  across.forEach(({ value, text }) => camera.toX(value) > 40 && camera.toX(value) < camera.width - 30 && write(text, camera.toX(value) + 4, camera.height - 6));
  up.forEach(({ value, text }) => camera.toY(value) > 14 && camera.toY(value) < camera.height - 20 && write(text, 6, camera.toY(value) - 4));
}

/** Returns round values along an axis, with enough digits to tell them apart. */
function marks([low, high], pixels) {
  const rough = ((high - low) * PIXELS_A_GRID_LINE) / pixels;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const digits = Math.min(17, 1 + Math.ceil(Math.log10(Math.max(1, Math.max(-low, high) / step))));
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => {
    const value = (first + i) * step;
    return { value, text: brief(value + 0, digits) };
  });
}

function stroke(pen, lineWidth, path) {
  pen.lineWidth = lineWidth;
  pen.beginPath();
  path();
  pen.stroke();
}
