// A user's project outside the checkout, with the packed package installed in it. It needs no network.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/paths.js';
import { run } from '../support/programs.js';

export const PROJECT = realpathSync(mkdtempSync(join(tmpdir(), 'cairn-user-')));
export const INSTALLED = join(PROJECT, 'node_modules/cairn-physics');

export const MANIFEST = readManifest(ROOT);
export const TARBALL = join(PROJECT, `${MANIFEST.name}-${MANIFEST.version}.tgz`);

/** The name of everything that a program can import, such as `cairn-physics/2d`. */
export const ENTRIES = Object.keys(MANIFEST.exports)
  .filter((path) => MANIFEST.exports[path].types)
  .map((path) => MANIFEST.name + path.slice(1));

export function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

export function npm(args, options) {
  const program = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];
  return run([...program, '--no-audit', '--no-fund', '--no-update-notifier', ...args], { cwd: PROJECT, ...options });
}

/** Runs the checkout's copy of a package's program, in the project unless `cwd` says otherwise. */
export function runTool(name, args, options) {
  const folder = join(ROOT, 'node_modules', name);
  const { bin } = readManifest(folder);
  const script = typeof bin === 'string' ? bin : Object.values(bin)[0];
  return run([process.execPath, join(folder, script), ...args], { cwd: PROJECT, ...options });
}

/** Runs a module's text in the project, and gives what it printed. */
export async function runModule(source) {
  const { stdout } = await run([process.execPath, '--input-type=module', '--eval', source], { cwd: PROJECT });
  return stdout.trim();
}

/** Gives a folder the checkout's copies of other people's packages, as if it had installed them. */
export function lendPackages(folder, names) {
  for (const name of names) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link, 'junction');
  }
}

export async function installTarball() {
  await npm(['pack', '--ignore-scripts', '--pack-destination', PROJECT], { cwd: ROOT });
  await writeFile(join(PROJECT, 'package.json'), '{ "type": "module" }');
  await npm(['install', '--offline', TARBALL]);
  lendPackages(PROJECT, ['three', '@types/three', '@types/node']);

  // At their places in the checkout, so that the game finds the golden scenes.
  for (const folder of ['tests/package/game', 'tests/package/consumer', 'web/scenes']) {
    cpSync(join(ROOT, folder), join(PROJECT, folder), { recursive: true });
  }
}

export function removeProject() {
  rmSync(PROJECT, { recursive: true });
}
