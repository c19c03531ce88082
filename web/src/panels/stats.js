// The figures of the world that shows: a chart of stage times, counts and the hash.
import { create, cssColor, element, showText, swatch } from '../dom.js';
import { HISTORY_LENGTH, STAGES, sum } from '../profile.js';

const SMALLEST_CHART_RANGE_MS = 0.25;
/** The share of the steps that the chart is scaled to hold. A slower one runs off its top, and flattens no other. */
const SHARE_IN_RANGE = 0.9;
/** Of a bar's place. */
const BAR_WIDTH = 0.7;

/** @param {number[][]} steps */
function drawChart(steps) {
  const chart = element('chart', HTMLCanvasElement);
  const context = chart.getContext('2d');
  if (!context) return;

  const usual = steps.map(sum).sort((a, b) => a - b)[Math.floor(SHARE_IN_RANGE * steps.length)] ?? 0;
  const range = 2 ** Math.ceil(Math.log2(Math.max(usual, SMALLEST_CHART_RANGE_MS)));
  showText('chart-range', `${range} ms`);
  const pixelsPerMs = chart.height / range;
  const spacing = chart.width / HISTORY_LENGTH;
  const tops = steps.map(() => chart.height);
  context.clearRect(0, 0, chart.width, chart.height);
  for (const [stage, { color }] of STAGES.entries()) {
    context.fillStyle = cssColor(color);
    for (const [step, times] of steps.entries()) {
      const height = times[stage] * pixelsPerMs;
      tops[step] -= height;
      context.fillRect(step * spacing, tops[step], BAR_WIDTH * spacing, height);
    }
  }
}

/** @param {import('../playground.js').Playground} playground */
export function connectStats(playground) {
  for (const [stage, { label, color }] of STAGES.entries()) {
    const figure = Object.assign(create('dd'), { id: `stage-${stage}` });
    element('stages', HTMLElement).append(create('dt', swatch(color), label), figure);
  }

  playground.addEventListener('draw', () => {
    const { steps, means } = playground.times;
    showText('step-time', sum(means).toFixed(2));
    for (const [stage, time] of means.entries()) showText(`stage-${stage}`, time.toFixed(2));
    drawChart(steps);

    const { world } = playground.timeline;
    const counters = world.getCounters();
    showText('body-count', `${counters.bodyCount}`);
    showText('awake-count', `${counters.awakeBodyCount}`);
    showText('contact-count', `${counters.contactCount}`);
    showText('step-count', `${counters.stepCount}`);
    showText('hash', world.hash());
  });
}
