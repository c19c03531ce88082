// Gives each measurement a fresh JavaScript host, so that no engine inherits another's heap, threads or compiled code.
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../tests/support/chromium.js';
import { servePackage } from '../tests/support/package-server.js';
import { ROOT } from '../tests/support/paths.js';
import { run } from '../tests/support/programs.js';

/**
 * @typedef {import('./measure.js').Job} Job
 * @typedef {import('./measure.js').Measurement} Measurement
 */

export const MEASUREMENT_TIMEOUT_MS = 300_000;
const BROWSER_SETTLING_MS = 1000;

/**
 * Runs a script of this folder in a process of its own, and returns the JSON of its last line.
 * @param {string} name
 * @param {string} argument
 */
export async function runScript(name, argument) {
  const command = [process.execPath, join(ROOT, 'bench', name), argument];
  const { stdout } = await run(command, { timeout: MEASUREMENT_TIMEOUT_MS });
  return JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
}

/**
 * @param {Job} job
 * @returns {Promise<Measurement>}
 */
export function measureInNode(job) {
  return runScript('measure-process.js', JSON.stringify(job));
}

/** @param {string} module a file in the checkout, or the package's name, which the page maps */
function toPageUrl(module) {
  return module.startsWith('file:') ? `/${relative(ROOT, fileURLToPath(module)).replaceAll(sep, '/')}` : module;
}

/**
 * @param {Job} job
 * @returns {Promise<Measurement>}
 */
export async function measureInChromium(job) {
  const browser = await launchChromium();
  const server = await servePackage({ isolated: true });
  const deadline = setTimeout(() => browser.close(), MEASUREMENT_TIMEOUT_MS);
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await page.waitForTimeout(BROWSER_SETTLING_MS);
    return await page.evaluate(async ({ script, pageJob }) => (await import(script)).measure(pageJob), {
      script: '/bench/measure.js',
      pageJob: { ...job, moduleUrl: toPageUrl(job.moduleUrl) },
    });
  } finally {
    clearTimeout(deadline);
    await browser.close();
    server.close();
  }
}
