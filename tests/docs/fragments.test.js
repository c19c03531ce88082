// Code in the manual that is not a whole program still parses, and names only what exists. So does code in its prose.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT } from '../support/paths.js';
import { describeMissing, skipOrFail } from '../support/programs.js';
import { inspect } from './javascript.js';
import { C_NAMES, JS_NAMES, JS_STRINGS, mayHave } from './names.js';
import { BLOCKS, inlineTokensOf, PAGES, readPage } from './pages.js';

/** Compiles statements as a function's body, and excuses only the reader's own variables and functions. */
function faultsOfC(code) {
  const functions = /^static .*\{\n[^]*?^\}$/gm;
  const body = `${code.match(functions)?.join('\n') ?? ''}\nvoid fragment(void) {\n${code.replace(functions, '')}}`;
  const input = code.includes('#include') ? code : `#include <cairn/cairn.h>\n${body}`;
  const flags = ['-std=c17', '-fsyntax-only', '-fno-spell-checking', '-ferror-limit=0', '-Wno-int-conversion'];
  const paths = ['-Iengine/include', '-Inative-tests'];
  const { stderr } = spawnSync('clang', [...flags, ...paths, '-xc', '-'], { cwd: ROOT, input, encoding: 'utf8' });
  const messages = Array.from(stderr.matchAll(/(?:error|warning): (.*)/g), (match) => match[1]);
  return messages.filter((message) => !/(undeclared|implicit).* '(?!cairn_)/i.test(message));
}

function faultsIn(language, findFaults) {
  const blocks = BLOCKS.filter((block) => block.language === language);
  assert.ok(blocks.length > 10);
  return blocks.flatMap(({ place, code }) => findFaults(code).map((fault) => `${place}: ${fault}`));
}

test('every block of JavaScript parses, and its imports, methods, options and events exist', () => {
  assert.deepEqual(
    faultsIn('js', (code) => inspect(code).faults),
    [],
  );
});

test('every block of C compiles, but for the names that the reader supplies', (t) => {
  const missing = describeMissing(['clang']);
  if (missing) return skipOrFail(t, missing);
  assert.deepEqual(faultsIn('c', faultsOfC), []);
  for (const wrong of ['cairn_jump(world);', 'int a = CAIRN_NO;', 'cairn_vec3 v = {.w = 1};', 'cairn_sin();', 'f(;']) {
    assert.notDeepEqual(faultsOfC(`${wrong}\n`), [], wrong);
  }
});

test('the check of JavaScript finds each kind of mistake', () => {
  const mistakes = [
    'world.step(;',
    "import { Planet } from 'cairn-physics';",
    'world.getMass();',
    'crate.getWeight();',
    'world.createBody({ motionLocks: { linearW: true } });',
    "body.addShape({ type: 'ball' });",
    "world.on('collide', listener);",
  ];
  for (const code of mistakes) assert.equal(inspect(code).faults.length, 1, code);
});

test('every call that the prose names exists', () => {
  const unknown = PAGES.flatMap((page) => {
    const spans = inlineTokensOf(page).filter(({ type }) => type === 'code_inline');
    const wrong = spans.filter(({ content }) => {
      const [, variable, method] = content.match(/^(\w+)\.(\w+)\(/) ?? [];
      const [, name] = content.match(/^(cairn_\w+)\(/) ?? [];
      return !mayHave(variable, method) || (name && !C_NAMES.has(name));
    });
    return wrong.map(({ content }) => `${page.file}: ${content}`);
  });
  assert.deepEqual(unknown, []);
});

test("every name in Cairn's columns of the migration tables exists", () => {
  const spans = [];
  let [headings, column] = [[], 0];
  readPage('docs/migrating.md').tokens.forEach(({ type }, index, tokens) => {
    const cell = tokens[index + 1];
    if (type === 'thead_open') headings = [];
    if (type === 'tr_open') column = 0;
    if (type === 'th_open') headings.push(cell.content);
    if (type === 'td_open' && headings[column++].startsWith('Cairn')) spans.push(...cell.children);
  });
  const code = spans.filter(({ type }) => type === 'code_inline').map(({ content }) => content);
  const names = code.join(' ').match(/'\w+'|\b[a-z]\w*/gi);
  assert.ok(names.length > 200);
  const isVariable = (name) => !mayHave(name, '') || ['await', 'new', 'true'].includes(name);
  const exists = (name) => JS_STRINGS.has(name.slice(1, -1)) || JS_NAMES.has(name) || C_NAMES.has(name);
  assert.deepEqual(
    names.filter((name) => !exists(name) && !isVariable(name)),
    [],
  );
});
