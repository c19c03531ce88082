// Running other programs for their output, and what a test does when one is missing.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findProgram } from '../../wasm/scripts/run.js';

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/**
 * Says which of the programs are not on PATH, if any.
 * @param {string[]} names
 */
export function describeMissing(names) {
  const missing = names.filter((name) => !findProgram(name));
  return missing.length > 0 ? `needs ${missing.join(' and ')} on PATH` : undefined;
}

/**
 * The path that an environment variable gives, or else that of the first of the programs on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function findConfiguredProgram(variable, names) {
  const setting = process.env[variable];
  if (setting) return existsSync(setting) ? setting : undefined;
  return names.map(findProgram).find(Boolean);
}

/**
 * Skips a test that this machine lacks a tool for. CI has every tool, so there the test fails instead.
 * @param {import('node:test').TestContext} test
 * @param {string} reason
 */
export function skipOrFail(test, reason) {
  if (process.env.CI) throw new Error(`This test may not be skipped under CI, and it ${reason}`);
  test.skip(reason);
}

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {Record<string, string>} [env] added to this process's environment
 * @property {number} [timeout] ms
 * @property {number[]} [statuses] the exit statuses that count as success; only 0 by default
 */

/**
 * Runs a program to its end. A failure is thrown with what the program printed.
 * @param {string[]} command
 * @param {RunOptions} [options]
 * @returns {Promise<{ status: number, stdout: string, stderr: string }>}
 */
export function run(command, { cwd, env, timeout, statuses = [0] } = {}) {
  const [program, ...args] = command;
  const options = { cwd, timeout, env: { ...process.env, ...env }, maxBuffer: MAX_OUTPUT_BYTES };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, stdout, stderr) => {
      const status = error ? error.code : 0;
      if (typeof status === 'number' && statuses.includes(status)) {
        resolve({ status, stdout, stderr });
      } else if (status === 'ENOENT') {
        reject(new Error(`${program} was not found`));
      } else {
        const ending = error?.killed ? 'ran out of time' : `ended with ${status ?? error?.signal}`;
        reject(new Error(`${command.join(' ')} ${ending}\n${stderr || stdout}`.trim()));
      }
    });
  });
}
