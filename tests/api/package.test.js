// The package as a user gets it: packed, installed outside the checkout, run, type-checked and bundled.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { findChromium, launchChromium, MISSING_CHROMIUM } from '../support/chromium.js';
import { serveFiles } from '../support/file-server.js';
import { ROOT } from '../support/paths.js';
import { run, skipOrFail } from '../support/programs.js';
import { assertNear, runModule } from './support.js';

const EXAMPLE = `import { init, World } from 'cairn-physics';

await init();
const world = new World({ gravity: [0, -10, 0] });
world.createBody({ position: [0, -0.5, 0] }).addShape({ type: 'box', halfExtents: [50, 0.5, 50] });

const crate = world.createBody({ type: 'dynamic', position: [0, 4, 0] });
crate.addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5], friction: 0.4 });
crate.on('contactBegin', ({ otherBody }) => console.log('landed on', otherBody.id));

for (let i = 0; i < 120; i++) world.step(1 / 60);
console.log(crate.getPosition(), world.castRay([0, 10, 0], [0, -20, 0])?.point, world.hash());
`;

const project = mkdtempSync(join(tmpdir(), 'cairn-user-'));
const npm = process.env.npm_execpath ? [process.execPath, process.env.npm_execpath] : ['npm'];

before(async () => {
  const { stdout } = await run([...npm, 'pack', '--ignore-scripts', '--pack-destination', project], { cwd: ROOT });
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  const tarball = `./${stdout.trim().split('\n').at(-1)}`;
  await run([...npm, 'install', '--offline', '--no-audit', '--no-fund', tarball], { cwd: project });
});

after(() => rmSync(project, { recursive: true }));

test("the manual's first example runs as written: the crate lands once and rests on the ground", async () => {
  assert.ok(readFileSync(join(ROOT, 'docs/javascript.md'), 'utf8').replaceAll('\r', '').includes(EXAMPLE));
  const output = await runModule(EXAMPLE, { cwd: project });
  assert.equal(output.match(/^landed on \d+$/gm).length, 1);
  assertNear(
    Array.from(output.matchAll(/y: ([^,]+),/g), (match) => Number(match[1])),
    [0.5, 1],
    0.005,
  );
  assert.match(output, / [0-9a-f]{16}$/);
});

test('the installed package gives the same hash on one worker and on two', async () => {
  const pile = (workers) => `
    import { init, World } from 'cairn-physics';
    const { workers } = await init({ workers: ${workers} });
    const world = new World();
    world.createBody({ position: [0, -1, 0] }).addShape({ type: 'box', halfExtents: [50, 1, 50] });
    for (let i = 0; i < 800; i++) {
      const position = [(i % 10) + i / 1000, 1 + Math.floor(i / 100), Math.floor(i / 10) % 10];
      world.createBody({ type: 'dynamic', position }).addShape({ type: 'sphere', radius: 0.5 });
    }
    for (let i = 0; i < 40; i++) world.step(1 / 60);
    console.log(JSON.stringify({ workers, hash: world.hash(), isShared: world.getCounters().taskCount > 0 }));
  `;
  const one = JSON.parse(await runModule(pile(1), { cwd: project }));
  const two = JSON.parse(await runModule(pile(2), { cwd: project }));
  assert.equal(one.workers, 1);
  assert.deepEqual(two, { workers: 2, hash: one.hash, isShared: true });
});

test('the installed package has the cairn command', async () => {
  const { stdout } = await run([...npm, 'exec', '--offline', '--', 'cairn', '--help'], { cwd: project });
  assert.match(stdout, /^Usage: cairn verify/);
});

test('its declarations accept right TypeScript and reject wrong', async () => {
  const typed = `${EXAMPLE}
    import type { BodyOptions, Vec3 } from 'cairn-physics';
    import { closestPoints } from 'cairn-physics/geometry';
    const ball = { type: 'sphere', radius: 1 } as const;
    const nearest = closestPoints(ball, crate.getTransform(), ball, { position: [0, 9, 0] });
    const height: number = nearest.status === 'disjoint' ? 0 : nearest.pointA.y;
    // @ts-expect-error
    nearest.pointA.y;
    const options: BodyOptions = { motionLocks: { angularX: true } };
    const position: Vec3 = world.createBody(options).getPosition();
    const filled: Float32Array = crate.getRotation(new Float32Array(4));
    const count: number = world.getCounters().bodyCount;
    world.on('hit', ({ approachSpeed, bodyA }) => bodyA.applyForceToCenter([0, approachSpeed, 0]));
    // @ts-expect-error
    crate.addShape({ type: 'sphere', halfExtents: [1, 1, 1] });
    // @ts-expect-error
    crate.on('contactEnd', ({ approachSpeed }) => {});
    // @ts-expect-error
    world.createBody({ type: 'rigid' });
    // @ts-expect-error
    crate.getPosition().w;

    const pair = { bodyA: world.createBody(), bodyB: crate };
    const hinge = world.createJoint({ type: 'revolute', ...pair, axis: [0, 1, 0], upperAngle: 1 });
    const angle: number = hinge.getAngle();
    const coneAxis: number[] = world.createJoint({ type: 'spherical', ...pair }).getConeAxis([0, 0, 0]);
    world.createJoint({ type: 'sixDof', ...pair, axes: { linearX: { mode: 'limited', limit: { upper: 1 } } } });
    for (const joint of world.getJoints()) if (joint.type === 'gear') joint.setRatio(2);
    // @ts-expect-error
    hinge.getTranslation();
    // @ts-expect-error
    hinge.setLimits(1);
    // @ts-expect-error
    world.createJoint({ type: 'weld', ...pair, upperAngle: 1 });
    // @ts-expect-error
    world.createJoint({ type: 'weld', bodyB: crate });
  `;
  writeFileSync(join(project, 'game.ts'), typed);
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2022', '--lib', 'es2022,dom'];
  const { stdout } = await run([process.execPath, tsc, ...flags, 'game.ts'], { cwd: project });
  assert.equal(stdout, '');
});

/** Bundles a page that steps on two workers if it can, and gives the bundle's folder. */
async function bundle(entry, policy) {
  const meta = policy ? `<meta http-equiv="Content-Security-Policy" content="${policy}">` : '';
  writeFileSync(join(project, 'index.html'), `${meta}<script type="module" src="./game.js"></script>`);
  const game = EXAMPLE.replace('cairn-physics', entry).replace('init()', 'init({ workers: 2 })');
  const report = 'console.log(JSON.stringify([world.getWorkerCount(), crate.getPosition().y]));';
  writeFileSync(join(project, 'game.js'), game + report);
  const vite = join(ROOT, 'node_modules/vite/bin/vite.js');
  const { stderr } = await run([process.execPath, vite, 'build', '--logLevel', 'warn'], { cwd: project });
  assert.doesNotMatch(stderr, /externalized|resolve/, 'nothing of Node reaches the bundle');
  return join(project, 'dist');
}

const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const PAGES = [
  { entry: 'cairn-physics', isolated: true, workers: 2 },
  { entry: 'cairn-physics', isolated: true, policy: STRICT_POLICY, workers: 1 },
  { entry: 'cairn-physics/files', isolated: true, policy: STRICT_POLICY, workers: 2 },
  { entry: 'cairn-physics/files', isolated: false, workers: 1 },
];

test('a Vite bundle of either entry gets the workers that its page allows', { timeout: 300000 }, async (t) => {
  if (!findChromium()) return skipOrFail(t, MISSING_CHROMIUM);
  const browser = await launchChromium();
  t.after(() => browser.close());
  for (const { entry, isolated, policy, workers } of PAGES) {
    const server = await serveFiles(await bundle(entry, policy), { isolated });
    t.after(() => server.close());
    const page = await browser.newPage();
    const outcome = new Promise((resolve, reject) => {
      page.on('console', (message) => message.text().startsWith('[') && resolve(JSON.parse(message.text())));
      page.on('pageerror', reject);
    });
    await page.goto(server.url);
    assertNear(await outcome, [workers, 0.5], 0.005);
    await page.close();
  }
});

test('the lock file names no registry', () => {
  assert.doesNotMatch(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), /"resolved"/);
});
