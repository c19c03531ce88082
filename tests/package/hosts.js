// The game reaches the golden hash under every bundler, with the workers that its page allows.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { visit } from './browser.js';
import { BUNDLERS } from './bundlers.js';
import { rightOutcome, STEP_COUNT } from './outcome.js';

const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const VIOLATION = /Content Security Policy/;

const ENTRIES = ['inlined', 'files'];
const ON_PAGE = ENTRIES.flatMap((entry) => [1, 2].map((workers) => ({ entry, workers })));
const IN_WORKER = ON_PAGE.map((request) => ({ ...request, inWorker: true }));

/** Pages that ask for two workers, and how many they get. What decides that is the same under any bundler. */
const RESTRICTED = [
  { title: 'without isolation', headers: { isolated: false }, inlined: 1, files: 1 },
  { title: 'under a strict policy', headers: { isolated: true, policy: STRICT_POLICY }, inlined: 1, files: 2 },
  {
    title: 'under a policy that allows Blob workers',
    headers: { isolated: true, policy: `${STRICT_POLICY}; worker-src blob:` },
    inlined: 2,
    files: 1,
  },
];

function play(page, request) {
  return page.evaluate((request) => globalThis.play(request), { ...request, stepCount: STEP_COUNT });
}

function testBundler(name) {
  let serve;
  let server;
  before(async () => {
    serve = await BUNDLERS[name]();
    server = await serve({ isolated: true });
  });
  after(() => server?.close());

  // Import maps do not reach workers.
  for (const request of name === 'an import map' ? ON_PAGE : [...ON_PAGE, ...IN_WORKER]) {
    const { entry, workers, inWorker } = request;
    test(`the ${entry} entry reaches the golden hash on ${workers}${inWorker ? ', inside a Web Worker' : ''}`, (t) =>
      visit(t, server.url, async (page, paths) => {
        assert.deepEqual(await play(page, request), rightOutcome(workers));
        assert.equal(paths.filter((path) => path.endsWith('.wasm')).length, entry === 'files' ? 1 : 0);
      }));
  }
  if (name === 'Vite build') testRestrictions((headers) => serve(headers));
}

function testRestrictions(serve) {
  async function visitWith(t, headers, use) {
    const server = await serve(headers);
    t.after(() => server.close());
    await visit(t, server.url, use, { allowed: VIOLATION });
  }

  for (const { title, headers, ...granted } of RESTRICTED) {
    for (const entry of ENTRIES) {
      test(`${title}, the ${entry} entry reports that it runs on ${granted[entry]}`, (t) =>
        visitWith(t, headers, async (page) => {
          assert.deepEqual(await play(page, { entry, workers: 2 }), rightOutcome(granted[entry]));
        }));
    }
  }

  test('a policy that forbids WebAssembly is named in the error', (t) =>
    visitWith(t, { isolated: true, policy: "default-src 'self'" }, async (page) => {
      await assert.rejects(play(page, { entry: 'files', workers: 1 }), /init: .*Content Security policy/is);
    }));
}

export function testHosts() {
  for (const name of Object.keys(BUNDLERS)) describe(`with ${name}`, () => testBundler(name));
}
