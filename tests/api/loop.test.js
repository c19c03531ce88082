// The game loop: fixed steps, hooks and interpolated poses.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, World } from 'cairn-physics';
import { addBody, addGround, assertNear, assertRefused, BALL, createRandom } from './support.js';
import { createSpace, createWorld, DT, step, stepUntilAsleep, testRefusals } from './support.js';

await init();

const drawnX = (body) => body.getInterpolatedTransform().position.x;

function addFlier(world, options) {
  return addBody(world, { type: 'dynamic', linearVelocity: [6, 0, 0], ...options });
}

test('frames of any length give the same steps, hooks and events', (t) => {
  const [framed, stepped] = [createWorld(t), createWorld(t)].map((world) => {
    addGround(world);
    const ball = addBody(world, { type: 'dynamic', position: [0, 2, 0] }, { ...BALL, restitution: 0.7 });
    const log = [];
    world.on('contactBegin', () => log.push('begin'));
    return { world, log, push: () => ball.applyForceToCenter([500, 0, 0]) };
  });
  const random = createRandom(1);
  const hooks = { beforeStep: framed.push, afterStep: () => framed.log.push('step') };
  let total = 0;
  for (let frame = 0; frame < 100; frame++) {
    const elapsed = random(0, 0.07);
    total += elapsed;
    assertNear(framed.world.advance(elapsed, hooks), (total / DT) % 1, 1e-4);
  }
  for (let i = 0; i < Math.floor(total / DT); i++) {
    stepped.push();
    stepped.world.step(DT);
    stepped.log.push('step');
  }
  assert.equal(framed.world.hash(), stepped.world.hash());
  assert.deepEqual(framed.log, stepped.log);
  assert.ok(framed.log.includes('begin'));
});

test('whole steps are taken at once, and time past the cap is dropped and reported', (t) => {
  const world = createSpace(t);
  world.advance(0.05);
  assert.deepEqual(world.getLastAdvance(), { stepCount: 3, fraction: 0, droppedTime: 0 });
  world.advance(10.125, { timeStep: 0.25, maxStepCount: 4 });
  assert.deepEqual(world.getLastAdvance(), { stepCount: 4, fraction: 0.5, droppedTime: 9 });
});

test('a steady body is drawn one step behind the clock, at any frame rate', (t) => {
  const world = createSpace(t);
  const body = addFlier(world, { angularVelocity: [0, 0, 3] });
  world.advance(DT);
  for (let frame = 1; frame <= 50; frame++) {
    world.advance(1 / 144);
    const [x, , , , , z, w] = world.readInterpolatedPoses([body]);
    assertNear([x, 2 * Math.atan2(z, w)], [(6 * frame) / 144, (3 * frame) / 144], 1e-4);
    assertNear([world.readInterpolatedMatrices([body])[12], drawnX(body)], [x, x]);
  }
});

test('a body whose origin is far from its centre is drawn turning about its centre', (t) => {
  const world = createSpace(t);
  const body = addBody(world, { type: 'dynamic' }, { ...BALL, position: [5, 0, 0] });
  body.setAngularVelocity([0, 0, 30]);
  world.advance(1.5 * DT);
  const { x, y } = body.getInterpolatedTransform().position;
  assertNear(Math.hypot(x - 5, y), 5, 1e-4);
});

test('a teleport or a restore is not smeared', (t) => {
  const world = createSpace(t);
  const body = addFlier(world);
  const start = world.snapshot();
  world.advance(1.5 * DT);
  body.setTransform([100, 0, 0]);
  assert.equal(drawnX(body), 100);
  world.advance(DT, { beforeStep: () => body.setTransform([200, 0, 0]) });
  assertNear(drawnX(body), 200 + 3 * DT);
  world.advance(DT, { afterStep: () => body.setTransform([300, 0, 0]) });
  assert.equal(drawnX(body), 300);
  world.restore(start);
  assert.equal(drawnX(body), 0);
  step(world, 3);
  assert.equal(drawnX(body), body.getPosition().x);
});

test('a body that a step wakes is drawn from where it slept', (t) => {
  const world = createSpace(t);
  const sleeper = addBody(world, { type: 'dynamic', position: [3, 0, 0] });
  stepUntilAsleep(world);
  addFlier(world);
  world.advance(DT / 4);
  while (sleeper.getPosition().x === 3) world.advance(DT);
  assertNear(drawnX(sleeper) - 3, (sleeper.getPosition().x - 3) / 4);
});

test('a hook that throws stops no step, and one may destroy the world', (t) => {
  const world = createSpace(t);
  for (const hook of ['beforeStep', 'afterStep']) {
    assert.throws(() => world.advance(3 * DT, { [hook]: () => assert.fail('mine') }), /mine/);
    assert.equal(world.getLastAdvance().stepCount, 3);
    assertRefused(() => world.advance(DT, { [hook]: () => world.advance(DT) }), 'world-locked', /already advancing/);
    const doomed = new World();
    assert.equal(doomed.advance(3 * DT, { [hook]: () => doomed.destroy() }), 0);
  }
});

testRefusals('advance', 'invalid-argument', ({ world }) => [
  [() => world.advance(NaN), /advance: elapsed/],
  [() => world.advance(-1), /advance: elapsed/],
  [() => world.advance(1, { timeStep: 0 }), /advance: (timeStep|dt)/],
  [() => world.advance(1, { maxStepCount: 0 }), /maxStepCount must be at least 1/],
  [() => world.advance(1, { beforeStep: 3 }), /beforeStep must be a function/],
]);
