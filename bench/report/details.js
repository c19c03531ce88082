// The part of the report that is printed, but is too long for docs/performance.md.
import { engineLabel } from '../engines.js';
import { SCENES } from '../scenes.js';
import { Figures, meetsLimit } from './figures.js';
import { ABSENT, format, formatRatio, table } from './markdown.js';

/** @param {Figures} figures */
function accuracyTable(figures) {
  const checks = figures.scenes.flatMap((scene) => SCENES[scene].limits.map((limit) => ({ scene, limit })));
  if (checks.length === 0) return [];
  const limits = checks.map(({ limit }) => (limit.atMost === undefined ? `≥ ${limit.atLeast}` : `≤ ${limit.atMost}`));
  const rows = figures.engines.map((engine) => {
    const cells = checks.map(({ scene, limit }) => {
      const value = figures.best(engine, scene)?.accuracy[limit.measure];
      if (value === undefined) return ABSENT;
      if (!Number.isFinite(value)) return 'not finite ✗';
      const text = Number.isInteger(value) ? `${value}` : format(value, 4);
      return meetsLimit(limit, value) ? text : `${text} ✗`;
    });
    return [engineLabel(engine), ...cells];
  });
  const columns = checks.map(({ scene, limit }) => `${scene} \`${limit.measure}\``);
  return table('Accuracy', columns, [['Limit', ...limits], ...rows]);
}

/**
 * One row an engine and one column a scene.
 * @param {Figures} figures
 * @param {string} title
 * @param {(engine: string, scene: string) => string} cell
 */
function gridTable({ engines, scenes }, title, cell) {
  const rows = engines.map((engine) => [engineLabel(engine), ...scenes.map((scene) => cell(engine, scene))]);
  return table(title, scenes, rows);
}

/** @param {Figures} figures */
function spreadTable(figures) {
  if (figures.runs.every((run) => run.round === 1)) return [];
  return gridTable(figures, 'Worst run over best run', (engine, scene) => {
    const times = figures.measurements(engine, scene).map((measurement) => measurement.meanStep);
    return times.length > 1 ? formatRatio(Math.max(...times) / Math.min(...times)) : ABSENT;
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
    const columns = [...new Set(entries.flatMap(({ times }) => Object.keys(times)))];
    const rows = entries.map(({ engine, times }) => [
      engineLabel(engine),
      ...columns.map((column) => times[column]?.toFixed(3) ?? ABSENT),
    ]);
    return table(`${title}, ${scene}`, columns, rows);
  });
}

/**
 * @param {import('../results.js').Results} results
 * @param {{ profile?: boolean, costs?: boolean }} [extras]
 */
export function formatDetails(results, { profile, costs } = {}) {
  const figures = new Figures(results);
  const sections = [
    ...accuracyTable(figures),
    ...gridTable(figures, 'Slowest step, ms', (engine, scene) => format(figures.slowestStep(engine, scene))),
    ...spreadTable(figures),
    ...(profile ? breakdownTables(figures, 'profile', 'Stages, ms a step') : []),
    ...(costs ? breakdownTables(figures, 'costs', 'Other calls, ms') : []),
  ];
  return sections.join('\n\n');
}
