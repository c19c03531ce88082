// The targets that Cairn sets itself, and whether the figures meet them.
import { DOWNLOAD_LIMIT } from '../../wasm/scripts/download.js';
import { WORKERS_PER_CORE } from '../probes.js';
import { ADDED_SCENES, FIXED_SCENES, FIXED_WITH_RAYS, leadOn, listContests } from './contests.js';
import { geometricMean, least } from './figures.js';
import { format, formatRatio } from './markdown.js';

/**
 * @typedef {import('./contests.js').Contest} Contest
 * @typedef {{ value: number, text: string }} Figure its value is NaN if it was not measured
 * @typedef {{ text: string, accepts: (value: number) => boolean }} Goal
 * @typedef {{ measure: string, goal: Goal, figures: (Figure | undefined)[] }} Target with a figure for wasm and one
 *   for native, where it applies to them
 */

const ALL_SCENES = [...FIXED_SCENES, ...ADDED_SCENES];
/** Those of 3,000 bodies or more. */
const LARGE_SCENES = ['many_pyramids', 'mixed_pile', 'drum'];
const BODY_SCENE = 'mixed_pile';
/** Of a core. A process that sleeps is still charged for its timers, and for a brief spin after a step. */
const IDLE_ALLOWANCE = 0.01;
/** Bytes a call. The least object is several, and asking the heap's size makes some garbage itself. */
const GARBAGE_ALLOWANCE = 1;

/** @type {(limit: number, text?: string) => Goal} */
const atLeast = (limit, text = `${limit}×`) => ({ text: `at least ${text}`, accepts: (value) => value >= limit });
/** @type {(limit: number, text?: string) => Goal} */
const atMost = (limit, text = `${limit}×`) => ({ text: `at most ${text}`, accepts: (value) => value <= limit });
/** @type {(limit: number, text?: string) => Goal} */
const under = (limit, text = `${limit}×`) => ({ text: `under ${text}`, accepts: (value) => value < limit });
/** @type {Goal} */
const AHEAD = { text: 'over 1×', accepts: (value) => value > 1 };

/** @type {(value: number) => Figure} */
const ratio = (value) => ({ value, text: formatRatio(value) });
/** @type {(value: number) => Figure} */
const share = (value) => ({ value, text: `${(100 * value).toFixed(1)}%` });
/** @type {(time: number, rival: number) => Figure} */
const against = (time, rival) => ({ value: time / rival, text: `${formatRatio(time / rival)}, ${format(time)} ms` });

/**
 * The figure of the worst scene, with its name.
 * @param {string[]} scenes
 * @param {(scene: string) => Figure} figureOf
 * @param {(...values: number[]) => number} pick Math.min or Math.max
 * @returns {Figure}
 */
function worstOf(scenes, figureOf, pick) {
  const figures = scenes.map(figureOf);
  const value = pick(...figures.map((figure) => figure.value));
  const index = figures.findIndex((figure) => figure.value === value);
  return { value, text: `${figures[index]?.text}, ${scenes[index]}` };
}

/**
 * NaN unless every peer has a figure.
 * @param {Contest} contest
 * @param {(engine: string) => number} figureOf
 */
function bestPeer({ peers }, figureOf) {
  return Math.min(...peers.map(figureOf));
}

/**
 * @param {Contest} contest
 * @param {string} scene
 */
function fullLead(contest, scene) {
  const isComplete = contest.peers.every((peer) => contest.figures.time(peer, scene) > 0);
  return isComplete ? leadOn(contest, scene) : NaN;
}

/** @param {Contest} contest */
function inaccurateScenes({ figures, cairn }) {
  const scenes = [...FIXED_WITH_RAYS, ...ADDED_SCENES];
  const failed = scenes.filter((scene) => figures.isInaccurate(cairn, scene));
  const isComplete = scenes.every((scene) => figures.time(cairn, scene) > 0);
  return { value: failed.length > 0 || isComplete ? failed.length : NaN, text: failed.join(', ') || 'none' };
}

/**
 * @param {Contest[]} contests
 * @returns {Target[]}
 */
function speedTargets(contests) {
  /** @type {(contest: Contest) => Figure} */
  const meanLead = (contest) => ratio(geometricMean(FIXED_WITH_RAYS.map((scene) => fullLead(contest, scene))));
  /** @param {string[]} scenes */
  const leastLeads = (scenes) =>
    contests.map((contest) => worstOf(scenes, (scene) => ratio(fullLead(contest, scene)), Math.min));
  /** @param {string[]} scenes */
  const slowestSteps = (scenes) =>
    contests.map((contest) => {
      /** @param {string} scene */
      const overBestPeer = (scene) => {
        /** @param {string} engine */
        const slowest = (engine) => contest.figures.slowestStep(engine, scene);
        return ratio(slowest(contest.cairn) / bestPeer(contest, slowest));
      };
      return worstOf(scenes, overBestPeer, Math.max);
    });
  const [wasm, native] = contests;
  const none = { text: 'none', accepts: (/** @type {number} */ count) => count === 0 };
  return [
    { measure: 'Mean lead over the fastest wasm peer', goal: atLeast(1.5), figures: [meanLead(wasm)] },
    { measure: 'Mean lead over native Jolt', goal: atLeast(3), figures: [undefined, meanLead(native)] },
    { measure: 'Least lead, fixed scenes and rays', goal: AHEAD, figures: leastLeads(FIXED_WITH_RAYS) },
    { measure: 'Least lead, added scenes', goal: AHEAD, figures: leastLeads(ADDED_SCENES) },
    {
      measure: "Slowest step over the best peer's, fixed scenes",
      goal: atMost(1),
      figures: slowestSteps(FIXED_SCENES),
    },
    {
      measure: "Slowest step over the best peer's, added scenes",
      goal: atMost(1),
      figures: slowestSteps(ADDED_SCENES),
    },
    { measure: 'Scenes outside their accuracy limits', goal: none, figures: contests.map(inaccurateScenes) },
  ];
}

/**
 * @param {Contest[]} contests
 * @param {string} numerator
 * @param {string} denominator
 */
function probeRatios(contests, numerator, denominator) {
  return contests.map(({ figures, host }) => ratio(figures.probe(host, numerator) / figures.probe(host, denominator)));
}

/**
 * As Amdahl's law has it: the part of a step on one worker that two cannot share.
 * @param {Contest} contest
 */
function serialShare({ figures, cairn, paired }) {
  /** @param {string} scene */
  const shareOn = (scene) => {
    const serial = least(figures.measurements(paired, scene).map(({ profile }) => profile?.serial));
    return share(serial / figures.time(cairn, scene));
  };
  return worstOf(LARGE_SCENES, shareOn, Math.max);
}

/**
 * @param {Contest[]} contests
 * @returns {Target[]}
 */
function workerTargets(contests) {
  const gains = contests.map(({ figures, cairn, paired }) =>
    ratio(geometricMean(FIXED_SCENES.map((scene) => figures.time(cairn, scene) / figures.time(paired, scene)))),
  );
  return [
    { measure: 'Mean gain from a second worker', goal: atLeast(1.7), figures: gains },
    {
      measure: 'Step of 20 bodies, two workers over one',
      goal: atMost(1.1),
      figures: probeRatios(contests, 'smallPaired', 'smallAlone'),
    },
    {
      measure: `Step with ${WORKERS_PER_CORE} workers a core, over one a core`,
      goal: atMost(1.25),
      figures: probeRatios(contests, 'crowded', 'uncrowded'),
    },
    {
      measure: 'Processor use of idle workers',
      goal: under(IDLE_ALLOWANCE, `${100 * IDLE_ALLOWANCE}% of a core`),
      figures: contests.map(({ figures, host }) => share(figures.probe(host, 'idleShare'))),
    },
    { measure: 'Serial share of a large step', goal: under(0.05, '5%'), figures: contests.map(serialShare) },
  ];
}

/**
 * @param {Contest[]} contests
 * @returns {Target[]}
 */
function scaleTargets(contests) {
  const [wasm, native] = contests;
  return [
    { measure: 'Step of ten times the bodies', goal: atMost(12), figures: probeRatios(contests, 'tenBins', 'oneBin') },
    {
      measure: 'Memory of ten times the bodies',
      goal: atMost(11),
      figures: probeRatios([wasm], 'tenBinsBytes', 'oneBinBytes'),
    },
    {
      measure: 'Step of 100 awake bodies beside 100,000 asleep, over alone',
      goal: atMost(2),
      figures: [undefined, ...probeRatios([native], 'besideSleepers', 'awakeAlone')],
    },
  ];
}

/**
 * @param {Contest} contest
 * @returns {Target[]}
 */
function packageTargets(contest) {
  const { figures, cairn, host } = contest;
  /** @param {string} engine */
  const creation = (engine) => figures.cost(engine, BODY_SCENE, 'create bodies');
  /** @param {string} engine */
  const reading = (engine) => figures.cost(engine, BODY_SCENE, 'read poses');
  /** @param {string} name of a cost that every scene's fresh process has */
  const startAgainstHavok = (name) => {
    /** @param {string} engine */
    const time = (engine) => least(ALL_SCENES.map((scene) => figures.cost(engine, scene, name)));
    return [against(time(cairn), time('havok'))];
  };
  const garbage = figures.probe(host, 'garbageBytes');
  const download = figures.probe(host, 'downloadBytes');
  return [
    {
      measure: "Creating 3,000 bodies, over the best peer's time",
      goal: under(1),
      figures: [against(creation(cairn), bestPeer(contest, creation))],
    },
    {
      measure: "Reading their poses, over Havok's time",
      goal: under(1),
      figures: [against(reading(cairn), reading('havok'))],
    },
    {
      measure: 'Garbage from reading them',
      goal: under(GARBAGE_ALLOWANCE, `${GARBAGE_ALLOWANCE} byte a call`),
      figures: [{ value: garbage, text: `${garbage.toFixed(1)} bytes` }],
    },
    {
      measure: 'Download of wasm and JavaScript, with brotli',
      goal: atMost(DOWNLOAD_LIMIT, `${DOWNLOAD_LIMIT / 1000} kB`),
      figures: [{ value: download, text: `${(download / 1000).toFixed(1)} kB` }],
    },
    { measure: "`init()`, over Havok's time", goal: atMost(1), figures: startAgainstHavok('init') },
    {
      measure: "Import and `init()`, over Havok's time",
      goal: atMost(1),
      figures: startAgainstHavok('import and init'),
    },
  ];
}

/** @param {import('./figures.js').Figures} figures */
export function listTargets(figures) {
  const { node, native } = listContests(figures);
  const both = [node, native];
  return [...speedTargets(both), ...workerTargets(both), ...scaleTargets(both), ...packageTargets(node)];
}

/**
 * @param {Goal} goal
 * @param {Figure} figure
 */
export function judge(goal, { value }) {
  if (Number.isNaN(value)) return 'not measured';
  return goal.accepts(value) ? 'met' : 'missed';
}
