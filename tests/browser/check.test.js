// The page that checks a visitor's browser against the golden trace.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GOLDEN_SCENES } from '../../web/scenes/golden.js';
import { readTrace } from '../golden/trace.js';
import { withPage } from './page.js';
import { assertFitsWidth, PHONE, read, saveScreenshot, startDevServer, startPlainHost } from './site.js';

const TRACE_URL = /\/trace[^/]*\.txt$/;

function textOf(page, scene, part) {
  return page.locator(`[data-scene="${scene.name}"] .${part}`).textContent();
}

function verdict(page) {
  return page.locator('#verdict:is(.good, .bad) #headline').textContent();
}

/** Has the next run fetch this in place of the trace. */
async function runAgainst(page, body) {
  await page.context().unrouteAll();
  await page.context().route(TRACE_URL, (route) => route.fulfill({ body }));
  await page.getByRole('button', { name: 'Run again' }).click();
}

/** Spoils one step of each scene, in turn by its hash, by its digest, and by ending the scene's lines there. */
function spoilTrace(stepOf) {
  return GOLDEN_SCENES.flatMap(({ name }, index) => {
    const lines = readTrace(name);
    const step = stepOf(index);
    if (index % 3 === 2) return lines.slice(0, step - 1);
    const fields = lines[step - 1].split(' ');
    return lines.with(step - 1, fields.with(2 + (index % 3), '0123456789abcdef').join(' '));
  }).join('\r\n');
}

test('the built check page passes on two workers, and answers while it runs', (t) =>
  withPage(
    t,
    () => startPlainHost({ isolated: true }),
    async (page, url) => {
      await page.goto(`${url}check.html`);
      await page.selectOption('#workers', '2');
      await page.locator('tbody.good ~ tbody.running').waitFor();
      assert.equal(await read(page, 'headline'), 'Checking');
      await saveScreenshot(page, 'check-running');

      assert.equal(await verdict(page), 'This browser matches');
      const stepCount = readTrace().length.toLocaleString('en');
      assert.match(await read(page, 'summary'), new RegExp(`All ${stepCount} steps .* on 2 workers`));
      for (const scene of GOLDEN_SCENES) {
        assert.equal(await textOf(page, scene, 'outcome'), `${scene.goldenSteps} steps match`);
        assert.equal(await textOf(page, scene, 'hash'), readTrace(scene.name).at(-1).split(' ')[2]);
      }
      await saveScreenshot(page, 'check-passed');
    },
  ));

const HOSTS = [
  { name: 'as `npm start` serves it', start: startDevServer, isolated: true },
  { name: 'built, and not isolated', start: startPlainHost, isolated: false },
];

for (const { name, start, isolated } of HOSTS) {
  test(`the check page names the first step that differs, ${name}`, (t) =>
    withPage(t, start, async (page, url) => {
      await page.goto(`${url}check.html`);
      await page.locator('tbody').first().waitFor();
      assert.equal(await page.locator('#isolation').isHidden(), isolated);

      const stepOf = (index) => index + 3;
      await runAgainst(page, spoilTrace(stepOf));
      assert.equal(await verdict(page), 'This browser differs');
      const summary = await read(page, 'summary');
      assert.ok(summary.endsWith(`The first is ${GOLDEN_SCENES[0].title}, at step 3.`), summary);
      assert.equal(summary.includes('on 1 worker.'), !isolated, summary);
      for (const [index, scene] of GOLDEN_SCENES.entries()) {
        assert.equal(await textOf(page, scene, 'outcome'), `Differs at step ${stepOf(index)}`);
        const [, , hash, digest] = readTrace(scene.name)[stepOf(index) - 1].split(' ');
        const [golden, here] = (await textOf(page, scene, 'detail')).split('\n');
        assert.match(golden, /0123456789abcdef|no such step/);
        assert.match(here, new RegExp(`${hash}.*${digest}`));
      }
      if (!isolated) await page.setViewportSize(PHONE);
      await assertFitsWidth(page);
      await saveScreenshot(page, isolated ? 'check-differs' : 'check-phone');

      await runAgainst(page, '<!doctype html><title>Not found</title>');
      assert.equal(await verdict(page), 'The check could not run');
      assert.match(await read(page, 'summary'), /other than the golden trace/);
    }));
}
