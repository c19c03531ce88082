// Sliding, rolling, bouncing and spinning, against the textbook.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, quatFromAxisAngle, rotateVector } from 'cairn-physics';
import { addBody, addGround, assertNear, BALL, createSpace, createWorld, CUBE } from './support.js';
import { GRAVITY, SECOND, step } from './support.js';

await init();

const FRICTION = 0.6;
const radians = (degrees) => (degrees * Math.PI) / 180;
const lengthOf = ({ x, y, z }) => Math.hypot(x, y, z);

/** A body at rest on a slope, kept awake. */
function placeOnSlope(t, degrees, shape) {
  const world = createWorld(t, { enableSleep: false });
  const rotation = quatFromAxisAngle([0, 0, 1], radians(degrees));
  const slope = { type: 'box', halfExtents: [100, 0.5, 10] };
  addBody(world, { type: 'static', position: rotateVector(rotation, [0, -0.5, 0]), rotation }, slope);
  return { world, body: addBody(world, { position: rotateVector(rotation, [0, 0.5, 0]), rotation }, shape) };
}

/** The relative error of the acceleration down a slope, over 2 s once the contact has settled. */
function accelerationError(t, degrees, shape, expected) {
  const { world, body } = placeOnSlope(t, degrees, shape);
  step(world, SECOND);
  const before = lengthOf(body.getLinearVelocity());
  step(world, 2 * SECOND);
  const error = (lengthOf(body.getLinearVelocity()) - before) / 2 / expected - 1;
  t.diagnostic(`error ${(100 * error).toFixed(3)}%`);
  return error;
}

test('a cube on a 20 degree slope creeps at most 0.5 mm in 10 s', (t) => {
  const { world, body } = placeOnSlope(t, 20, CUBE);
  const start = body.getPosition();
  step(world, 10 * SECOND);
  const { x, y, z } = body.getPosition();
  const creep = 1000 * Math.hypot(x - start.x, y - start.y, z - start.z);
  t.diagnostic(`${creep.toFixed(3)} mm`);
  assert.ok(creep <= 0.5);
});

test('a cube slides down 40 degrees at g (sin - mu cos), within 0.1%', (t) => {
  const expected = GRAVITY * (Math.sin(radians(40)) - FRICTION * Math.cos(radians(40)));
  assertNear(accelerationError(t, 40, CUBE, expected), 0, 0.001);
});

test('a solid sphere rolls down 20 degrees at 5/7 of g sin, within 0.3%', (t) => {
  assertNear(accelerationError(t, 20, BALL, (5 / 7) * GRAVITY * Math.sin(radians(20))), 0, 0.003);
});

/** Drops a sphere 5 m, and gives the height that it reaches after so many bounces. */
function heightAfterBounces(t, restitution, bounceCount) {
  const world = createWorld(t);
  addGround(world);
  const ball = addBody(world, { position: [0, 5.5, 0] }, { ...BALL, restitution });
  const peaks = [];
  for (let i = 0; i < 60 * SECOND && peaks.length < bounceCount; i++) {
    const wasRising = ball.getLinearVelocity().y > 0;
    const before = ball.getPosition().y;
    step(world, 1);
    if (wasRising && ball.getLinearVelocity().y <= 0) peaks.push(Math.max(before, ball.getPosition().y) - 0.5);
  }
  t.diagnostic(`${peaks[bounceCount - 1]?.toFixed(3)} m`);
  return peaks[bounceCount - 1];
}

test('a sphere of restitution 0.8 bounces to e squared of its height, within 2%', (t) => {
  assertNear(heightAfterBounces(t, 0.8, 1) / (0.8 ** 2 * 5), 1, 0.02);
});

test('a sphere of restitution 1 keeps its height for 20 bounces', (t) => {
  const height = heightAfterBounces(t, 1, 20);
  assert.ok(height >= 4.8 && height <= 5.05);
});

test('a box spun about its middle axis flips four times in 20 s, and keeps its energy within 0.2%', (t) => {
  const world = createSpace(t);
  const box = addBody(world, { angularVelocity: [0.05, 5, 0.05] }, { type: 'box', halfExtents: [0.5, 1, 1.5] });
  const inertia = box.getLocalRotationalInertia();
  function energy() {
    const { x, y, z } = box.getLocalVector(box.getAngularVelocity());
    return 0.5 * (inertia[0] * x * x + inertia[4] * y * y + inertia[8] * z * z);
  }

  const firstEnergy = energy();
  let flipCount = 0;
  for (let i = 0; i < 20 * SECOND; i++) {
    step(world, 1);
    const isUpsideDown = box.getWorldVector([0, 1, 0]).y < 0;
    if (isUpsideDown !== (flipCount % 2 === 1)) flipCount++;
  }
  const drift = energy() / firstEnergy - 1;
  t.diagnostic(`${flipCount} flips, energy drift ${(100 * drift).toFixed(4)}%`);
  assert.equal(flipCount, 4);
  assertNear(drift, 0, 0.002);
});

test('a box of density 0 that is given a mass has the inertia to match, and can topple', (t) => {
  const world = createWorld(t);
  addGround(world);
  const slab = { type: 'box', halfExtents: [0.2, 5, 1.5], density: 0 };
  const domino = addBody(world, { position: [0, 5, 0], mass: 0.5 }, slab);
  assertNear(domino.getMass(), 0.5);
  assertNear(domino.getLocalRotationalInertia(), [4.5417, 0, 0, 0, 0.3817, 0, 0, 0, 4.1733], 1e-4);

  domino.applyLinearImpulse([0.3, 0, 0], [0, 9.5, 0]);
  step(world, 8 * SECOND);
  assertNear(domino.getPosition().y, 0.2, 0.02);
});
