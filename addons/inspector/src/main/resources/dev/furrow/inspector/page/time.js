// The clock, pausing and stepping, and looking back.

import { $ } from './dom.js';
import { count } from './format.js';
import { Gone, ask, feed, report } from './server.js';
import { change, state } from './state.js';

const WORDS = {
  RUNNING: 'Running',
  PAUSED: 'Paused',
  IDLE: 'Idle',
  BUSY: 'In a long tick',
  SAVED: 'Saved world',
  GONE: 'Ended',
};

let status = { state: 'GONE', past: [] };

/** Counts orders, so that a status from before one does not undo it on the page. */
let orders = 0;

/** The ring's tick that is the present needs no place of its own. */
const earlier = () => status.past.filter((tick) => tick !== status.tick);

function draw(next) {
  status = next;
  const past = earlier();
  const moving = status.state === 'RUNNING';
  change({
    at: past.includes(state.at) ? state.at : null,
    tick: status.tick,
    moving,
    saved: status.state === 'SAVED',
  });
  if ($('state').dataset.state !== status.state) {
    $('state').dataset.state = status.state;
    $('state').textContent = WORDS[status.state];
  }
  $('tick').textContent = count(status.tick ?? 0);
  $('count').textContent = count(status.entities ?? 0);
  $('transport').hidden = ['SAVED', 'GONE'].includes(status.state);
  $('pause').textContent = status.state === 'PAUSED' ? 'Resume' : 'Pause';

  $('past').hidden = status.past.length === 0;
  $('past').classList.toggle('looking', state.at !== null);
  $('scrub').max = past.length;
  $('scrub').value = state.at === null ? past.length : past.indexOf(state.at);
  $('moment').textContent = state.at === null ? 'Now' : `Tick ${count(state.at)}`;
  $('scrub').ariaValueText = $('moment').textContent;
}

async function order(name) {
  try {
    orders++;
    const answer = await ask(name, {}, 'POST');
    orders++;
    draw(answer);
    report(order, null);
  } catch (problem) {
    report(order, problem);
  }
}

function goOn(name) {
  if ($('transport').hidden) return;
  change({ at: null });
  order(name);
}

$('pause').onclick = () => goOn(status.state === 'PAUSED' ? 'resume' : 'pause');
$('step').onclick = () => goOn('step');

// A running ring drops its ticks as fast as they could be shown.
$('scrub').oninput = async () => {
  const back = $('scrub').max - $('scrub').value;
  if (state.moving) await order('pause');
  change({ at: earlier()[Math.max(0, earlier().length - back)] ?? null });
  draw(status);
};

async function load() {
  const before = orders;
  try {
    const answer = await ask('status');
    return before === orders ? answer : status;
  } catch (problem) {
    if (problem instanceof Gone) draw({ ...status, state: 'GONE', past: [] });
    throw problem;
  }
}

feed({ every: 250, always: true, load, draw });
