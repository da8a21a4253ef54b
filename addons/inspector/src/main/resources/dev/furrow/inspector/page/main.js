// The frame: tabs, the search box and the keys.

import { $ } from './dom.js';
import { change, onChange, state } from './state.js';
import './time.js';
import './entities.js';
import './entity.js';
import './picture.js';
import './schedule.js';
import './timeline.js';
import './memory.js';

const VIEWS = ['entities', 'picture', 'schedule', 'memory'];
const TYPING_MILLIS = 120;

function showView() {
  for (const view of VIEWS) {
    const chosen = view === state.view;
    $(view).hidden = !chosen;
    $(`tab-${view}`).ariaSelected = chosen;
    $(`tab-${view}`).tabIndex = chosen ? 0 : -1;
  }
  $('finder').hidden = !['entities', 'picture'].includes(state.view);
}

function goTo(view) {
  change({ view });
  $(`tab-${view}`).focus();
}

VIEWS.forEach((view, i) => {
  $(`tab-${view}`).onclick = () => goTo(view);
  $(`tab-${view}`).onkeydown = ({ key }) => {
    const next = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: -1 }[key];
    if (next !== undefined) goTo(VIEWS.at(next % VIEWS.length));
  };
});

let typing;
$('search').value = state.q;
$('search').oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(() => change({ q: $('search').value }), TYPING_MILLIS);
};

function focusSearch() {
  if ($('finder').hidden) change({ view: 'entities' });
  $('search').select();
}

const KEYS = {
  ...Object.fromEntries(VIEWS.map((view, i) => [i + 1, () => goTo(view)])),
  '/': focusSearch,
  p: () => $('pause').click(),
  s: () => $('step').click(),
  escape: () => $('close').click(),
};

document.addEventListener('keydown', (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const isTyping = event.target.matches('select, input:not([type=range])');
  if (action && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});

onChange(['view'], showView);
change({ view: VIEWS.includes(state.view) ? state.view : VIEWS[0] });
showView();
