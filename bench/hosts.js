// Gives each measurement a fresh JavaScript host, so that no engine inherits another's heap, threads or compiled code.
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../tests/support/chromium.js';
import { serveFiles } from '../tests/support/file-server.js';
import { ROOT } from '../tests/support/paths.js';
import { run } from '../tests/support/programs.js';

/**
 * @typedef {import('./measure.js').Job} Job
 * @typedef {import('./measure.js').Measurement} Measurement
 */

export const MEASUREMENT_TIMEOUT_MS = 300_000;
const BROWSER_SETTLING_MS = 1000;

/**
 * @param {Job} job
 * @returns {Promise<Measurement>}
 */
export async function measureInNode(job) {
  const command = [process.execPath, join(ROOT, 'bench', 'measure-process.js'), JSON.stringify(job)];
  const { stdout } = await run(command, { timeout: MEASUREMENT_TIMEOUT_MS });
  return JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
}

/**
 * @param {Job} job whose module is a file in the checkout
 * @returns {Promise<Measurement>}
 */
export async function measureInChromium(job) {
  const moduleUrl = `/${relative(ROOT, fileURLToPath(job.moduleUrl)).replaceAll(sep, '/')}`;
  const browser = await launchChromium();
  const server = await serveFiles(ROOT, { isolated: true, page: '<!doctype html><title>Benchmark</title>' });
  const deadline = setTimeout(() => browser.close(), MEASUREMENT_TIMEOUT_MS);
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.waitForTimeout(BROWSER_SETTLING_MS);
    return await page.evaluate(async ({ script, pageJob }) => (await import(script)).measure(pageJob), {
      script: '/bench/measure.js',
      pageJob: { ...job, moduleUrl },
    });
  } finally {
    clearTimeout(deadline);
    await browser.close();
    server.close();
  }
}
