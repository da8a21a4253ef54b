// Asks the program, and keeps asking.

import { $ } from './dom.js';
import { onChange, state } from './state.js';

const RESTING_MILLIS = 1000;

/** By feed. */
const problems = new Map();

export class Gone extends Error {}

export async function request(path, parameters = {}, method = 'GET') {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null && value !== ''));
  const response = await fetch(`api/${path}?${query}`, { method }).catch(() => {
    throw new Gone('The program has ended, or has closed its inspector. This is the last that it showed.');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const ask = async (path, parameters, method) => (await request(path, parameters, method)).json();

export function report(source, problem) {
  if (problem) problems.set(source, problem.message);
  else problems.delete(source);
  const [first = ''] = problems.values();
  if ($('problem').textContent !== first) $('problem').textContent = first;
  $('problem').hidden = !first;
}

/**
 * Keeps one part of the page current, with one request at a time, while `when` holds and the page
 * is in sight. It asks each `every` ms while the world moves, and at once if a key in `on` changes.
 * Returns a function that does that too.
 */
export function feed({ every, on = [], when = () => true, always = false, load, draw }) {
  let timer;
  let busy = false;
  let again = false;

  async function run() {
    clearTimeout(timer);
    again = busy;
    if (busy) return;
    if (document.hidden || !when()) return report(run, null);
    busy = true;
    const start = performance.now();
    try {
      draw(await load());
      report(run, null);
    } catch (problem) {
      report(run, problem);
    }
    busy = false;
    const period = always || state.moving ? every : Math.max(every, RESTING_MILLIS);
    timer = setTimeout(run, again ? 0 : period - (performance.now() - start));
  }

  onChange([...on, 'view', 'at', 'moving'], run);
  onChange(['tick'], () => state.moving || always || run());
  document.addEventListener('visibilitychange', run);
  run();
  return run;
}
