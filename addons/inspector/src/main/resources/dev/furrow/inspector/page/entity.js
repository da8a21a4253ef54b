// The panel for the chosen entity.

import { $, h, show } from './dom.js';
import { trees } from './facts.js';
import { ask, feed } from './server.js';
import { change, onChange, state } from './state.js';

function draw({ handle, facts }) {
  if (handle !== state.entity) return;
  const note = (text) => h('p', { class: 'empty' }, text);
  show($('entity-title'), facts?.name ?? `Entity ${handle}`);
  show($('facts'),
    !facts && note(state.at === null ? 'It is not alive.' : 'It was not alive at this tick.'),
    facts?.parts.length === 0 && note('It has no components.'),
    facts?.parts.map((section) => h('div', {}, h('h3', {}, section.name), trees(section.parts, 1))));
}

function open() {
  $('entity').hidden = !state.entity;
  show($('entity-title'), `Entity ${state.entity}`);
  show($('facts'));
}

$('close').onclick = () => {
  if ($('entity').contains(document.activeElement)) $(`tab-${state.view}`).focus();
  change({ entity: '' });
};

onChange(['entity'], open);
open();

feed({
  every: 250,
  on: ['entity'],
  when: () => state.entity,
  load: async (handle = state.entity) => ({ handle, ...(await ask('entity', { handle, at: state.at })) }),
  draw,
});
