// Turns measurements into Markdown, ready for docs/performance.md.
import { ENGINES } from './engines.js';
import { RAY_COST, ROLLBACK_SCENE, ROLLBACK_STATICS } from './measure.js';
import { SCENES } from './scenes.js';

/**
 * @typedef {import('./measure.js').Measurement} Measurement
 * @typedef {import('./scenes.js').Limit} Limit
 *
 * @typedef {object} Results
 * @property {{ engine: string, scene: string, measurement: Measurement }[]} runs
 * @property {import('./native/scale.js').ScaleRun[]} scale
 * @property {string[]} notes what did not run, and why
 */

const ABSENT = '–';
const TARGET_TITLES = { wasm: 'WebAssembly', native: 'Native' };

/** @param {string[]} items */
function unique(items) {
  return [...new Set(items)];
}

/** @param {number | undefined} value */
function format(value, digits = 3) {
  if (value === undefined) return ABSENT;
  return Number.isInteger(value) || value >= 10 ** digits ? value.toFixed(0) : value.toPrecision(digits);
}

/** @param {number[]} values */
function geometricMean(values) {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/**
 * @param {string} title
 * @param {string[]} columns
 * @param {string[][]} rows each opening with its name
 */
function table(title, columns, rows) {
  const lines = [['', ...columns], ['---', ...columns.map(() => '---:')], ...rows];
  return `### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`;
}

/**
 * An engine's name in a table or a note.
 * @param {string} engine
 */
export function engineLabel(engine) {
  const { label, target, workers } = ENGINES[engine];
  return `${label}, ${target}${workers > 1 ? `, ${workers} workers` : ''}`;
}

/**
 * @param {Limit} limit
 * @param {number} value
 */
function meetsLimit({ atMost = Infinity, atLeast = -Infinity }, value) {
  return value <= atMost && value >= atLeast;
}

/** The runs, looked up by engine and scene. */
class Figures {
  /** @param {Results['runs']} runs */
  constructor(runs) {
    this.runs = runs;
    this.engines = Object.keys(ENGINES).filter((engine) => runs.some((run) => run.engine === engine));
    this.scenes = unique(runs.map((run) => run.scene));
  }

  /**
   * @param {string} engine
   * @param {string} scene
   */
  measurements(engine, scene) {
    return this.runs.filter((run) => run.engine === engine && run.scene === scene).map((run) => run.measurement);
  }

  /**
   * The measurement with the lowest mean step, since other work on the machine can only add time.
   * @param {string} engine
   * @param {string} scene
   */
  best(engine, scene) {
    return this.measurements(engine, scene)
      .sort((a, b) => a.meanStep - b.meanStep)
      .at(0);
  }

  /**
   * The least time that the engine took over some other work than stepping, if it did that work.
   * @param {string} engine
   * @param {string} scene
   * @param {string} name
   */
  cost(engine, scene, name) {
    const times = this.measurements(engine, scene).flatMap(({ costs }) => costs?.[name] ?? []);
    return times.length > 0 ? Math.min(...times) : undefined;
  }

  /**
   * One row an engine and one column a scene.
   * @param {string} title
   * @param {(engine: string, scene: string) => string} cell
   */
  table(title, cell) {
    const rows = this.engines.map((engine) => [
      engineLabel(engine),
      ...this.scenes.map((scene) => cell(engine, scene)),
    ]);
    return table(title, this.scenes, rows);
  }
}

/**
 * Each engine's time, and its ratio to the first engine's.
 * @param {(number | undefined)[]} times
 */
function compare(times) {
  const [baseline] = times;
  return times.map((time, row) => {
    const ratio = time === undefined || baseline === undefined || row === 0 ? undefined : time / baseline;
    return { ratio, cell: ratio === undefined ? format(time) : `${format(time)} (${ratio.toFixed(2)}×)` };
  });
}

/**
 * @param {Figures} figures
 * @param {'wasm' | 'native'} target
 */
function speedTable(figures, target) {
  const engines = figures.engines.filter((engine) => ENGINES[engine].target === target);
  if (engines.length === 0) return [];

  const rayScenes = figures.scenes.filter((scene) => engines.some((engine) => figures.cost(engine, scene, RAY_COST)));
  const steps = figures.scenes.map((scene) => compare(engines.map((engine) => figures.best(engine, scene)?.meanStep)));
  const rays = rayScenes.map((scene) => compare(engines.map((engine) => figures.cost(engine, scene, RAY_COST))));
  const rows = engines.map((engine, row) => {
    const ratios = steps.flatMap((column) => column[row].ratio ?? []);
    return [
      engineLabel(engine),
      ...steps.map((column) => column[row].cell),
      ratios.length > 0 ? `${geometricMean(ratios).toFixed(2)}×` : ABSENT,
      ...rays.map((column) => column[row].cell),
    ];
  });
  const title = `${TARGET_TITLES[target]}: ms a step (and as a multiple of the first row's)`;
  const columns = [...figures.scenes, 'geometric mean', ...rayScenes.map((scene) => `${scene} rays, ms for all`)];
  return [table(title, columns, rows)];
}

/** @param {Figures} figures */
function rollbackTable(figures) {
  /**
   * @param {string} engine
   * @param {string} suffix
   */
  const timeOf = (engine, suffix) => {
    const [snapshot, restore] = ['snapshot', 'restore'].map((name) =>
      figures.cost(engine, ROLLBACK_SCENE, name + suffix),
    );
    return snapshot === undefined || restore === undefined ? undefined : snapshot + restore;
  };
  const engines = figures.engines.filter((engine) => ENGINES[engine].workers === 1 && timeOf(engine, ''));
  const times = compare(engines.map((engine) => timeOf(engine, '')));
  const rows = engines.map((engine, row) => [
    engineLabel(engine),
    times[row].cell,
    (Number(timeOf(engine, '')) / Number(figures.best(engine, ROLLBACK_SCENE)?.meanStep)).toFixed(2),
    compare([timeOf(engine, ''), timeOf(engine, ' beside statics')])[1].cell,
  ]);
  const columns = ['ms', 'in its own steps', `ms beside ${ROLLBACK_STATICS.toLocaleString('en')} static bodies`];
  return rows.length > 0 ? [table(`A snapshot and a restore of ${ROLLBACK_SCENE}`, columns, rows)] : [];
}

/** @param {Results['scale']} runs */
function scaleTables(runs) {
  if (runs.length === 0) return [];
  const [{ mesh, statics }] = runs;
  const buildTime = Math.min(...runs.map((run) => run.mesh.time));
  const meshRow = [`${mesh.count.toLocaleString('en')} triangles`, format(buildTime)];

  /** @param {string} name */
  const bestTimes = (name) => statics.map((_, row) => Math.min(...runs.map((run) => run.statics[row].times[name])));
  const steps = compare(bestTimes('step'));
  const staticRows = statics.map(({ count }, row) => [
    `${count.toLocaleString('en')} static posts`,
    steps[row].cell,
    format(bestTimes('firstStep')[row]),
    format(bestTimes('creation')[row]),
  ]);
  return [
    table('Native: ms to build a mesh', ['build'], [meshRow]),
    table('Native: ms for 100 bouncing balls', ['a step', 'the first step', 'creating the bodies'], staticRows),
  ];
}

/** @param {Figures} figures */
function accuracyTable(figures) {
  const checks = figures.scenes.flatMap((scene) => SCENES[scene].limits.map((limit) => ({ scene, limit })));
  const limits = checks.map(({ limit }) => (limit.atMost === undefined ? `≥ ${limit.atLeast}` : `≤ ${limit.atMost}`));
  const rows = figures.engines.map((engine) => {
    const cells = checks.map(({ scene, limit }) => {
      const value = figures.best(engine, scene)?.accuracy[limit.measure];
      if (value === undefined) return ABSENT;
      // JSON carries NaN as null.
      if (!Number.isFinite(value)) return 'not finite ✗';
      return meetsLimit(limit, value) ? format(value, 4) : `${format(value, 4)} ✗`;
    });
    return [engineLabel(engine), ...cells];
  });
  const columns = checks.map(({ scene, limit }) => `${scene} \`${limit.measure}\``);
  return table('Accuracy (✗ is outside the limit)', columns, [['Limit', ...limits], ...rows]);
}

/** @param {Figures} figures */
function spreadTable(figures) {
  return figures.table('Worst run over best run', (engine, scene) => {
    const times = figures.measurements(engine, scene).map((measurement) => measurement.meanStep);
    return times.length > 1 ? `${(Math.max(...times) / Math.min(...times)).toFixed(2)}×` : ABSENT;
  });
}

/**
 * One table a scene, of the engines that report `part`.
 * @param {Figures} figures
 * @param {'profile' | 'costs'} part
 * @param {string} title
 */
function breakdownTables(figures, part, title) {
  return figures.scenes.flatMap((scene) => {
    const entries = figures.engines.flatMap((engine) => {
      const times = figures.best(engine, scene)?.[part];
      return times ? [{ engine, times }] : [];
    });
    const columns = unique(entries.flatMap(({ times }) => Object.keys(times)));
    const rows = entries.map(({ engine, times }) => [
      engineLabel(engine),
      ...columns.map((column) => times[column]?.toFixed(3) ?? ABSENT),
    ]);
    return rows.length > 0 ? [table(`${title}, ${scene}`, columns, rows)] : [];
  });
}

/** @param {Results['runs'][number]} run */
function describeFaults({ engine, scene, measurement: { diverged, missedRays } }) {
  const faults = [];
  if (diverged) faults.push("diverged from the wasm build's recording");
  if (missedRays) faults.push(`${missedRays} rays passed through the ground`);
  return faults.map((fault) => `${engineLabel(engine)}, on ${scene}: ${fault}`);
}

/**
 * @param {Results} results
 * @param {{ profile?: boolean, costs?: boolean }} [extras]
 */
export function formatReport({ runs, scale, notes }, { profile, costs } = {}) {
  const figures = new Figures(runs);
  const sections = [
    ...speedTable(figures, 'wasm'),
    ...speedTable(figures, 'native'),
    ...rollbackTable(figures),
    ...scaleTables(scale),
  ];
  if (runs.length > 0) {
    sections.push(accuracyTable(figures));
    sections.push(
      figures.table('Slowest step, ms', (engine, scene) => format(figures.best(engine, scene)?.slowestStep)),
    );
  }
  if (runs.some(({ engine, scene }) => figures.measurements(engine, scene).length > 1)) {
    sections.push(spreadTable(figures));
  }
  if (profile) sections.push(...breakdownTables(figures, 'profile', 'Stages, ms a step'));
  if (costs) sections.push(...breakdownTables(figures, 'costs', 'Other calls, ms'));
  const items = unique([...notes, ...runs.flatMap(describeFaults)]).map((note) => `- ${note}`);
  if (items.length > 0) sections.push(`### Notes\n\n${items.join('\n')}`);
  return sections.join('\n\n');
}
