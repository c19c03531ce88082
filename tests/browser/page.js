// A page in Chromium that must stay free of errors.
import assert from 'node:assert/strict';
import { findChromium, launchChromium, MISSING_CHROMIUM } from '../support/chromium.js';
import { skipOrFail } from '../support/programs.js';

/** Generous, because WebGL in software on a busy machine can take seconds over a frame. */
const WAIT_LIMIT_MS = 180_000;

/**
 * Starts a server and a browser, and calls `use(page, url)`. Fails if the page logs an error, throws, or asks for
 * anything from elsewhere.
 */
export async function withPage(t, startServer, use) {
  if (!findChromium()) return skipOrFail(t, MISSING_CHROMIUM);

  const server = await startServer();
  t.after(() => server.close());
  const browser = await launchChromium();
  t.after(() => browser.close());

  const page = await browser.newPage({ viewport: { width: 1100, height: 680 } });
  page.setDefaultTimeout(WAIT_LIMIT_MS);
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.stack));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(server.url).origin) problems.push(`requested ${request.url()}`);
  });

  try {
    await use(page, server.url);
  } finally {
    // What the page reported explains any failure above better than the failure itself.
    assert.deepEqual(problems, []);
  }
}
