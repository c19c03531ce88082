// The figures in an LCOV file. Only lines of code count: V8 calls a comment covered whenever its file is loaded.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../wasm/scripts/run.js';

const LISTED_FILE_COUNT = 12;
const NO_CODE = /^\s*(\/\/|\/\*|\*[ /]|\*$|import |[\s{}()[\];,]*$)/;

/** @param {string} record One file's. */
function countLines(record) {
  const file = path.resolve(ROOT, /^SF:(.*)$/m.exec(record)?.[1] ?? '');
  const source = readFileSync(file, 'utf8').split('\n');
  const lines = [...record.matchAll(/^DA:(\d+),(\d+)/gm)].filter(([, line]) => !NO_CODE.test(source[Number(line) - 1]));
  return { file, count: lines.length, missedCount: lines.filter(([, , runs]) => runs === '0').length };
}

/** @param {{ count: number, missedCount: number }} lines */
const shareOf = ({ count, missedCount }) => (count === 0 ? 1 : 1 - missedCount / count);

/** @param {{ count: number, missedCount: number }} lines */
const figures = (lines) => `${(100 * shareOf(lines)).toFixed(1)}% of ${lines.count} lines`;

/**
 * Prints the whole and the least covered files, and returns the share that is covered.
 * @param {string} folder Of the sources that count.
 * @param {string} lcovFile
 */
export function printSummary(folder, lcovFile) {
  const records = readFileSync(lcovFile, 'utf8').split('end_of_record').slice(0, -1);
  const files = records.map(countLines).filter(({ file }) => file.startsWith(path.join(ROOT, folder)));
  if (files.length === 0) throw new Error(`${lcovFile} has nothing of ${folder}`);
  const whole = { count: 0, missedCount: 0 };
  for (const { count, missedCount } of files) {
    whole.count += count;
    whole.missedCount += missedCount;
  }
  console.log(`\n${folder}: ${figures(whole)}. Each line is in ${path.relative(ROOT, lcovFile)}. Least covered:`);
  for (const lines of files.sort((a, b) => shareOf(a) - shareOf(b)).slice(0, LISTED_FILE_COUNT)) {
    console.log(`  ${path.relative(ROOT, lines.file)}: ${figures(lines)}`);
  }
  return shareOf(whole);
}
