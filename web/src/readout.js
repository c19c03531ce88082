// The card of figures: step time, counts and hash.
import { drawBars } from './chart.js';
import { element, showText } from './dom.js';

/** How many step times are kept for the chart. */
export const HISTORY_LENGTH = 120;
/** The headline is a mean of this many steps, so that it can be read. */
const AVERAGED_STEPS = 30;
const SMALLEST_CHART_RANGE_MS = 1;

/** @param {number[]} stepTimes */
function drawChart(stepTimes) {
  const range = Math.max(SMALLEST_CHART_RANGE_MS, ...stepTimes);
  drawBars(element('chart', HTMLCanvasElement), stepTimes, { barCount: HISTORY_LENGTH, range });
}

/**
 * @param {import('cairn-physics').World} world
 * @param {number[]} stepTimes the latest, in ms, oldest first
 */
export function showReadout(world, stepTimes) {
  const recent = stepTimes.slice(-AVERAGED_STEPS);
  const meanTime = recent.reduce((sum, time) => sum + time / recent.length, 0);
  showText('step-time', meanTime.toFixed(2));
  drawChart(stepTimes);

  const counters = world.getCounters();
  showText('body-count', `${counters.bodyCount}`);
  showText('awake-count', `${counters.awakeBodyCount}`);
  showText('contact-count', `${counters.contactCount}`);
  showText('step-count', `${counters.stepCount}`);
  showText('hash', world.hash());
}
