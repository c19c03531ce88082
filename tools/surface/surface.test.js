// The guard notices each kind of break, on small libraries that are written here.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { describeHeaders } from './c.js';
import { describeCommand } from './command.js';
import { findUncommented, guard } from './guard.js';
import { readHeaders } from './headers.js';
import { describeModules } from './javascript.js';

const folder = mkdtempSync(join(tmpdir(), 'cairn-surface-'));
after(() => rmSync(folder, { recursive: true }));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const entries = (...lines) => lines.map((line) => ({ line }));
const linesOf = (surface) => [...new Set(surface.map(({ line }) => line))].sort();
const uncommentedIn = (surface) => findUncommented(surface).map((line) => line.replace(/^.*?:\d+: /, ''));

test('a check reports what is new and what is gone, and leaves the list alone', () => {
  const list = write('list.txt', 'a\r\nb(x)\r\n');
  assert.deepEqual(guard(list, entries('b(x)', 'a', 'a'), {}), { added: [], gone: [] });
  assert.deepEqual(guard(list, entries('c', 'b(x, y)'), {}), { added: ['b(x, y)', 'c'], gone: ['a', 'b(x)'] });
  assert.equal(readFileSync(list, 'utf8'), 'a\r\nb(x)\r\n');
});

test('adding never drops or changes an entry, so the check goes on failing until a break is allowed', () => {
  const list = write('list.txt', 'a\nb(x)\n');
  const surface = entries('s #10', 's #9', 'b(y)');
  guard(list, surface, { add: true });
  assert.equal(readFileSync(list, 'utf8'), 'a\nb(x)\nb(y)\ns #9\ns #10\n');
  assert.deepEqual(guard(list, surface, {}), { added: [], gone: ['a', 'b(x)'] });
  guard(list, surface, { add: true, remove: true });
  assert.equal(readFileSync(list, 'utf8'), 'b(y)\ns #9\ns #10\n');
});

test('C: signatures, the order and types of fields, and values are all in the list', async () => {
  const header = `#include <stdbool.h>
#define CAIRN_TOY_H
#define CAIRN_MOST (1 << 4) ///< of them
typedef enum cairn_kind { CAIRN_A = 1 << 2, CAIRN_B } cairn_kind;
typedef bool cairn_test_fn(int value);

/// A comment on a struct does not cover its fields.
typedef struct cairn_toy {
    float x, y; ///< m
    bool bare;
    union {
        /// Above.
        int whole[2];
        const char *text;
    };
} cairn_toy;

// For both.
void cairn_set(cairn_toy *toy,
               float x);
float cairn_get(const cairn_toy *toy);

/// For one.
int cairn_first(void);
static inline int cairn_second(void) {
    return 2;
}

// A heading.

bool cairn_third(void);
`;
  const surface = describeHeaders(await readHeaders(write('toy.h', header)));
  assert.deepEqual(linesOf(surface), [
    'enum cairn_kind CAIRN_A = 4',
    'enum cairn_kind CAIRN_B = 5',
    'function cairn_first(): int',
    'function cairn_get(const cairn_toy *toy): float',
    'function cairn_second(): int',
    'function cairn_set(cairn_toy *toy, float x): void',
    'function cairn_third(): bool',
    'macro CAIRN_MOST = (1 << 4)',
    'struct cairn_toy',
    'struct cairn_toy #0 x: float',
    'struct cairn_toy #1 y: float',
    'struct cairn_toy #2 bare: bool',
    'struct cairn_toy #3 text: const char *',
    'struct cairn_toy #3 whole: int[2]',
    'typedef cairn_test_fn = bool (int)',
  ]);
  assert.deepEqual(uncommentedIn(surface), [
    'struct cairn_toy #2 bare: bool',
    'struct cairn_toy #3 text: const char *',
    'function cairn_second(): int',
    'function cairn_third(): bool',
  ]);
});

test('JavaScript: exports, inherited methods, options, results and the choices of a union are all in the list', () => {
  write(
    'base.js',
    `/**
      * @typedef {object} Options
      * @property {'late' | 'early'} [when] Early by default.
      * @property {Code} code
      */
     /** @typedef {'bad' | 'worse'} Code */
     export class Base {
       #secret = 1;
       /**
        * Runs.
        * @param {Options} options
        * @returns {{ count: number }[]}
        */
       run(options, times = 1) { return []; }
       /** @internal */
       tidy() {}
     }`,
  );
  const source = write(
    'toy.js',
    `import { Base } from './base.js';
     /** A toy. */
     export class Toy extends Base {
       /** @param {string} [name] */
       constructor(name) { super(); }
       /** @param {Uint8Array} bytes */
       static load(bytes) { return new Toy(); }
     }
     /** @param {number[]} values */
     export function sum(...values) { return 0; }`,
  );
  const surface = describeModules([{ name: 'toys', source }]);
  assert.deepEqual(linesOf(surface), [
    "Code = 'bad'",
    "Code = 'worse'",
    'Options = object',
    'Options.code: Code',
    "Options.when?: 'early' | 'late'",
    'Toy.run()[].count: number',
    'Toy.run(options: Options, times?: number) => Array<object>',
    "import { Toy } from 'toys': class Toy",
    "import { sum } from 'toys': (...values: Array<number>) => number",
    'new Toy(name?: string)',
    'static Toy.load(bytes: Uint8Array) => Toy',
  ]);
  assert.deepEqual(uncommentedIn(surface), [
    'Options.code: Code',
    'static Toy.load(bytes: Uint8Array) => Toy',
    "import { sum } from 'toys': (...values: Array<number>) => number",
  ]);
});

test('the command: subcommands, options and exit statuses are in the list', () => {
  const source = String.raw`static const char HELP[] =
    "Usage: cairn info FILE [--json]\n"
    "       cairn diff FILE FILE\n"
    "  --json       JSON, \"quoted\"\n"
    "  --workers N  threads\n"
    "  0  if all matches\n";`;
  assert.deepEqual(linesOf(describeCommand(source)), [
    'cairn diff FILE FILE',
    'cairn info FILE [--json]',
    'option --json',
    'option --workers N',
    'status 0 if all matches',
  ]);
});
