// `npm run surface`: fails unless the public surface is as tools/surface/*.txt list it, and has all its comments.
import path from 'node:path';
import { describeHeaders } from './c.js';
import { describeCommand } from './command.js';
import { findEntryPoints } from './entry-points.js';
import { findUncommented, guard } from './guard.js';
import { readHeaders } from './headers.js';
import { describeModules } from './javascript.js';
import { ROOT } from '../../wasm/scripts/run.js';

const USAGE = `Usage: npm run surface [-- --add | --break]
  --add    lists the new entries
  --break  also drops those that are gone or changed, which breaks the programs that use them`;

const flags = process.argv.slice(2);
if (flags.some((flag) => flag !== '--add' && flag !== '--break')) {
  console.error(USAGE);
  process.exit(2);
}
const permitted = { add: flags.length > 0, remove: flags.includes('--break') };

/**
 * @param {string} title
 * @param {string[]} lines
 * @param {boolean} isAllowed
 */
function report(title, lines, isAllowed) {
  if (lines.length === 0) return;
  console.log(`${title}\n${lines.map((line) => `  ${line}\n`).join('')}`);
  if (!isAllowed) process.exitCode = 1;
}

const surfaces = {
  c: describeHeaders(await readHeaders()),
  javascript: describeModules(findEntryPoints()),
  command: describeCommand(),
};

for (const [name, entries] of Object.entries(surfaces)) {
  const list = `tools/surface/${name}.txt`;
  const { added, gone } = guard(path.join(ROOT, list), entries, permitted);
  const { add, remove } = permitted;
  report(remove ? `Dropped from ${list}:` : `In ${list}, but gone or changed. Put these back:`, gone, remove);
  report(add ? `Added to ${list}:` : `Not in ${list}. Run \`npm run surface -- --add\`:`, added, add);
  report('These need a comment:', findUncommented(entries), false);
}
console.log(process.exitCode ? USAGE : 'The public surface is as listed, and has all its comments.');
