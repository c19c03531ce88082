// The report's arithmetic, on made-up measurements.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drawChart } from '../../bench/report/chart.js';
import { leadOn, listContests } from '../../bench/report/contests.js';
import { formatDetails } from '../../bench/report/details.js';
import { Figures } from '../../bench/report/figures.js';
import { replaceFigures } from '../../bench/report/page.js';
import { formatSummary } from '../../bench/report/summary.js';
import { judge, listTargets } from '../../bench/report/targets.js';
import { SCENES } from '../../bench/scenes.js';

/** Every time of an engine is a multiple of its pace. */
const PACES = {
  cairn: 2,
  'cairn-x2': 1,
  havok: 4,
  physx: 5,
  jolt: 6,
  rapier: 7,
  'cairn-avx2': 1,
  'cairn-native-x2': 0.625,
  'jolt-native': 4,
};

const PROBES = {
  smallAlone: 0.01,
  smallPaired: 0.012,
  uncrowded: 2,
  crowded: 2.5,
  idleShare: 0.002,
  oneBin: 1,
  tenBins: 13,
  oneBinBytes: 100,
  tenBinsBytes: 1050,
  awakeAlone: 0.02,
  besideSleepers: 0.03,
  garbageBytes: 16,
  downloadBytes: 250001,
};

function makeRun(engine, scene, pace, round = 1) {
  const limits = SCENES[scene].limits.map((limit) => [limit.measure, limit.atMost ?? limit.atLeast]);
  const costs = { 'create bodies': pace, 'read poses': pace, init: pace, 'import and init': pace + 4 };
  if (scene === 'mesh_terrain') costs['cast rays'] = 100 * pace;
  const accuracy = Object.fromEntries(limits);
  const measurement = { meanStep: pace, slowestStep: 3 * pace, accuracy, costs, profile: { serial: 0.08 * pace } };
  return { engine, scene, round, measurement };
}

function makeResults() {
  const runs = Object.keys(SCENES).flatMap((scene) =>
    Object.entries(PACES).map(([engine, pace]) => makeRun(engine, scene, pace)),
  );
  const probes = ['node', 'native'].map((host) => ({ host, values: PROBES }));
  return { origin: 'Made up.', runs, probes, scale: [], notes: [] };
}

function measurementOf({ runs }, engine, scene) {
  return runs.find((run) => run.engine === engine && run.scene === scene).measurement;
}

/** The wasm and native cells of the first target whose name begins so. */
function cellsOf(results, name) {
  const { goal, figures } = listTargets(new Figures(results)).find(({ measure }) => measure.startsWith(name));
  return figures.map((figure) => {
    const verdict = figure && judge(goal, figure);
    return verdict === 'met' || verdict === 'missed' ? `${verdict} ${figure.text}` : verdict;
  });
}

test('each target is judged on its own figures', () => {
  const expected = {
    'Mean lead over the fastest': ['met 2.00×'],
    'Mean lead over native': [undefined, 'met 4.00×'],
    'Least lead, fixed': ['met 2.00×, pyramid', 'met 4.00×, pyramid'],
    'Least lead, added': ['met 2.00×, ragdolls', 'met 4.00×, ragdolls'],
    'Slowest step': ['met 0.50×, pyramid', 'met 0.25×, pyramid'],
    'Scenes outside': ['met none', 'met none'],
    'Mean gain': ['met 2.00×', 'missed 1.60×'],
    'Step of 20': ['missed 1.20×', 'missed 1.20×'],
    'Step with 4 workers': ['met 1.25×', 'met 1.25×'],
    'Processor use': ['met 0.2%', 'met 0.2%'],
    'Serial share': ['met 4.0%, many_pyramids', 'missed 5.0%, many_pyramids'],
    'Step of ten times': ['missed 13.00×', 'missed 13.00×'],
    'Memory of ten times': ['met 10.50×'],
    'Step of 100 awake': [undefined, 'met 1.50×'],
    Creating: ['met 0.50×, 2.00 ms'],
    Reading: ['met 0.50×, 2.00 ms'],
    Garbage: ['missed 16.0 bytes'],
    Download: ['missed 250.0 kB'],
    '`init()`': ['met 0.50×, 2.00 ms'],
    'Import and': ['met 0.75×, 6.00 ms'],
  };
  for (const [name, cells] of Object.entries(expected)) assert.deepEqual(cellsOf(makeResults(), name), cells, name);
});

test('a lead is over whichever peer is fastest, and the mean takes in the rays but no added scene', () => {
  const results = makeResults();
  measurementOf(results, 'rapier', 'mesh_terrain').costs['cast rays'] = 400 / 2 ** 7;
  measurementOf(results, 'jolt', 'drum').meanStep = 1;
  assert.deepEqual(cellsOf(results, 'Mean lead over the fastest'), ['missed 1.00×']);
  assert.equal(cellsOf(results, 'Least lead, fixed')[0], 'missed 0.02×, rays');
  assert.equal(cellsOf(results, 'Least lead, added')[0], 'missed 0.50×, drum');
  assert.match(formatSummary(results), /\| drum \| \*\*0\.50×\*\* \| 2\.00 \| 4\.00 \| 5\.00 \| 1\.00 \|/);
});

test('each figure is the best of its rounds, whichever round that was', () => {
  const results = makeResults();
  const again = makeRun('cairn', 'pyramid', 1, 2);
  again.measurement.slowestStep = 50;
  results.runs.push(again);
  const figures = new Figures(results);
  assert.deepEqual([figures.time('cairn', 'pyramid'), figures.slowestStep('cairn', 'pyramid')], [1, 6]);
});

test("in Chromium, PhysX's later rounds do not count against engines that ran only the first", () => {
  const results = makeResults();
  results.runs.push(makeRun('chromium-cairn', 'pyramid', 1), makeRun('physx', 'pyramid', 3, 2));
  const { node, chromium } = listContests(new Figures(results));
  assert.deepEqual([leadOn(node, 'pyramid'), leadOn(chromium, 'pyramid')], [1.5, 5]);
});

test('no target is met without every peer and scene that it names', () => {
  const results = makeResults();
  results.runs = results.runs.filter(({ engine, scene }) => engine !== 'rapier' || scene !== 'mixed_pile');
  results.probes = [];
  for (const name of ['Mean lead over the fastest', 'Least lead, fixed', 'Slowest step', 'Creating', 'Download']) {
    assert.equal(cellsOf(results, name)[0], 'not measured', name);
  }
  assert.match(formatSummary(results), /did not measure \d+ of the \d+ targets/);
  assert.doesNotMatch(formatSummary(makeResults()), /not measure/);
  assert.doesNotMatch(
    formatSummary(results) + formatDetails(results) + drawChart(new Figures(results)),
    /NaN|undefined/,
  );
});

test('a run outside a limit, or one whose accuracy JSON could not carry, is marked', () => {
  const results = makeResults();
  measurementOf(results, 'cairn', 'pusher').accuracy.lost = 1;
  measurementOf(results, 'cairn-avx2', 'drum').accuracy.meanSink = null;
  assert.deepEqual(cellsOf(results, 'Scenes outside'), ['missed pusher', 'missed drum']);
  assert.match(formatSummary(results), /\| pusher \| 2\.00× \| 2\.00 ✗ \| 4\.00 \|/);
});

test('the chart draws twice as slow as long as twice as fast, on the other side of the tie', () => {
  const results = makeResults();
  measurementOf(results, 'cairn', 'drum').meanStep = 8;
  const chart = drawChart(new Figures(results));
  const [win, loss] = ['win', 'loss'].map((outcome) => {
    const [, x, width] = chart.match(new RegExp(`<rect class="${outcome}" x="(.+?)" y=".+?" width="(.+?)"`));
    return { x: Number(x), width: Number(width) };
  });
  assert.equal(loss.width, win.width);
  assert.equal(loss.x + loss.width, win.x);
  assert.match(chart, /2\.00× slower/);
});

test('new figures replace the old ones, and nothing else on the page', () => {
  const page = (figures) => `# Title\n\n## Figures\n${figures}\n## Method\n\nWords.\n`;
  for (const old of ['', '\nOld.\n\n### Table\n']) assert.equal(replaceFigures(page(old), 'New.'), page('\nNew.\n'));
  assert.throws(() => replaceFigures('# Title\n', 'New.'), /no heading/);
});
