// A trace proves only as much as its scenes do. These tests watch the scenes, and check that they do what they claim.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { GOLDEN_SCENES } from './run-scenes.js';
import { readTrace } from './trace.js';
import { assertAtLeast, findBodies, isTouching, length, watch } from './watch.js';

await init({ workers: 2 });

const SOLVER_COLORS = 64;

function countSleepers(name) {
  const slept = new Set();
  const { woken } = findBodies(name, {
    woken(body) {
      if (body.getType() === 'dynamic' && !body.isAwake()) slept.add(body);
      return slept.has(body) && body.isAwake();
    },
  });
  return { slept: slept.size, woken: woken.size };
}

test('there are at least six scenes, each of several hundred steps in which much happens', () => {
  assertAtLeast(GOLDEN_SCENES.length, 6, 'scenes');
  for (const { name } of GOLDEN_SCENES) {
    const columns = readTrace(name).map((line) => line.split(' '));
    assertAtLeast(columns.length, 300, `steps of ${name}`);
    assertAtLeast(new Set(columns.map(([, , hash]) => hash)).size, 200, `distinct states of ${name}`);
    assertAtLeast(new Set(columns.map(([, , , digest]) => digest)).size, 50, `distinct digests of ${name}`);
  }
});

test('scenes use no maths that differs between JavaScript engines', async () => {
  const exact = ['PI', 'abs', 'ceil', 'floor', 'fround', 'imul', 'max', 'min', 'round', 'sign', 'sqrt', 'trunc'];
  const folder = new URL('../../web/scenes/', import.meta.url);
  for (const file of await readdir(folder)) {
    const source = await readFile(new URL(file, folder), 'utf8');
    const code = source.replaceAll(/\/\*[^]*?\*\/|\/\/.*/g, '');
    for (const [, name] of code.matchAll(/Math\.(\w+)/g)) assert.ok(exact.includes(name), `${file} uses Math.${name}`);
    assert.ok(!code.includes('**'), `${file} uses **`);
  }
});

test('tumble has boxes, capsules, hulls and spheres in contact', () => {
  const types = new Set();
  watch('tumble', (world) => {
    const movers = world.getBodies().filter((body) => body.getType() === 'dynamic');
    for (const body of movers.filter(isTouching)) types.add(body.getShapes()[0].getType());
  });
  assert.deepEqual([...types].sort(), ['box', 'capsule', 'hull', 'sphere']);
});

test('rockfall tumbles hulls, and destroys some while they touch others', () => {
  const tumbling = new Set();
  let touching = [];
  let destroyed = 0;
  watch('rockfall', (world) => {
    destroyed += touching.filter((body) => !body.isValid()).length;
    touching = world.getBodies().filter(isTouching);
    for (const body of touching) {
      if (body.getShapes()[0].getType() === 'hull' && length(body.getAngularVelocity()) > 3) tumbling.add(body);
    }
  });
  assertAtLeast(tumbling.size, 100, 'hulls that spun in contact');
  assertAtLeast(destroyed, 30, 'bodies destroyed in contact');
});

test('dominoes all sleep, and wake one another', () => {
  const { slept, woken } = countSleepers('dominoes');
  assert.equal(slept, 120);
  assertAtLeast(woken, 15, 'dominoes woken');
});

test('machinery has kinematic bodies, bodies of several shapes, locks, and bodies switched off and over', () => {
  const movesInContact = (body) => length(body.getAngularVelocity()) > 0.1 && isTouching(body);
  const found = findBodies('machinery', {
    kinematic: (body) => body.getType() === 'kinematic' && movesInContact(body),
    compound: (body) => body.getShapes().length > 1 && body.getType() === 'dynamic' && movesInContact(body),
    locked: (body) => body.getMotionLocks().angularX && movesInContact(body),
    disabled: (body) => !body.isEnabled(),
    madeStatic: (body) => body.getType() === 'static' && body.getShapes().length > 1,
  });
  for (const [kind, bodies] of Object.entries(found)) assertAtLeast(bodies.size, 1, `${kind} bodies`);
  assert.equal(found.kinematic.size, 2);
  assertAtLeast(found.compound.size, 30, 'bodies of several shapes');
});

test('gallery fires bullets where its rays hit, and its balls bounce', () => {
  const wallZ = -7;
  const { bullets, beyondWall, bounced } = findBodies('gallery', {
    bullets: (body) => body.isBullet() && length(body.getLinearVelocity()) > 100,
    beyondWall: (body) => {
      const { x, y, z } = body.getPosition();
      return body.isBullet() && z < wallZ && z > wallZ - 3 && Math.abs(x) < 8 && y > 0 && y < 4;
    },
    bounced: (body, step) => step < 70 && body.getLinearVelocity().y > 3,
  });
  assertAtLeast(bullets.size, 5, 'bullets');
  assert.equal(beyondWall.size, 0);
  assert.equal(bounced.size, 6);
});

test('tray has more contacts on one dynamic body than there are colours', () => {
  let crowdedSteps = 0;
  watch('tray', (world) => {
    const tray = world.getBodies().find((body) => body.getName() === 'Tray');
    const overflows = world.getCounters().overflowContactCount > 0;
    if (tray.getType() === 'dynamic' && tray.getContactData().length > SOLVER_COLORS && overflows) crowdedSteps++;
  });
  assertAtLeast(crowdedSteps, 100, 'steps with contacts that found no colour');
});

test('faraway is beyond the reach of floats, and its tower sleeps until the boulder comes', () => {
  const { near } = findBodies('faraway', { near: (body) => length(body.getPosition()) < 2 ** 24 });
  assert.equal(near.size, 0);
  assertAtLeast(countSleepers('faraway').woken, 42, 'beams woken');
});

test('pile has over 500 bodies, and two workers share loops in most of its steps', () => {
  let sharedSteps = 0;
  const look = (world) => {
    const { awakeBodyCount, taskCount } = world.getCounters();
    if (awakeBodyCount > 500 && taskCount > 0) sharedSteps++;
  };
  watch('pile', look, 2);
  assertAtLeast(sharedSteps, 200, 'steps with shared loops');
});
