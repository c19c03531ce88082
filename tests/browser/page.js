// Pages in Chromium that must stay free of errors.
import assert from 'node:assert/strict';
import { findChromium, launchChromium, MISSING_CHROMIUM } from '../support/chromium.js';
import { skipOrFail } from '../support/programs.js';

/** Generous, because WebGL in software on a busy machine can take seconds over a frame. */
const WAIT_LIMIT_MS = 180_000;
/** A wide layout, at a quarter of the pixels. */
const DESKTOP = { viewport: { width: 1100, height: 680 }, deviceScaleFactor: 0.5 };

/**
 * Calls `use(page, url)`. Fails if the page logs an error, throws, or asks for anything that is not under the address.
 */
export async function visit(browser, url, options, use) {
  const page = await browser.newPage({ ...DESKTOP, ...options });
  page.setDefaultTimeout(WAIT_LIMIT_MS);
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('request', (request) => {
    const address = request.url();
    if (!address.startsWith(url) && !/^(blob|data):/.test(address)) problems.push(`requested ${address}`);
  });

  try {
    await use(page, url);
  } finally {
    await page.close();
    // What the page reported explains any failure above better than the failure itself.
    assert.deepEqual(problems, []);
  }
}

/** Starts a browser, and calls `use(browser)`. */
export async function withBrowser(t, use) {
  if (!findChromium()) return skipOrFail(t, MISSING_CHROMIUM);
  const browser = await launchChromium();
  t.after(() => browser.close());
  await use(browser);
}

/** Starts a server and a browser, for one visit. */
export function withPage(t, startServer, use) {
  return withBrowser(t, async (browser) => {
    const server = await startServer();
    t.after(() => server.close());
    await visit(browser, server.url, {}, use);
  });
}
