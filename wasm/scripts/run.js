// Running other programs from the repository's root. The scripts here use Node alone, since they run before `npm ci`.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const IS_WINDOWS = process.platform === 'win32';

/** A failure that its message explains in full, with no need of a stack trace. */
export class TaskError extends Error {}

/** @typedef {{ env?: NodeJS.ProcessEnv, capture?: boolean, quiet?: boolean }} RunOptions */

/**
 * Runs a program to its end, and throws unless it succeeds.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options] `capture` returns the output instead of showing it, and `quiet` hides errors.
 * @returns {Promise<string>}
 */
export function run(program, args, { env, capture = false, quiet = false } = {}) {
  // Windows starts a batch file only through the shell.
  const shell = /\.(bat|cmd)$/i.test(program);
  const [file, ...words] = [program, ...args].map((word) => (shell ? `"${word}"` : word));
  const child = spawn(file, words, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: ['inherit', capture ? 'pipe' : 'inherit', quiet ? 'ignore' : 'inherit'],
    shell,
  });
  let output = '';
  child.stdout?.setEncoding('utf8').on('data', (text) => (output += text));
  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(new TaskError(`${program} could not be started: ${error.message}`)));
    child.on('close', (code, signal) => {
      if (code === 0) resolve(output);
      else reject(new TaskError(`${path.basename(program)} failed with ${signal ?? `exit code ${code}`}`));
    });
  });
}

/**
 * Runs a program from one of the project's packages.
 * @param {string} name Of the package.
 * @param {string[]} args
 * @param {string} [program]
 */
export function runTool(name, args, program = name) {
  const folder = path.join(ROOT, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  return run(process.execPath, [path.join(folder, typeof bin === 'string' ? bin : bin[program]), ...args]);
}

/**
 * @param {string} name
 * @returns {string | undefined} The program's path, if it is on the PATH.
 */
export function findProgram(name) {
  const endings = IS_WINDOWS ? ['.exe', '.cmd', '.bat'] : [''];
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return folders.flatMap((folder) => endings.map((ending) => path.join(folder, name + ending))).find(existsSync);
}

/** The environment in which CMake gives a new folder to Ninja, if there is one: Make is slow over hundreds of targets. */
export function generatorSetting() {
  return !IS_WINDOWS && findProgram('ninja') ? { CMAKE_GENERATOR: process.env.CMAKE_GENERATOR ?? 'Ninja' } : undefined;
}

/**
 * The files under a folder whose paths match, sorted, from the root and with forward slashes.
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {string[]}
 */
export function listFiles(folder, pattern) {
  const files = readdirSync(path.join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : listFiles(file, pattern);
    return pattern.test(file) ? [file] : [];
  });
  return files.sort();
}

/**
 * Works through `items` on every core. After a failure it starts no more, and throws once the others have ended.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Promise<unknown>} work
 */
export async function inParallel(items, work) {
  const waiting = [...items];
  /** @type {unknown[]} */
  const errors = [];
  async function drain() {
    while (waiting.length > 0 && errors.length === 0) {
      await work(/** @type {T} */ (waiting.shift())).catch((error) => errors.push(error));
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, drain));
  if (errors.length > 0) throw errors[0];
}
