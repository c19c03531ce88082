// Plays the guide's game through, as a player would: by the pointer, reading the score.
import assert from 'node:assert/strict';

const MOST_THROWS = 200;

/** @param {import('playwright-core').Page} page */
export async function playCrates(page) {
  const { width, height } = page.viewportSize();
  const waitFrames = async (count) => {
    for (let i = 0; i < count; i++) await page.evaluate('new Promise(requestAnimationFrame)');
    return page.textContent('#score');
  };
  // By this clock every frame is so long that it takes the most steps allowed, however fast the machine is.
  await page.evaluate('let now = performance.now(); performance.now = () => (now += 1000); 0');
  assert.equal(await waitFrames(10), 'Crates left: 10');

  // Sweeps to and fro along the table's top. The page checks the score itself, so that no click lands after the win.
  const throwAt = ([clientX, clientY]) => {
    if (!globalThis.score.textContent.startsWith('Crates')) return;
    globalThis.dispatchEvent(new globalThis.PointerEvent('pointerdown', { clientX, clientY }));
  };
  let score;
  for (let i = 0; i < MOST_THROWS && !score?.startsWith('Cleared'); i++) {
    await page.evaluate(throwAt, [width * (0.26 + 0.48 * ((0.618 * i) % 1)), 0.5 * height]);
    score = await waitFrames(1);
  }
  assert.match(score, /^Cleared in \d+ throws/);

  await page.mouse.click(width / 2, height / 2);
  assert.equal(await waitFrames(10), 'Crates left: 10');
}
