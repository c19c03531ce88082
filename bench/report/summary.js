// The part of the report that docs/performance.md shows.
import { engineLabel, ENGINES } from '../engines.js';
import { ROLLBACK_SCENE, ROLLBACK_STATICS } from '../measure.js';
import { ADDED_SCENES, FIXED_WITH_RAYS, leadOn, listContests } from './contests.js';
import { Figures, geometricMean, least, RAYS } from './figures.js';
import { ABSENT, format, formatRatio, table } from './markdown.js';
import { judge, listTargets } from './targets.js';

/**
 * @typedef {import('./contests.js').Contest} Contest
 * @typedef {import('../results.js').Results} Results
 */

const KEY = `A lead is the fastest peer's time over Cairn's, on one worker, so one under 1× is a loss, and is in bold.
Means are geometric, over the six fixed scenes, and for leads the rays too. ✗ marks a run outside the scene's accuracy limit.`;

/**
 * @param {import('./targets.js').Goal} goal
 * @param {import('./targets.js').Figure | undefined} figure
 */
function targetCell(goal, figure) {
  if (!figure) return '';
  const verdict = judge(goal, figure);
  if (verdict === 'not measured') return verdict;
  return verdict === 'met' ? `met: ${figure.text}` : `**missed: ${figure.text}**`;
}

/** @param {Figures} figures */
function targetTable(figures) {
  const targets = listTargets(figures);
  const measured = targets.filter((target) => target.figures.some((figure) => figure && !Number.isNaN(figure.value)));
  const rows = measured.map(({ measure, goal, figures: [wasm, native] }) => [
    measure,
    goal.text,
    targetCell(goal, wasm),
    targetCell(goal, native),
  ]);
  const leftOut = targets.length - measured.length;
  return [
    ...table('Targets', ['Target', 'WebAssembly in Node', 'Native'], rows, '---'),
    ...(leftOut > 0 ? [`This run did not measure ${leftOut} of the ${targets.length} targets.`] : []),
  ];
}

/** @param {number} lead */
function formatLead(lead) {
  return lead < 1 ? `**${formatRatio(lead)}**` : formatRatio(lead);
}

/**
 * @param {Contest} contest
 * @param {string[]} engines
 * @param {string} scene or RAYS
 */
function speedRow(contest, engines, scene) {
  const { figures, cairn, peers } = contest;
  const times = engines.map(
    (engine) => format(figures.time(engine, scene)) + (figures.isInaccurate(engine, scene) ? ' ✗' : ''),
  );
  const slowest = figures.slowestStep(cairn, scene);
  const rival = least(peers.map((peer) => figures.slowestStep(peer, scene)));
  const slowestCell = `${slowest > rival ? `**${format(slowest)}**` : format(slowest)} / ${format(rival)}`;
  const lead = formatLead(leadOn(contest, scene));
  return scene === RAYS ? ['100,000 rays', lead, ...times, ABSENT] : [scene, lead, ...times, slowestCell];
}

/** @param {Contest} contest */
function speedTable(contest) {
  const { title, host, figures, cairn, paired, peers, extras } = contest;
  const engines = [cairn, ...peers, paired, ...extras].filter((engine) => figures.engines.includes(engine));
  // PhysX is in two contests, and makes no table for Chromium by itself.
  const entrants = engines.filter((engine) => engine !== 'physx' || host === 'node');
  if (entrants.length === 0) return [];

  /** @param {string[]} scenes */
  const rowsOf = (scenes) =>
    scenes
      .filter((scene) => engines.some((engine) => figures.time(engine, scene) > 0))
      .map((scene) => speedRow(contest, engines, scene));
  const mean = geometricMean(FIXED_WITH_RAYS.map((scene) => leadOn(contest, scene)));
  const meanRows = Number.isNaN(mean) ? [] : [['*Mean of the above*', formatLead(mean), ...engines.map(() => ''), '']];
  const columns = [
    'Lead',
    ...engines.map((engine) => engineLabel(engine, host)),
    "Slowest step: Cairn's / best peer's",
  ];
  return table(`${title}: ms a step`, columns, [...rowsOf(FIXED_WITH_RAYS), ...meanRows, ...rowsOf(ADDED_SCENES)]);
}

/** @param {Figures} figures */
function rollbackTable(figures) {
  /** @type {(engine: string, suffix?: string) => number} */
  const timeOf = (engine, suffix = '') =>
    figures.cost(engine, ROLLBACK_SCENE, `snapshot${suffix}`) +
    figures.cost(engine, ROLLBACK_SCENE, `restore${suffix}`);
  const engines = figures.engines.filter((engine) => ENGINES[engine].host === 'node' && ENGINES[engine].workers === 1);
  const rows = engines
    .filter((engine) => timeOf(engine) > 0)
    .map((engine) => [
      engineLabel(engine, 'node'),
      format(timeOf(engine)),
      (timeOf(engine) / figures.time(engine, ROLLBACK_SCENE)).toFixed(2),
      format(timeOf(engine, ' beside statics')),
    ]);
  const columns = ['ms', 'In its own steps', `ms beside ${ROLLBACK_STATICS.toLocaleString('en')} static bodies`];
  return table(`A snapshot and a restore of ${ROLLBACK_SCENE}, in Node`, columns, rows);
}

/** @param {Results['scale']} runs */
function levelTable(runs) {
  if (runs.length === 0) return [];
  const [{ mesh, statics }] = runs;
  const buildTime = least(runs.map((run) => run.mesh.time));
  const staticRows = statics.map(({ count }, row) => [
    `100 bouncing balls and ${count.toLocaleString('en')} static posts`,
    ...['creation', 'firstStep', 'step'].map((name) => format(least(runs.map((run) => run.statics[row].times[name])))),
  ]);
  const meshRow = [`A mesh of ${mesh.count.toLocaleString('en')} triangles`, format(buildTime), ABSENT, ABSENT];
  return table(
    'A large level, native: ms',
    ['Creating it', 'The first step', 'A later step'],
    [meshRow, ...staticRows],
  );
}

/** @param {import('../results.js').Run} run */
function describeFaults({ engine, scene, measurement: { diverged, missedRays } }) {
  const faults = [];
  if (diverged) faults.push("diverged from the wasm build's recording");
  if (missedRays) faults.push(`${missedRays} rays passed through the ground`);
  return faults.map((fault) => `${engineLabel(engine)}, on ${scene}: ${fault}`);
}

/** @param {Results} results */
function noteList({ notes, runs }) {
  const items = [...new Set([...notes, ...runs.flatMap(describeFaults)])].map((note) => `- ${note}`);
  return items.length > 0 ? [`### Notes\n\n${items.join('\n')}`] : [];
}

/**
 * @param {Results} results
 * @param {string[]} [pictures] Markdown to show before the tables
 */
export function formatSummary(results, pictures = []) {
  const figures = new Figures(results);
  const sections = [
    results.origin,
    ...pictures,
    KEY,
    ...targetTable(figures),
    ...Object.values(listContests(figures)).flatMap(speedTable),
    ...rollbackTable(figures),
    ...levelTable(results.scale),
    ...noteList(results),
  ];
  return sections.join('\n\n');
}
