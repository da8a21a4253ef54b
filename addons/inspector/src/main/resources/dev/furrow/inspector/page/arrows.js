// The schedule's edges, drawn wherever the browser has put its boxes.

import { $, show, svg } from './dom.js';

const HEAD = 5;
const ELBOW = 8;

/** From a card's top to the middle of its name. */
const NAME_LINE = 18;

export function drawArrows({ stages, waits }) {
  const origin = $('graph').getBoundingClientRect();
  const boxOf = (id) => {
    const { left, top, width, height } = $(id).getBoundingClientRect();
    return { left: left - origin.left, top: top - origin.top, width, height };
  };
  const boxes = stages.map((stage) => boxOf(`stage-${stage.number}`));
  const stageOf = new Map(stages.flatMap((stage) => stage.systems.map((system) => [system.number, stage])));
  const inOneStage = waits.filter((wait) => stageOf.get(wait.earlier) === stageOf.get(wait.later));
  show($('arrows'),
    stages.flatMap((stage) =>
      stage.after.map((before) => betweenStages(boxes[before - 1], boxes[stage.number - 1], boxes, stage.barrier))),
    inOneStage.map((wait) =>
      betweenSystems(boxOf(`system-${wait.earlier}`), boxOf(`system-${wait.later}`), wait.later - wait.earlier)));
}

/** Goes straight down if it can. Past another box, it goes round by the left margin. */
function betweenStages(from, to, all, isBarrier) {
  const [x0, y0] = [from.left + from.width / 2, from.top + from.height];
  const [x1, y1] = [to.left + to.width / 2, to.top - HEAD];
  const passesOver = all.some(({ top }) => top > y0 && top < y1);
  const path = passesOver
    ? `M${x0} ${y0}v${ELBOW}H2V${y1 - ELBOW}H${x1}V${y1}`
    : `M${x0} ${y0}V${y1 - ELBOW}H${x1}V${y1}`;
  return [
    svg('path', { d: path, class: isBarrier ? 'edge barrier' : 'edge' }),
    svg('path', { d: `M${x1 - HEAD} ${y1 - 1}h${2 * HEAD}l${-HEAD} ${HEAD + 1}z`, class: 'head' }),
  ];
}

function betweenSystems(from, to, distance) {
  const x = from.left - 4;
  const [y0, y1] = [from.top + NAME_LINE + 4, to.top + NAME_LINE - 2];
  const bulge = x - 12 - 6 * Math.min(3, distance);
  return [
    svg('path', { d: `M${x} ${y0}C${bulge} ${y0} ${bulge} ${y1} ${x - HEAD} ${y1}`, class: 'edge' }),
    svg('path', { d: `M${x - HEAD - 1} ${y1 - 4}v8l${HEAD + 1} -4z`, class: 'head' }),
  ];
}
