// The table of entities.

import { $, chips, h, show } from './dom.js';
import { count, plural, rounded } from './format.js';
import { ask, feed } from './server.js';
import { change, onChange, state } from './state.js';

const PAGE = 50;

/** These change with each tick, so they are rounded to fit a column of a fixed width. */
const FRACTION = /^-?\d+\.\d+(E-?\d+)?$/;

let page = 0;
let pages = 1;
let latest;

/** Gives each type one heading over its fields. */
function groups(columns) {
  const all = [];
  for (const { type } of columns) {
    if (all.at(-1)?.type === type) all.at(-1).span++;
    else all.push({ type, span: 1 });
  }
  return all;
}

function table({ columns, rows }) {
  const named = rows.some((row) => row.name !== null);
  const marked = rows.some((row) => row.marks.length > 0 || row.disabled);
  const starts = (i) => (columns[i].type !== columns[i - 1]?.type ? 'value first' : 'value');
  const stop = rows.some((row) => row.handle === state.entity) ? state.entity : rows[0].handle;
  const line = (row) =>
    h('tr', { 'data-handle': row.handle, 'aria-current': row.handle === state.entity && 'true', class: row.disabled && 'off' },
      h('th', { scope: 'row' },
        h('button', { class: 'handle', tabindex: row.handle === stop ? 0 : -1 }, row.handle)),
      named && h('td', { class: 'name' }, row.name),
      row.cells.map((cell, i) =>
        FRACTION.test(cell)
          ? h('td', { class: `${starts(i)} fraction`, title: cell }, rounded(Number(cell)))
          : h('td', { class: starts(i) }, cell)),
      h('td', { class: 'first rest' }, row.disabled && h('span', { class: 'chip warning' }, 'disabled'), chips(row.marks)));
  return h('table', { class: 'entities' },
    h('thead', {},
      h('tr', {},
        ['Handle', named && 'Name'].map((text) => text && h('th', { rowspan: 2, scope: 'col' }, text)),
        groups(columns).map(({ type, span }) => h('th', { colspan: span, scope: 'colgroup', class: 'first' }, type)),
        h('th', { rowspan: 2, scope: 'col', class: 'first rest' }, marked && 'Also has')),
      h('tr', {}, columns.map(({ field }, i) => h('th', { scope: 'col', class: starts(i) }, field)))),
    h('tbody', {}, rows.map(line)));
}

function draw(answer) {
  latest = answer;
  const { total, offset, rows, hiddenColumns } = answer;
  pages = Math.max(1, Math.ceil(total / PAGE));
  if (page >= pages) turnTo(pages - 1);
  const nothing = state.q.trim() ? `Nothing matches “${state.q.trim()}”.` : 'The world has no entities.';
  const hasFocus = () => $('rows').contains(document.activeElement);
  const hadFocus = hasFocus();
  show($('rows'), rows.length ? table(answer) : h('p', { class: 'empty' }, nothing));
  // The row that had it is gone from a shorter page.
  if (hadFocus && !hasFocus()) ($('rows').querySelector('tr:last-child .handle') ?? $('tab-entities')).focus();
  show($('range'),
    rows.length > 0 && `${count(offset + 1)}–${count(offset + rows.length)} of ${count(total)}`,
    hiddenColumns > 0 && `; select one for its ${plural(hiddenColumns, 'other field')}`);
  show($('pages'), `of ${count(pages)}`);
  $('page').max = pages;
  $('previous').ariaDisabled = page === 0;
  $('next').ariaDisabled = page === pages - 1;
}

function turnTo(wanted) {
  page = Math.max(0, Math.min(pages - 1, Math.floor(wanted) || 0));
  $('page').value = page + 1;
  $('rows').scrollTop = 0;
  refresh();
}

const refresh = feed({
  every: 500,
  when: () => state.view === 'entities',
  load: () => ask('entities', { q: state.q, offset: page * PAGE, limit: PAGE, at: state.at }),
  draw,
});

onChange(['q'], () => turnTo(0));
onChange(['entity'], () => latest && draw(latest));
$('previous').onclick = () => turnTo(page - 1);
$('next').onclick = () => turnTo(page + 1);
$('page').onchange = () => turnTo($('page').value - 1);

$('rows').onclick = ({ target }) => {
  const handle = target.closest('[data-handle]')?.dataset.handle;
  if (handle) change({ entity: handle });
};

$('rows').onkeydown = (event) => {
  const row = event.target.closest('[data-handle]');
  const move = {
    ArrowUp: () => row.previousElementSibling?.querySelector('button').focus(),
    ArrowDown: () => row.nextElementSibling?.querySelector('button').focus(),
    PageUp: () => turnTo(page - 1),
    PageDown: () => turnTo(page + 1),
  }[event.key];
  if (row && move) {
    event.preventDefault();
    move();
  }
};
