// What a step halts because it cannot go on.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, setLogCallback, World } from 'cairn-physics';
import { World as World2D } from 'cairn-physics/2d';
import { addBody, addGround, assertNear, createSpace, createWorld, DT, record, SECOND, step } from './support.js';

await init();

const EDGE = 1e9; // m

function listenToLog(t) {
  const lines = [];
  setLogCallback((line) => lines.push(line));
  t.after(() => setLogCallback(null));
  return lines;
}

test('a body that overflows is halted and reported, and what it is joined to and touches is unharmed', (t) => {
  const lines = listenToLog(t);
  const world = createWorld(t);
  addGround(world);
  const [lower, upper] = [0.5, 1.5].map((y) => addBody(world, { position: [0, y, 0] }));
  upper.setBreakable({ threshold: 1000 });
  step(world, 10);

  // It spins as fast as is allowed about a centre of mass as far away as is allowed.
  const flail = addBody(world, { position: [3, 0.5, 0], allowFastRotation: true });
  flail.setMassData({ mass: 1e18, center: [1e6, 1e6, 1e6], inertia: [1e18, 0, 0, 0, 1e18, 0, 0, 0, 1e18] });
  const joint = world.createJoint({ type: 'weld', bodyA: lower, bodyB: flail, anchor: [1, 0.5, 0] });
  flail.setAngularVelocity([1e6, -1e6, 1e6]);
  const [onWorld, onBody] = [record(world, 'runaway'), record(flail, 'runaway')];
  world.step(DT);

  const event = { body: flail, softBody: null, cause: 'overflow' };
  assert.deepEqual([onWorld, onBody, world.getRunawayEvents()], [[event], [event], [event]]);
  assert.equal(onWorld[0].body, flail);
  assert.match(lines.join(), new RegExp(`body ${flail.id} was halted`));
  assertNear(flail.getPosition(), [3, 0.5, 0]);
  assertNear(flail.getAngularVelocity(), [0, 0, 0], 0);
  assert.ok(joint.isValid());

  flail.destroy();
  step(world, SECOND);
  assertNear(lower.getPosition(), [0, 0.5, 0], 0.01);
  assertNear(upper.getPosition(), [0, 1.5, 0], 0.01);
  assert.equal(onWorld.length, 1);
});

test('a body stops short of the limit of coordinates, where a save can still hold it', (t) => {
  listenToLog(t);
  const world = createSpace(t);
  const body = addBody(world, { position: [EDGE - 7, 0, 0], linearVelocity: [300, 0, 0] });
  const events = record(body, 'runaway');
  step(world, 5);
  assert.deepEqual(events, [{ body, softBody: null, cause: 'outOfRange' }]);
  assertNear(body.getPosition(), [EDGE - 2, 0, 0], 1e-3);
  const copy = World.load(world.save());
  assert.equal(copy.hash(), world.hash());
  copy.destroy();
});

test('a listener can destroy a character, a vehicle and cloth that fall out of the world', (t) => {
  listenToLog(t);
  const world = createWorld(t);
  const fallers = [
    world.createCharacter({ position: [0, 1 - EDGE, 0] }),
    world.createVehicle({ preset: 'car', position: [20, 1 - EDGE, 0] }),
    world.createCloth({ countX: 3, countZ: 3, origin: [40, 1 - EDGE, 0] }),
  ];
  world.on('runaway', ({ body, softBody }) => (body ?? softBody).destroy());
  step(world, SECOND / 3);
  assert.ok(fallers.every((each) => each.isValid()));
  step(world, SECOND);
  assert.ok(fallers.every((each) => !each.isValid()));
});

test('a 2D world reports its own bodies, at the limit in its own units', (t) => {
  listenToLog(t);
  const world = new World2D({ unitsPerMeter: 50, gravity: [0, 0] });
  t.after(() => world.destroy());
  const body = world.createBody({ type: 'dynamic', position: [50 * EDGE - 10, 0], linearVelocity: [6000, 0] });
  const events = record(body, 'runaway');
  world.step(DT);
  assert.deepEqual([events.length, events[0].cause], [1, 'outOfRange']);
  assert.equal(world.getRunawayEvents()[0].body, body);
  assertNear(body.getPosition().x, 50 * EDGE - 10, 1e-3);
});
