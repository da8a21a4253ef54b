// The choice of fields for the plot.

import { $, h, show } from './dom.js';
import { ask, feed } from './server.js';
import { change, state } from './state.js';

export const NO_COLOUR = 'none';
export const BY_ARCHETYPE = 'archetype';

/** By id, every field that has been seen, so that a choice outlasts its last entity. */
export const fields = new Map();

const label = ({ type, field }) => (field ? `${type}.${field}` : type);

/** Guesses the position: two fields of a type that is named like one, or that most entities have. */
function guess(all) {
  const score = (field) => [
    /pos|loc|place|cell|world|body/i.test(label(field)),
    /(^|\.)x$/i.test(field.field),
    field.entities,
  ];
  const better = (one, other) => score(other).map((value, i) => value - score(one)[i]).find(Boolean) ?? 0;
  const next = (field) => all[all.indexOf(field) + 1];
  const [first] = all.filter((field) => next(field)?.type === field.type).sort(better);
  return { x: (first ?? all[0]).id, y: (first ? next(first) : all.at(-1)).id };
}

/** Prefers a kind, and then a lone number, that all of the plotted entities have. */
function guessColour(all) {
  const common = all.filter((field) => field.entities === fields.get(state.x).entities);
  const isLone = (field) => all.filter(({ type }) => type === field.type).length === 1;
  return (common.find((field) => field.categories.length > 0) ?? common.find(isLone))?.id ?? BY_ARCHETYPE;
}

function draw(all) {
  all.forEach((field) => fields.set(field.id, field));
  if (all.length > 0 && !(fields.has(state.x) && fields.has(state.y))) change(guess(all));
  if (all.length > 0 && ![...fields.keys(), NO_COLOUR, BY_ARCHETYPE].includes(state.colour)) {
    change({ colour: guessColour(all) });
  }
  const options = () => [...fields.values()].map((field) => h('option', { value: field.id }, label(field)));
  show($('x'), options());
  show($('y'), options());
  show($('colour'), h('option', { value: NO_COLOUR }, 'None'), h('option', { value: BY_ARCHETYPE }, 'Archetype'), options());
  for (const id of ['x', 'y', 'colour']) {
    if ($(id).value !== state[id]) $(id).value = state[id];
    $(id).onchange = () => change({ [id]: $(id).value });
  }
  change({ fields: fields.size });
}

feed({ every: 2000, when: () => state.view === 'picture', load: () => ask('fields', { at: state.at }), draw });
