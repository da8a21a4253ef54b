// Turns the mouse, touches and keys on the plot into moves of the camera, and picks.

import { $ } from './dom.js';

const CLICK_PIXELS = 4;
const PICK_PIXELS = 14;
const KEY_PIXELS = 40;
const ZOOM = 1.5;

export function steer(canvas, camera, { moved, pick }) {
  const pointers = new Map();
  let travelled = 0;

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    travelled = pointers.size === 0 ? 0 : Infinity;
    pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  };

  canvas.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    pointers.set(pointerId, [x, y]);
    travelled += Math.hypot(x - last[0], y - last[1]);
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    const distance = (point) => Math.max(1, Math.hypot(point[0] - other[0], point[1] - other[1]));
    if (travelled <= CLICK_PIXELS) return;
    if (other) camera.zoom(distance([x, y]) / distance(last), ...other);
    else camera.pan(x - last[0], y - last[1]);
    moved();
  };

  canvas.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travelled <= CLICK_PIXELS) pick(event.offsetX, event.offsetY, PICK_PIXELS);
  };
  canvas.onpointercancel = (event) => pointers.delete(event.pointerId);

  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    camera.zoom(ZOOM ** (-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 150 : 4)), event.offsetX, event.offsetY);
    moved();
  }, { passive: false });

  const keys = {
    ArrowLeft: () => camera.pan(KEY_PIXELS, 0),
    ArrowRight: () => camera.pan(-KEY_PIXELS, 0),
    ArrowUp: () => camera.pan(0, KEY_PIXELS),
    ArrowDown: () => camera.pan(0, -KEY_PIXELS),
    '+': () => camera.zoom(ZOOM),
    '=': () => camera.zoom(ZOOM),
    '-': () => camera.zoom(1 / ZOOM),
    0: () => camera.reset(),
    Enter: () => pick(camera.width / 2, camera.height / 2, Infinity),
  };
  const press = (key) => {
    keys[key]();
    moved();
  };
  canvas.onkeydown = (event) => {
    if (event.key in keys && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      press(event.key);
    }
  };
  $('zoom-in').onclick = () => press('+');
  $('zoom-out').onclick = () => press('-');
  $('fit').onclick = () => press('0');
}
