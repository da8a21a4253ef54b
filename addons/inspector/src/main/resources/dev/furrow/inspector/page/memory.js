// Archetypes and their chunks, resources, and what add-ons hold.

import { $, bar, chips, h, show } from './dom.js';
import { trees } from './facts.js';
import { bytes, count, percent } from './format.js';
import { ask, feed } from './server.js';
import { state } from './state.js';

const tile = (name, value) => h('div', { class: 'card tile' }, h('dt', {}, name), h('dd', {}, value));

function table({ archetypes, largest, total }) {
  const isLive = total.capacity > 0;
  const figure = (...content) => h('td', { class: 'value' }, content);
  const line = (archetype) =>
    h('tr', {},
      h('td', { class: 'types' }, archetype.types.length ? chips(archetype.types) : h('span', { class: 'quiet' }, 'No components')),
      figure(count(archetype.entities)),
      figure(count(archetype.chunks)),
      isLive && figure(percent(archetype.entities / archetype.capacity), bar(archetype.entities / archetype.capacity)),
      figure(bytes(archetype.bytes), bar(archetype.bytes / (total.bytes || 1))));
  return h('div', { class: 'card scroll archetypes', tabindex: 0 },
    h('table', {},
      h('thead', {}, h('tr', {},
        h('th', { scope: 'col' }, 'Archetype'),
        ['Entities', 'Chunks', isLive && 'Fill', 'Bytes'].map((text) => text && h('th', { scope: 'col', class: 'value' }, text)))),
      h('tbody', {}, largest.map(line))),
    archetypes > largest.length &&
      h('p', { class: 'empty' }, `These are the largest ${count(largest.length)} of ${count(archetypes)}.`));
}

function draw(memory) {
  const { held, past, archetypes, total, sections } = memory;
  const section = ({ name, parts }) =>
    h('div', { class: 'card section' }, h('h2', {}, name),
      parts.length ? trees(parts, name === 'Subsystems' ? 8 : parts.length <= 4 ? 1 : 0) : h('p', { class: 'quiet' }, 'None'));
  show($('memory'),
    h('dl', { class: 'tiles' },
      held > 0 && tile('Off-heap', bytes(held)),
      tile('In columns', bytes(total.bytes)),
      tile('Archetypes', count(archetypes)),
      tile('Chunks', count(total.chunks)),
      total.capacity > 0 && tile('Fill', percent(total.entities / total.capacity)),
      past > 0 && tile('Rollback ring', bytes(past))),
    archetypes > 0 && table(memory),
    h('div', { class: 'sections' }, sections.map(section)));
}

feed({ every: 1000, when: () => state.view === 'memory', load: () => ask('memory', { at: state.at }), draw });
