// Incremental CMake builds of one program.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { generatorSetting } from '../../wasm/scripts/run.js';
import { ROOT } from './paths.js';
import { run } from './programs.js';

/**
 * @typedef {object} ProgramBuild
 * @property {string} [source] the folder of the CMakeLists.txt; the engine's by default
 * @property {string} folder to build in
 * @property {string} target
 * @property {string} name of the program that the target makes
 * @property {Record<string, string>} [settings] cache variables; a release build unless they say otherwise
 */

/**
 * Whether the folder has these settings already. Then it is left alone, since another test may be using it.
 * @param {string} folder
 * @param {Record<string, string>} cache
 */
function isConfigured(folder, cache) {
  if (!existsSync(join(folder, 'cmake_install.cmake'))) return false; // which only a configuration that ends well writes
  const lines = readFileSync(join(folder, 'CMakeCache.txt'), 'utf8').split(/\r?\n/);
  const settings = lines.map((line) => line.replace(/:\w+=/, '='));
  return Object.entries(cache).every(([key, value]) => settings.includes(`${key}=${value}`));
}

/**
 * Configures, builds what is out of date and returns the program's path.
 * @param {ProgramBuild} build
 */
export async function buildProgram({ source = ROOT, folder, target, name, settings }) {
  const cache = { CMAKE_BUILD_TYPE: 'Release', ...settings };
  const definitions = Object.entries(cache).map(([key, value]) => `-D${key}=${value}`);
  if (!isConfigured(folder, cache)) {
    await run(['cmake', '-S', source, '-B', folder, ...definitions], { env: generatorSetting() });
  }

  const config = cache.CMAKE_BUILD_TYPE;
  await run(['cmake', '--build', folder, '--target', target, '--config', config, '-j', `${availableParallelism()}`]);

  const candidates = [name, `${name}.exe`, join(config, name), join(config, `${name}.exe`)];
  const program = candidates.map((path) => join(folder, path)).find((path) => existsSync(path));
  if (!program) throw new Error(`Building ${target} left no program named ${name} in ${folder}`);
  return program;
}

/** The exit statuses of `cairn replay`. */
export const REPLAY_STATUS = { matched: 0, diverged: 1, unsupportedSimd: 3 };

/**
 * Builds the `cairn` command, and nothing that it does not need.
 * @param {string} folder
 * @param {Record<string, string>} [settings]
 */
export function buildCairnCommand(folder, settings) {
  return buildProgram({ folder, settings, target: 'cairn_cli', name: 'cairn' });
}
