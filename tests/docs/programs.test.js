// Every complete program in the manual runs, in a project of its own, and prints what the manual says.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { after, test } from 'node:test';
import { findChromium, launchChromium, MISSING_CHROMIUM } from '../support/chromium.js';
import { buildProgram } from '../support/cmake.js';
import { serveFiles } from '../support/file-server.js';
import { RELEASE_BUILD, ROOT } from '../support/paths.js';
import { describeMissing, run, skipOrFail } from '../support/programs.js';
import { inspect } from './javascript.js';
import { BLOCKS } from './pages.js';
import { playCrates } from './play-crates.js';

const TIMEOUT = 120_000;
/** What is done with a page's program in the browser, beyond loading it. */
const PLAYERS = { 'docs/guide.md': playCrates };

const project = mkdtempSync(join(tmpdir(), 'cairn-manual-'));
mkdirSync(join(project, 'node_modules'));
symlinkSync(ROOT, join(project, 'node_modules/cairn-physics'), 'junction');
symlinkSync(join(ROOT, 'node_modules/three'), join(project, 'node_modules/three'), 'junction');
after(() => rmSync(project, { recursive: true }));

function write(name, text) {
  writeFileSync(join(project, name), text);
  return join(project, name);
}

/** In place of a bundler. */
function importMap() {
  const { name, exports } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const entries = Object.entries(exports).filter(([, target]) => target.default);
  const ours = entries.map(([path, target]) => [posix.join(name, path), `/node_modules/${name}/${target.default}`]);
  const imports = { three: '/node_modules/three/build/three.module.js', ...Object.fromEntries(ours) };
  return `<script type="importmap">${JSON.stringify({ imports })}</script>`;
}

/** Each gives what the program printed, or nothing if it was skipped. */
const HOSTS = {
  async node({ code }) {
    return (await run([process.execPath, write('main.mjs', code)], { cwd: project, timeout: TIMEOUT })).stdout;
  },

  async c({ code }, t) {
    const missing = describeMissing(['cc', 'cmake']);
    if (missing) return skipOrFail(t, missing);
    const library = await buildProgram({ folder: RELEASE_BUILD, target: 'cairn', name: 'libcairn.a' });
    const flags = ['-std=c17', '-Wall', '-Wextra', '-Werror', `-I${join(ROOT, 'engine/include')}`];
    await run(['cc', ...flags, write('main.c', code), library, '-lm', '-pthread', '-o', join(project, 'main')]);
    return (await run([join(project, 'main')], { cwd: project, timeout: TIMEOUT })).stdout;
  },

  async browser({ file, code }, t) {
    if (!findChromium()) return skipOrFail(t, MISSING_CHROMIUM);
    const mapped = code.replace('<script', `${importMap()}<script`);
    // A module that awaits is still running when its page has loaded.
    const ended = mapped.replace(/(<script type="module">[^]*?)(<\/script>)/, '$1;globalThis.hasEnded = true;$2');
    write('favicon.ico', ' ');
    const server = await serveFiles(project, { isolated: false, page: ended });
    t.after(() => server.close());
    const browser = await launchChromium();
    t.after(() => browser.close());

    const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
    page.setDefaultTimeout(TIMEOUT);
    let printed = '';
    const failure = new Promise((_, reject) => {
      page.on('pageerror', reject);
      page.on('console', (message) => {
        if (message.type() === 'error') reject(new Error(message.text()));
        if (message.type() === 'log') printed += `${message.text()}\n`;
      });
    });
    async function visit() {
      await page.goto(server.url);
      await page.waitForFunction('globalThis.hasEnded');
      await PLAYERS[file]?.(page);
    }
    await Promise.race([visit(), failure]);
    return printed;
  },
};

function hostOf({ language, code }) {
  if (language === 'js' && inspect(code).isComplete) return 'node';
  if (language === 'c' && code.includes('int main(')) return 'c';
  if (language === 'html' && code.includes('await init(')) return 'browser';
}

/** In the manual's output, `...` stands for anything within a line. */
function patternOf(output) {
  const parts = output.split('...').map((part) => part.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`);
}

for (const block of BLOCKS.filter(hostOf)) {
  const host = hostOf(block);
  test(`${block.place} runs in ${host}${block.output ? ', and prints what follows it' : ''}`, async (t) => {
    const printed = await HOSTS[host](block, t);
    if (printed !== undefined && block.output) assert.match(printed.replaceAll('\r', ''), patternOf(block.output));
  });
}

test('code that is shown with its output is complete, and so has been run', () => {
  const shown = BLOCKS.filter(({ language, output }) => output && ['js', 'c'].includes(language));
  assert.ok(shown.length >= 5);
  assert.deepEqual(
    shown.filter((block) => !hostOf(block)).map(({ place }) => place),
    [],
  );
});
