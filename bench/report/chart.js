// Draws Cairn's lead on each scene as an SVG, with a panel for each contest.
//
// Bars grow either way from a tie on one logarithmic scale, so that twice as slow is as long as twice as fast.
// The chart paints its own background, since a page's theme need not be the system's.
import { ENGINES } from '../engines.js';
import { ADDED_SCENES, FIXED_WITH_RAYS, leadOn, listContests } from './contests.js';
import { least } from './figures.js';

/**
 * @typedef {import('./contests.js').Contest} Contest
 * @typedef {(lead: number) => number} Scale gives the distance from a panel's left edge
 */

const MARGIN = 16; // px, as are all these
const NAME_WIDTH = 104;
const PANEL_WIDTH = 276;
const PANEL_GAP = 16;
/** Room beyond the longest bar for its figure. */
const FIGURE_WIDTH = 76;
const ROW_HEIGHT = 24;
const BAR_HEIGHT = 15;
const ROWS_TOP = 92;
const AXIS_HEIGHT = 34;
const BASELINE_DROP = 4;

const LIGHT = { page: '#fff', ink: '#1f2328', faint: '#59636e', rule: '#d8dee4', win: '#0b6bcb', loss: '#d1450f' };
const DARK = { page: '#0d1117', ink: '#e6edf3', faint: '#9da7b1', rule: '#30363d', win: '#4c9aff', loss: '#ff8447' };

/**
 * Colours are written out, since image viewers without CSS variables would draw everything black.
 * @param {typeof LIGHT} palette
 */
const colors = ({ page, ink, faint, rule, win, loss }) => `
  text { fill: ${ink} }
  .faint { fill: ${faint} }
  .page { fill: ${page} }
  .rule { stroke: ${rule} }
  .tie { stroke: ${ink} }
  .win { fill: ${win} }
  .loss { fill: ${loss} }`;

const STYLE = `
  text { font-family: system-ui, sans-serif; font-size: 12px }
  .title { font-size: 15px; font-weight: 600 }
  .heading { font-size: 13px; font-weight: 600 }
  .loss { font-weight: 600 }${colors(LIGHT)}
  @media (prefers-color-scheme: dark) {${colors(DARK)}
  }
`;

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {string} [content]
 */
function element(name, attributes, content = '') {
  const list = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(1)) : value}"`,
  );
  return `<${name}${list.join('')}>${content}</${name}>`;
}

/** @param {number} row */
function rowMiddle(row) {
  return ROWS_TOP + (row + 0.5) * ROW_HEIGHT;
}

/**
 * @param {Contest} contest
 * @param {string} scene
 */
function fastestPeerName({ figures, peers }, scene) {
  const times = peers.map((peer) => figures.time(peer, scene));
  return ENGINES[peers[times.indexOf(least(times))]].label.split(' ')[0];
}

/**
 * A loss has its figure across the tie from its bar, where there is always room.
 * @param {Contest} contest
 * @param {string} scene
 * @param {number} y
 * @param {Scale} scale
 */
function drawBar(contest, scene, y, scale) {
  const lead = leadOn(contest, scene);
  if (Number.isNaN(lead)) return [];
  const [left, right] = [scale(Math.min(lead, 1)), scale(Math.max(lead, 1))];
  const outcome = lead < 1 ? 'loss' : 'win';
  const figure =
    lead < 1 ? element('tspan', { class: outcome }, `${(1 / lead).toFixed(2)}× slower`) : `${lead.toFixed(1)}×`;
  const peer = element('tspan', { class: 'faint', dx: 4 }, (lead < 1 ? 'than ' : '') + fastestPeerName(contest, scene));
  return [
    element('rect', { class: outcome, x: left, y: y - BAR_HEIGHT / 2, width: right - left, height: BAR_HEIGHT }),
    element('text', { x: right + 4, y: y + BASELINE_DROP }, figure + peer),
  ];
}

/**
 * @param {Contest} contest
 * @param {string[]} scenes
 * @param {number[]} ticks
 */
function drawPanel(contest, scenes, ticks) {
  const [lowest, highest] = [ticks[0], ticks[ticks.length - 1]];
  /** @type {Scale} */
  const scale = (lead) => ((PANEL_WIDTH - FIGURE_WIDTH) * Math.log(lead / lowest)) / Math.log(highest / lowest);
  const bottom = ROWS_TOP + scenes.length * ROW_HEIGHT;
  const axis = ticks.flatMap((tick) => {
    const x = scale(tick);
    const label = tick < 1 ? `1/${1 / tick}` : `${tick}×`;
    const [y1, y2] = tick === 1 ? [ROWS_TOP, bottom] : [bottom, bottom + BASELINE_DROP];
    return [
      element('line', { class: 'tie', x1: x, x2: x, y1, y2 }),
      element('text', { class: 'faint', x, y: bottom + 18, 'text-anchor': 'middle' }, label),
    ];
  });
  return [
    element('text', { class: 'heading', x: 0, y: ROWS_TOP - 10 }, contest.title),
    element('line', { class: 'rule', x1: 0, x2: scale(highest), y1: bottom, y2: bottom }),
    ...scenes.flatMap((scene, row) => drawBar(contest, scene, rowMiddle(row), scale)),
    ...axis,
  ].join('\n');
}

/**
 * Powers of two that take in every lead, and always some room for a loss.
 * @param {number[]} leads
 */
function chooseTicks(leads) {
  const first = Math.floor(Math.log2(Math.min(0.5, ...leads)));
  const last = Math.ceil(Math.log2(Math.max(2, ...leads)));
  return Array.from({ length: last - first + 1 }, (_, i) => 2 ** (first + i));
}

/** @param {import('./figures.js').Figures} figures */
export function drawChart(figures) {
  const allScenes = [...FIXED_WITH_RAYS, ...ADDED_SCENES];
  const allContests = Object.values(listContests(figures));
  const contests = allContests.filter((contest) => allScenes.some((scene) => leadOn(contest, scene) > 0));
  const scenes = allScenes.filter((scene) => contests.some((contest) => leadOn(contest, scene) > 0));
  const leads = contests.flatMap((contest) => scenes.map((scene) => leadOn(contest, scene)));
  const ticks = chooseTicks(leads.filter((lead) => lead > 0));

  const title = 'How many times as fast Cairn is as the fastest peer, on one worker';
  const key = 'A bar to the left of the line is a loss. The name is that of the fastest peer.';
  const width = 2 * MARGIN + NAME_WIDTH + Math.max(contests.length, 2) * (PANEL_WIDTH + PANEL_GAP) - PANEL_GAP;
  const height = ROWS_TOP + scenes.length * ROW_HEIGHT + AXIS_HEIGHT;
  const parts = [
    element('title', {}, title),
    element('style', {}, STYLE),
    element('rect', { class: 'page', width, height, rx: 6 }),
    element('text', { class: 'title', x: MARGIN, y: 28 }, title),
    element('text', { class: 'faint', x: MARGIN, y: 48 }, key),
    ...scenes.map((scene, row) => element('text', { x: MARGIN, y: rowMiddle(row) + BASELINE_DROP }, scene)),
    ...contests.map((contest, panel) => {
      const left = MARGIN + NAME_WIDTH + panel * (PANEL_WIDTH + PANEL_GAP);
      return element('g', { transform: `translate(${left})` }, drawPanel(contest, scenes, ticks));
    }),
  ];
  const frame = { xmlns: 'http://www.w3.org/2000/svg', role: 'img', width, height, viewBox: `0 0 ${width} ${height}` };
  return `${element('svg', frame, `\n${parts.join('\n')}\n`)}\n`;
}
