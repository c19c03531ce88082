// The one browser that the package's tests share.
import assert from 'node:assert/strict';
import { findChromium, launchChromium, MISSING_CHROMIUM } from '../support/chromium.js';
import { skipOrFail } from '../support/programs.js';

/** Generous, for a busy machine. */
const WAIT_LIMIT_MS = 180_000;

export const VIEWPORT = { width: 320, height: 200 };

let launched;
/** Used again where it can be, since a new one costs a process and compiles everything afresh. */
let sharedPage;

/**
 * Opens a page, and calls `use(page, paths)` with a growing list of all that it and its workers ask for. Fails if it
 * throws, or logs an error that `allowed` does not match. `prepare` runs in the page before its scripts.
 */
export async function visit(t, url, use, { allowed, prepare } = {}) {
  if (!findChromium()) return skipOrFail(t, MISSING_CHROMIUM);
  launched ??= launchChromium().then((browser) => browser.newContext({ viewport: VIEWPORT }));
  const context = await launched;
  const page = await (prepare ? context.newPage() : (sharedPage ??= context.newPage()));
  page.setDefaultTimeout(WAIT_LIMIT_MS);

  const paths = [];
  const problems = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('console', (message) => {
    const isIcon = message.location().url.endsWith('/favicon.ico');
    if (message.type() === 'error' && !isIcon && !allowed?.test(message.text())) problems.push(message.text());
  });

  try {
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    await use(page, paths);
  } finally {
    for (const event of ['request', 'pageerror', 'console']) page.removeAllListeners(event);
    if (prepare) await page.close();
    // What the page reported explains any failure above better than the failure itself.
    assert.deepEqual(problems, []);
  }
}

export async function closeBrowser() {
  await (await launched)?.browser().close();
}
