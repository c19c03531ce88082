// Long lives on two workers. CAIRN_SOAK_STEPS in the environment sets the length of the first.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createGridMesh, createRock, getByteCount, init, World } from '../../wasm/src/node.js';
import { createRandom, DT } from '../api/support.js';
import { heapSize, useUpSlack } from './heap.js';

const STEP_COUNT = Number(process.env.CAIRN_SOAK_STEPS ?? 2000);
const CYCLE = 400; // frames in which the crowd swells and dwindles, and every system's object comes and goes
const [FEWEST_PROPS, MOST_PROPS] = [10, 160];
const [ROLLBACK_INTERVAL, ROLLBACK_DEPTH] = [12, 3];
const BOX = { type: 'box', halfExtents: [0.4, 0.3, 0.5] };
const JOINT_TYPES = ['distance', 'prismatic', 'revolute', 'spherical', 'weld'];

assert.deepEqual(await init({ workers: 2 }), { workers: 2 });

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

async function liveJavaScriptBytes() {
  await setImmediate();
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

function addProp(world, position, shape = BOX) {
  const body = world.createBody({ type: 'dynamic', position, userData: 'prop', name: 'a prop' });
  body.addShape(shape);
  return body;
}

function churnProps(world, frame) {
  const random = createRandom(Math.imul(frame, 2654435761));
  const somewhere = () => [random(-12, 12), random(0.5, 2.5), random(-12, 12)];
  const props = world.getBodies().filter(({ userData }) => userData === 'prop');
  const wanted = frame % CYCLE < CYCLE / 4 ? MOST_PROPS : FEWEST_PROPS;
  for (let i = 0; i < 3 && props.length + 1 >= wanted; i++) props.splice(random(0, props.length), 1)[0].destroy();
  for (let i = 0; i < 4 && props.length < wanted; i++) props.push(addProp(world, somewhere()));
  if (frame % 5 !== 0) return;

  const [bodyA, hull] = [props.at(-1), createRock(0.4, frame)];
  const { x, y, z } = bodyA.getPosition();
  const bodyB = addProp(world, [x + 1, y, z], { type: 'hull', hull });
  hull.dispose();
  world.createJoint({ type: JOINT_TYPES[(frame / 5) % JOINT_TYPES.length], bodyA, bodyB, anchor: [x, y, z] });
  if (frame % 25 === 0) for (const piece of bodyB.fracture({ pieces: 3, lifetime: 0.3 })) piece.userData = 'debris';
}

/** What happens depends only on the frame and the world, so a frame can be played again. */
function playFrame(world, frame) {
  churnProps(world, frame);
  if (frame % CYCLE === 0) {
    world.createCharacter({ position: [-10, 0.1, 0] }).move([3, 0, 0]);
    world.createVehicle({ preset: 'car', position: [0, 1, -10] }).setInput({ throttle: 1 });
    world.createRagdoll({ position: [5, 0, 5] });
    world.createCloth({ countX: 4, countZ: 4, spacing: 0.3, origin: [-5, 1.5, 5] });
  } else if (frame % CYCLE === CYCLE / 4) {
    const cast = [world.getCharacters(), world.getVehicles(), world.getRagdolls(), world.getSoftBodies()];
    for (const [member] of cast) member.destroy();
  }
  world.step(DT);
}

function createArena(options) {
  const world = new World(options);
  const mesh = createGridMesh(4, 4, 20);
  world.createBody().addShape({ type: 'mesh', mesh });
  mesh.dispose();
  world.createBody().addShape({ type: 'sphere', radius: 4, isSensor: true });
  for (const name of ['contactBegin', 'contactEnd', 'sensorBegin']) world.on(name, () => {});
  return world;
}

test('creating, destroying and rolling back keeps both heaps flat', async (t) => {
  const world = createArena();
  const ring = world.createSnapshotRing(ROLLBACK_DEPTH + 1);
  const measure = async () => ({ engine: getByteCount(), heap: heapSize(), javaScript: await liveJavaScriptBytes() });
  let [early, sharedCount, helpedCount] = [null, 0, 0];
  for (let frame = 0, steps = 0; steps < STEP_COUNT; frame++, steps++) {
    if (frame % ROLLBACK_INTERVAL === ROLLBACK_DEPTH) {
      const hash = world.hash();
      ring.restore(frame - ROLLBACK_DEPTH);
      for (let again = frame - ROLLBACK_DEPTH; again < frame; again++, steps++) playFrame(world, again);
      assert.equal(world.hash(), hash, `frame ${frame}`);
    }
    ring.snapshot(frame);
    playFrame(world, frame);
    const { taskCount, helpedBatchCount } = world.getCounters();
    sharedCount += taskCount > 0;
    helpedCount += helpedBatchCount > 0;
    if (steps >= STEP_COUNT / 2) early ??= await measure();
  }
  const late = await measure();
  t.diagnostic(`${STEP_COUNT} steps, ${sharedCount} shared and ${helpedCount} helped`);
  t.diagnostic(`bytes halfway ${JSON.stringify(early)}, and at the end ${JSON.stringify(late)}`);
  for (const name of Object.keys(early)) assert.ok(late[name] <= 1.1 * early[name], name);
  assert.ok(sharedCount > STEP_COUNT / 10);
  world.validate();
  ring.dispose();
  world.destroy();
});

test('1,000 worlds made and destroyed leave nothing behind', async () => {
  const before = { engine: getByteCount(), heap: heapSize() };
  const references = Array.from({ length: 1000 }, (_, i) => {
    const world = createArena({ frictionCallback: (a, b) => a * b, name: `world ${i}` });
    world.startRecording();
    playFrame(world, i % 10 === 0 ? 0 : 1 + (i % 50));
    world.snapshot().dispose();
    world.destroy();
    return new WeakRef(world);
  });
  assert.deepEqual({ engine: getByteCount(), heap: heapSize() }, before);
  await liveJavaScriptBytes();
  assert.equal(references.filter((reference) => reference.deref()).length, 0);
});

test('the shapes and joints of a body that the engine destroys are let go', async (t) => {
  const world = new World();
  t.after(() => world.destroy());
  function shatter() {
    const [bodyA, bodyB] = [world.createBody(), addProp(world, [0, 5, 0])];
    const parts = [world.createJoint({ type: 'weld', bodyA, bodyB }), ...bodyB.getShapes()];
    const pieces = bodyB.fracture({ pieces: 3, lifetime: DT });
    return [...parts, ...pieces.flatMap((piece) => piece.getShapes())].map((part) => new WeakRef(part));
  }
  const references = shatter();
  for (let i = 0; i < 5; i++) world.step(DT);
  await liveJavaScriptBytes();
  assert.deepEqual([references.length, references.filter((reference) => reference.deref()).length], [5, 0]);
});

test('the heap grows within threaded steps, time after time, and changes no result', (t) => {
  function firstSteps(workers, prepare) {
    const world = new World({ workers });
    world.createBody().addShape({ type: 'plane' });
    for (let i = 0; i < 900; i++)
      addProp(world, [i % 15, 0.3 + 0.6 * Math.floor(i / 225), 1.1 * (Math.floor(i / 15) % 15)]);
    prepare();
    const size = heapSize();
    for (let i = 0; i < 2; i++) world.step(DT);
    const outcome = { hash: world.hash(), hasGrown: heapSize() > size, isShared: world.getCounters().taskCount > 0 };
    world.destroy();
    return outcome;
  }
  const { hash } = firstSteps(1, () => {});
  const outcomes = Array.from({ length: 16 }, () => firstSteps(2, useUpSlack));
  t.diagnostic(`the heap grew to ${heapSize() / 2 ** 20} MiB`);
  assert.deepEqual(outcomes, Array(16).fill({ hash, hasGrown: true, isShared: true }));
});
