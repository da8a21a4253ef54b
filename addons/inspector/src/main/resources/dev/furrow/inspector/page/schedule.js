// The graph of systems: groups from top to bottom, and stages that can run at once side by side.

import { drawArrows } from './arrows.js';
import { $, bar, chips, h, show } from './dom.js';
import { brief, nanos, plural } from './format.js';
import { ask, feed } from './server.js';
import { state } from './state.js';

/** For the kinds whose way gives no reason of its own. */
const REASONS = {
  vector: 'It compiles to a SIMD loop.',
  sequential: 'It takes an Edit, so its changes take effect at once.',
  'a sync point': 'It applies the commands before it.',
  'called once': 'It visits no entities.',
  'called for each chunk': 'Its loop is written by hand.',
};

let plan;

function reasonOf({ kind, way }) {
  const detail = way.slice(kind.length);
  if (detail.startsWith(': ')) return `${detail[2].toUpperCase()}${detail.slice(3)}.`;
  return `${REASONS[kind]?.slice(0, -1) ?? `It is ${kind}`}${detail}.`;
}

function card(system, slowest, systems) {
  const waits = plan.waits.filter((wait) => wait.later === system.number);
  const term = (name, ...value) => h('span', { class: 'term' }, h('span', { class: 'quiet' }, name), value);
  return h('li', { class: 'system', id: `system-${system.number}` },
    h('div', { class: 'headline' },
      h('b', {}, system.name),
      h('span', { class: 'chip kind', 'data-kind': system.kind }, system.kind.replace(/^a /, ''))),
    h('span', { class: 'time', title: plural(system.runs, 'run') },
      system.runs > 0 ? nanos(system.nanos) : 'not run', bar(system.nanos / slowest)),
    h('p', { class: 'terms' },
      Object.entries(system.access).map(([verb, names]) => term(verb, chips(names))),
      waits.map((wait) =>
        term(wait.whole ? 'Waits for all of' : 'Follows', `${systems[wait.earlier - 1].name} (${wait.subject})`))),
    h('p', { class: 'why' }, reasonOf(system) + system.when));
}

/** Puts each stage one row below the last that it waits for. */
function rowsOf(stages) {
  const depths = new Map();
  const rows = [];
  for (const stage of stages) {
    const depth = Math.max(-1, ...stage.after.map((number) => depths.get(number))) + 1;
    depths.set(stage.number, depth);
    (rows[depth] ??= []).push(stage);
  }
  return rows;
}

function draw(next) {
  plan = next;
  const systems = plan.stages.flatMap((stage) => stage.systems);
  const slowest = Math.max(1, ...systems.map((system) => system.nanos));
  const box = (stage) =>
    h('div', { class: 'stage card', id: `stage-${stage.number}` },
      h('h3', {}, `Stage ${stage.number} · ${stage.parallel ? 'in parallel' : 'alone on the calling thread'}`,
        stage.after.length > 0 && ` · after ${stage.after.join(', ')}`),
      h('ol', {}, stage.systems.map((system) => card(system, slowest, systems))));
  const group = (stages) => {
    const { name, step, when } = stages[0].group;
    const total = stages.flatMap((stage) => stage.systems).reduce((sum, system) => sum + system.nanos, 0);
    return h('div', { class: 'group' },
      h('h2', {}, name,
        h('span', { class: 'quiet' }, `${nanos(total)} over all threads${step ? `, in steps of ${brief(step)} s` : ''}.${when}`)),
      rowsOf(stages).map((row) => h('div', { class: 'row' }, row.map(box))));
  };
  show($('stages'),
    systems.length === 0 && h('p', { class: 'empty' },
      state.saved ? 'A saved world holds state and no systems.' : 'No systems are scheduled.'),
    [...Map.groupBy(plan.stages, (stage) => stage.group.name).values()].map(group),
    plan.notes && h('pre', { class: 'card notes' }, plan.notes));
  drawArrows(plan);
}

new ResizeObserver(() => plan && drawArrows(plan)).observe($('stages'));

feed({ every: 500, on: ['saved'], when: () => state.view === 'schedule', load: () => ask('schedule'), draw });
