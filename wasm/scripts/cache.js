// Doing a step of the build only when its recipe or one of the files that it read has changed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './run.js';

export const WORK_FOLDER = 'build/wasm';

/**
 * @typedef {object} Step
 * @property {string[]} outputs
 * @property {unknown} recipe Anything besides files that the outputs depend on, as JSON.
 * @property {string[]} inputs Those known beforehand.
 * @property {() => Promise<string[] | void>} make May return more inputs that it found.
 */

/** @param {string} file */
export function readBytes(file) {
  return readFileSync(path.resolve(ROOT, file));
}

/** @param {string} file */
export function readText(file) {
  return readBytes(file).toString();
}

/**
 * Writes a file whole or not at all, and leaves it alone if it would not change, so that no watcher is woken.
 * @param {string} file
 * @param {string | Uint8Array} content
 */
export function publish(file, content) {
  const target = path.resolve(ROOT, file);
  if (existsSync(target) && readFileSync(target).equals(Buffer.from(content))) return;
  mkdirSync(path.dirname(target), { recursive: true });
  const draft = `${target}.${process.pid}`;
  writeFileSync(draft, content);
  renameSync(draft, target);
}

/**
 * The digest of each file's content, and null for one that is missing.
 * @param {string[]} files
 */
function digestsOf(files) {
  const entries = files.map((file) => {
    const target = path.resolve(ROOT, file);
    return [file, existsSync(target) ? createHash('sha1').update(readFileSync(target)).digest('base64') : null];
  });
  return Object.fromEntries(entries);
}

/** @param {Step} step */
function stampOf({ outputs }) {
  return `${WORK_FOLDER}/stamps/${outputs[0].replaceAll('/', '-')}.json`;
}

/** @param {Step} step */
function recipeOf({ recipe, inputs }) {
  return JSON.stringify([recipe, inputs, process.env.EMCC_CFLAGS]);
}

/** @param {Step} step */
export function isStale(step) {
  if (!existsSync(path.join(ROOT, stampOf(step)))) return true;
  const { recipe, digests } = JSON.parse(readText(stampOf(step)));
  return recipe !== recipeOf(step) || JSON.stringify(digests) !== JSON.stringify(digestsOf(Object.keys(digests)));
}

/** @param {Step} step */
export async function perform(step) {
  const stamp = stampOf(step);
  const known = existsSync(path.join(ROOT, stamp)) ? Object.keys(JSON.parse(readText(stamp)).digests) : [];
  // An input that is edited while the step runs keeps its earlier digest, and so is stale the next time.
  const before = digestsOf([...step.inputs, ...known]);
  const inputs = [...step.inputs, ...((await step.make()) ?? [])];
  const digests = digestsOf([...inputs, ...step.outputs]);
  for (const input of inputs) digests[input] = before[input] ?? digests[input];
  publish(stamp, JSON.stringify({ recipe: recipeOf(step), digests }));
}
