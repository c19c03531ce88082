// The target matrix: every build and host that must give the golden trace's bits.
//
//   npm run test:targets -- [TARGET...] [--scene NAME]... [--help]
import { test } from 'node:test';
import { parseArgs } from 'node:util';
import { GOLDEN_SCENES } from '../golden/run-scenes.js';
import { describeMissing, skipOrFail } from '../support/programs.js';
import { EXCHANGE_TARGETS } from './exchange.js';
import { NATIVE_TARGETS } from './native.js';
import { SCAN_TARGETS } from './scans.js';
import { WASM_TARGETS } from './wasm.js';

/**
 * @typedef {object} Target
 * @property {string} name
 * @property {string} about
 * @property {string[]} [needs] programs on the PATH
 * @property {string} [arch] the processor that it can be run on, as `process.arch` names it; any by default
 * @property {(t: import('node:test').TestContext, sceneNames: string[]) => Promise<void>} check
 */

/** @type {Target[]} */
const TARGETS = [...WASM_TARGETS, ...NATIVE_TARGETS, ...SCAN_TARGETS, ...EXCHANGE_TARGETS];
const TARGET_NAMES = TARGETS.map(({ name }) => name);
const SCENE_NAMES = GOLDEN_SCENES.map(({ name }) => name);

const HELP = `Usage: npm run test:targets -- [TARGET...] [--scene NAME]...

Targets, all by default:
${TARGETS.map(({ name, about }) => `  ${name.padEnd(18)}${about}`).join('\n')}

Scenes, all by default: ${SCENE_NAMES.join(', ')}`;

/** The names asked for, or all if none were. */
function choose(kind, asked, known) {
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no ${kind} called '${unknown}'.`);
  return known.filter((name) => asked.length === 0 || asked.includes(name));
}

function readArguments() {
  try {
    const options = { scene: { type: 'string', multiple: true, default: [] }, help: { type: 'boolean' } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (values.help) {
      console.log(HELP);
      process.exit(0);
    }
    return { targets: choose('target', positionals, TARGET_NAMES), scenes: choose('scene', values.scene, SCENE_NAMES) };
  } catch (error) {
    console.error(`${error.message}\n\n${HELP}`);
    process.exit(2);
  }
}

const { targets, scenes } = readArguments();

for (const { name, about, needs = [], arch = process.arch, check } of TARGETS) {
  if (!targets.includes(name)) continue;
  test(`${name}: ${about}`, (t) => {
    const missing = arch === process.arch ? describeMissing(needs) : `needs an ${arch} processor`;
    return missing ? skipOrFail(t, missing) : check(t, scenes);
  });
}
