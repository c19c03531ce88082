// Looks figures up in the results.
//
// A figure is the least over the rounds, since other work on the machine can only add time. One that was not measured
// is NaN, so that whatever is worked out from it is NaN too, and no target is judged on part of its evidence.
import { ENGINES } from '../engines.js';
import { RAY_COST } from '../measure.js';
import { SCENES } from '../scenes.js';

/** @typedef {import('../measure.js').Measurement} Measurement */

/** The rays, which are compared as if they were a scene. */
export const RAYS = 'rays';
const RAY_SCENE = 'mesh_terrain';

/** @param {(number | undefined)[]} values */
export function least(values) {
  const known = values.flatMap((value) => (Number.isFinite(value) ? [Number(value)] : []));
  return known.length > 0 ? Math.min(...known) : NaN;
}

/** @param {number[]} values */
export function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/**
 * @param {import('../scenes.js').Limit} limit
 * @param {number} value
 */
export function meetsLimit({ atMost = Infinity, atLeast = -Infinity }, value) {
  // JSON carries NaN as null, which compares as 0.
  return Number.isFinite(value) && value <= atMost && value >= atLeast;
}

export class Figures {
  /** @param {Pick<import('../results.js').Results, 'runs' | 'probes'>} results */
  constructor({ runs, probes }) {
    this.runs = runs;
    this.probes = probes;
    this.engines = Object.keys(ENGINES).filter((engine) => runs.some((run) => run.engine === engine));
    this.scenes = Object.keys(SCENES).filter((scene) => runs.some((run) => run.scene === scene));
  }

  /**
   * Only the rounds in which an engine ran, so that no other has had more tries.
   * @param {string} engine
   */
  inRoundsOf(engine) {
    const rounds = new Set(this.runs.filter((run) => run.engine === engine).map((run) => run.round));
    return new Figures({ runs: this.runs.filter((run) => rounds.has(run.round)), probes: this.probes });
  }

  /**
   * @param {string} engine
   * @param {string} scene
   */
  measurements(engine, scene) {
    return this.runs.filter((run) => run.engine === engine && run.scene === scene).map((run) => run.measurement);
  }

  /**
   * The measurement with the lowest mean step.
   * @param {string} engine
   * @param {string} scene
   */
  best(engine, scene) {
    return this.measurements(engine, scene)
      .sort((a, b) => a.meanStep - b.meanStep)
      .at(0);
  }

  /**
   * The mean step of a scene, or the time for all the rays.
   * @param {string} engine
   * @param {string} scene or RAYS
   */
  time(engine, scene) {
    return scene === RAYS ? this.cost(engine, RAY_SCENE, RAY_COST) : (this.best(engine, scene)?.meanStep ?? NaN);
  }

  /**
   * @param {string} engine
   * @param {string} scene
   */
  slowestStep(engine, scene) {
    return least(this.measurements(engine, scene).map((measurement) => measurement.slowestStep));
  }

  /**
   * The time of some other work than stepping.
   * @param {string} engine
   * @param {string} scene
   * @param {string} name
   */
  cost(engine, scene, name) {
    return least(this.measurements(engine, scene).map(({ costs }) => costs?.[name]));
  }

  /**
   * Whether any of the engine's runs of a scene ended outside a limit, or lost a ray.
   * @param {string} engine
   * @param {string} scene or RAYS
   */
  isInaccurate(engine, scene) {
    if (scene === RAYS) return this.measurements(engine, RAY_SCENE).some(({ missedRays }) => missedRays);
    return this.measurements(engine, scene).some(({ accuracy }) =>
      SCENES[scene].limits.some((limit) => !meetsLimit(limit, accuracy[limit.measure])),
    );
  }

  /**
   * @param {import('../engines.js').Host} host
   * @param {string} name
   */
  probe(host, name) {
    return least(this.probes.filter((probe) => probe.host === host).map(({ values }) => values[name]));
  }
}
