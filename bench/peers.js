// Installs the peers on first use, at pinned versions, under build/bench.
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BUILD } from '../tests/support/paths.js';
import { run } from '../tests/support/programs.js';
import { findProgram } from '../wasm/scripts/run.js';

export const BENCH_BUILD = join(BUILD, 'bench');
export const NATIVE_JOLT_VERSION = '5.5.0';

/** @type {Record<string, string>} */
export const PACKAGE_VERSIONS = {
  '@babylonjs/havok': '1.3.14',
  '@dimforge/rapier2d-simd-compat': '0.19.3',
  '@dimforge/rapier3d-simd-compat': '0.21.0',
  'jolt-physics': '1.1.2',
  'physx-js-webidl': '2.7.3',
};

/**
 * Installs one peer in a folder of its own, so that a failure costs the run no other. Returns the URL of a file in it.
 * @param {string} name of the npm package
 * @param {string} file
 */
export async function installPackage(name, file) {
  const version = PACKAGE_VERSIONS[name];
  const folder = join(BENCH_BUILD, 'peers', `${name.split('/').at(-1)}-${version}`);
  const path = join(folder, 'node_modules', name, file);
  if (!existsSync(path)) {
    console.error(`Installing ${name} ${version}`);
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, dependencies: { [name]: version } }));
    const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
    await run([...npm, 'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'], { cwd: folder });
  }
  return pathToFileURL(path).href;
}

/** Installs conda-forge's build of Jolt, and returns its prefix. */
export async function installNativeJolt() {
  const prefix = join(BENCH_BUILD, 'peers', `jolt-native-${NATIVE_JOLT_VERSION}`);
  if (!existsSync(join(prefix, 'include', 'Jolt'))) {
    if (!findProgram('micromamba')) throw new Error('needs micromamba on PATH');
    console.error(`Installing native Jolt ${NATIVE_JOLT_VERSION}`);
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    await run(['micromamba', 'create', '--yes', '--prefix', prefix, ...channel, `jolt-physics=${NATIVE_JOLT_VERSION}`]);
  }
  return prefix;
}
