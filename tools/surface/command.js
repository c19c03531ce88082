// The public surface of the `cairn` command, as its help gives it. Its own tests hold it to that.
import { readText } from '../../wasm/scripts/cache.js';

/** @import { Entry } from './guard.js' */

/**
 * @param {string} source C, in which the help is the string `HELP`. Reading it there needs no build.
 * @returns {Entry[]}
 */
export function describeCommand(source = readText('engine/cli/main.c')) {
  const literals = source.match(/HELP\[\] =((?:\s*".*")+);/)?.[1].match(/".*"/g) ?? [];
  const help = literals.map((literal) => JSON.parse(literal)).join('');
  const lines = [
    ...Array.from(help.matchAll(/^(?:Usage:)? +(cairn .*)/gm), ([, usage]) => usage),
    ...Array.from(help.matchAll(/^ {2}(--[\w-]+(?: [A-Z]+\b)?)/gm), ([, option]) => `option ${option}`),
    ...Array.from(help.matchAll(/^ {2}(\d) {2}(.*)/gm), ([, status, meaning]) => `status ${status} ${meaning}`),
  ];
  return lines.map((line) => ({ line }));
}
