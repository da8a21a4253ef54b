// The chart of tick time and entity count.

import { $, onThemeChange, theme } from './dom.js';
import { brief, count, nanos } from './format.js';
import { ask, feed } from './server.js';
import { state } from './state.js';
import uPlot from './uplot/uPlot.esm.js';

const HEIGHT = 170;

let chart;

const millis = (value) => nanos(value * 1e6);
const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 }).format;

function create(data) {
  // With no pointer on the chart, the legend has the latest values.
  const latest = (format) => (plot, value, series) => {
    const shown = value ?? plot.data[series].at(-1);
    return shown == null ? '–' : format(shown);
  };
  const axis = (format, more) => ({
    stroke: () => theme('quiet'),
    font: `11px ${theme('sans')}`,
    grid: { stroke: () => theme('grid'), width: 1 },
    ticks: { show: false },
    values: (_, values) => values.map((value) => (value === 0 ? '0' : format(value))),
    ...more,
  });
  const line = (label, colour, format, more) =>
    ({ label, stroke: () => theme(colour), width: 1.5, value: latest(format), points: { show: (plot) => plot.data[0].length < 3 }, ...more });
  const fromZero = { range: (_, __, most) => [0, most * 1.1 || 1] };
  const wholeNumbers = [...Array(15).keys()].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
  return new uPlot({
    width: $('chart').clientWidth,
    height: HEIGHT,
    cursor: { drag: { x: false }, y: false },
    scales: { x: { time: false }, y: fromZero, entities: fromZero },
    axes: [
      axis((value) => brief(value, 15), { size: 28, space: 90, incrs: wholeNumbers }),
      axis(millis, { size: 58 }),
      axis(compact, { scale: 'entities', side: 1, size: 46, grid: { show: false }, incrs: wholeNumbers }),
    ],
    series: [
      { label: 'Tick', value: latest(count) },
      line('Longest', 'warning', millis, { width: 1 }),
      line('Mean', 'accent', millis, { fill: () => theme('accent-wash') }),
      line('Entities', 'cool', count, { scale: 'entities' }),
    ],
  }, data, $('chart'));
}

function draw({ ticks, mean, longest, entities }) {
  const data = [ticks, longest, mean, entities];
  $('timing').hidden = state.saved;
  $('no-ticks').hidden = ticks.length > 0;
  if (chart) chart.setData(data);
  else if (ticks.length > 0 && $('chart').clientWidth > 0) chart = create(data);
}

new ResizeObserver(() => {
  if ($('chart').clientWidth > 0) chart?.setSize({ width: $('chart').clientWidth, height: HEIGHT });
}).observe($('timing'));
onThemeChange(() => chart?.redraw());

feed({ every: 500, on: ['saved'], when: () => state.view === 'schedule', load: () => ask('timeline'), draw });
