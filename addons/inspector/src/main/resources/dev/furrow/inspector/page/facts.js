// Draws the program's facts: trees of names and values, in which entities can be chosen.

import { h } from './dom.js';
import { change } from './state.js';

const label = ({ name, text, entity }) => [
  name && h('span', { class: 'key' }, name),
  entity
    ? h('button', { class: 'handle', 'data-entity': entity }, text)
    : text && h('span', { class: 'text' }, text),
];

function tree(fact, openLevels) {
  return fact.parts.length === 0
    ? h('div', { class: 'fact' }, label(fact))
    : h('details', { open: openLevels > 0, 'data-key': fact.name },
        h('summary', { class: 'fact' }, label(fact)),
        h('div', { class: 'parts' }, fact.parts.map((part) => tree(part, openLevels - 1))));
}

export const trees = (facts, openLevels) => facts.map((fact) => tree(fact, openLevels));

document.addEventListener('click', (event) => {
  const entity = event.target.closest('[data-entity]')?.dataset.entity;
  if (entity) {
    event.preventDefault();
    change({ entity });
    document.getElementById('entity-title').focus();
  }
});
