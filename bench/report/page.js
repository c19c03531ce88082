// Writes the figures into docs/performance.md, and the chart beside it.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../../tests/support/paths.js';
import { drawChart } from './chart.js';
import { Figures } from './figures.js';
import { formatSummary } from './summary.js';

const PAGE = join(ROOT, 'docs', 'performance.md');
const CHART_NAME = 'performance.svg';
const HEADING = '\n## Figures\n';

/**
 * @param {string} page
 * @param {string} figures
 */
export function replaceFigures(page, figures) {
  if (!page.includes(HEADING)) throw new Error(`The page has no heading "${HEADING.trim()}" to write under`);
  const start = page.indexOf(HEADING) + HEADING.length;
  const end = page.indexOf('\n## ', start - 1);
  return `${page.slice(0, start)}\n${figures}\n${end < 0 ? '' : page.slice(end)}`;
}

/** @param {import('../results.js').Results} results */
export async function writePage(results) {
  const picture = `![Cairn's lead over the fastest peer on each scene, as the tables below give it](${CHART_NAME})`;
  await writeFile(PAGE, replaceFigures(await readFile(PAGE, 'utf8'), formatSummary(results, [picture])));
  await writeFile(join(ROOT, 'docs', CHART_NAME), drawChart(new Figures(results)));
  console.error(`Wrote the figures into ${PAGE}, and ${CHART_NAME} beside it`);
}
