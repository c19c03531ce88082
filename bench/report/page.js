// Writes the figures into docs/performance.md, and the chart beside it.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../../tests/support/paths.js';
import { drawChart } from './chart.js';
import { Figures } from './figures.js';
import { formatSummary } from './summary.js';

const PAGE = join(ROOT, 'docs', 'performance.md');
const CHART_NAME = 'performance.svg';

/**
 * @param {string} page
 * @param {string} figures
 * @param {string} title of the section that they replace
 */
export function replaceFigures(page, figures, title = 'Figures') {
  const heading = `\n## ${title}\n`;
  if (!page.includes(heading)) throw new Error(`The page has no heading "${heading.trim()}" to write under`);
  const start = page.indexOf(heading) + heading.length;
  const end = page.indexOf('\n## ', start - 1);
  return `${page.slice(0, start)}\n${figures}\n${end < 0 ? '' : page.slice(end)}`;
}

/**
 * @param {string} figures
 * @param {string} [title]
 */
export async function writeSection(figures, title) {
  await writeFile(PAGE, replaceFigures(await readFile(PAGE, 'utf8'), figures, title));
}

/** @param {import('../results.js').Results} results */
export async function writePage(results) {
  const picture = `![Cairn's lead over the fastest peer on each scene, as the tables below give it](${CHART_NAME})`;
  await writeSection(formatSummary(results, [picture]));
  await writeFile(join(ROOT, 'docs', CHART_NAME), drawChart(new Figures(results)));
  console.error(`Wrote the figures into ${PAGE}, and ${CHART_NAME} beside it`);
}
