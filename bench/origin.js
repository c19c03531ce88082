// Says where a report's figures come from: the command, the hardware and the versions.
import { availableParallelism, cpus, type } from 'node:os';
import { findChromium } from '../tests/support/chromium.js';
import { ROOT } from '../tests/support/paths.js';
import { run } from '../tests/support/programs.js';
import { ENGINES } from './engines.js';

/**
 * The first match in what a command prints, or nothing if the command fails.
 * @param {string[]} command
 * @param {RegExp} pattern
 */
async function ask(command, pattern) {
  const { stdout } = await run(command, { cwd: ROOT }).catch(() => ({ stdout: '' }));
  return stdout.match(pattern)?.[0];
}

/** @param {string[]} engines */
async function listVersions(engines) {
  const hosts = engines.map((engine) => ENGINES[engine].host);
  const chromium = hosts.includes('chromium') && findChromium();
  const commit = await ask(['git', 'describe', '--always', '--dirty'], /\S+/);
  const versions = [
    commit && `Cairn at ${commit}`,
    ...engines.map((engine) => ENGINES[engine].version),
    `Node ${process.versions.node}`,
    chromium && (await ask([chromium, '--version'], /^\D+[\d.]+/)),
    hosts.includes('native') && (await ask([process.env.CC ?? 'cc', '--version'], /.+/)),
  ];
  return [...new Set(versions.filter(Boolean))];
}

/**
 * @param {string[]} args
 * @param {{ engines: string[], runs: number }} options
 */
export async function describeOrigin(args, { engines, runs }) {
  const quoted = args.map((arg) => (arg.includes('*') ? `'${arg}'` : arg));
  const command = args.length > 0 ? `npm run bench -- ${quoted.join(' ')}` : 'npm run bench';
  const machine = `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${type()} ${process.arch}`;
  const versions = await listVersions(engines);
  return `From \`${command}\`, best of ${runs}, on ${machine}.\nVersions: ${versions.join('; ')}.`;
}
