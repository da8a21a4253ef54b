// What the reader has chosen. It is kept in the address, so a reload or a link keeps it.

const DEFAULTS = { view: 'entities', q: '', entity: '', x: '', y: '', colour: '' };

const listeners = [];

/** `at` is a past tick or null, `moving` says whether the world is ticking, and `fields` counts those to plot. */
export const state = {
  ...DEFAULTS,
  ...Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([key]) => key in DEFAULTS)),
  at: null,
  tick: null,
  moving: false,
  saved: false,
  fields: null,
};

export function change(values) {
  const changed = Object.keys(values).filter((key) => state[key] !== values[key]);
  Object.assign(state, values);
  if (changed.some((key) => key in DEFAULTS)) {
    const chosen = Object.keys(DEFAULTS).filter((key) => state[key] !== DEFAULTS[key]);
    history.replaceState(null, '', `#${new URLSearchParams(chosen.map((key) => [key, state[key]]))}`);
  }
  listeners.filter(({ keys }) => keys.some((key) => changed.includes(key))).forEach(({ action }) => action());
}

export const onChange = (keys, action) => listeners.push({ keys, action });
