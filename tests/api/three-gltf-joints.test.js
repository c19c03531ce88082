// The glTF physics extensions: joints.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics/three';
import { assertNear, GRAVITY, QUARTER_TURN_Z, SECOND, step } from './support.js';
import { addGLTF } from './three-support.js';

await init();

const MASS = 2;
const PINNED = { linearAxes: [0, 1, 2], min: 0, max: 0 };
const UNTURNED = { angularAxes: [0, 1, 2], min: 0, max: 0 };
const SLIDING_ON_Y = [{ linearAxes: [0, 2], min: 0, max: 0 }, UNTURNED];
const HINGED_ON_Z = [PINNED, { angularAxes: [0], min: 0, max: 0 }, { angularAxes: [1], min: 0, max: 0 }];

/** A cube at the origin, joined to the world there, after some seconds of a steady torque and of gravity. */
async function run(t, joint, { gravity = [0, -GRAVITY, 0], torque = [0, 0, 0], frame = {}, seconds = 3 } = {}) {
  const nodes = [
    { name: 'pivot', ...frame, joint: { connectedNode: 2, joint: 0 } },
    {
      name: 'cube',
      children: [2],
      motion: { mass: MASS, inertiaDiagonal: [1, 1, 1] },
      collider: { geometry: { shape: 0 } },
    },
    frame,
  ];
  const file = await addGLTF(
    t,
    { nodes, shapes: [{ type: 'box' }], physicsJoints: [joint] },
    { gravity, enableSleep: false },
  );
  const cube = file.body('cube');
  for (let i = 0; i < seconds * SECOND; i++) {
    cube.applyTorque(torque);
    step(file.world, 1);
  }
  const { x, y, z, w } = cube.getRotation();
  const turn = [x, y, z].map((part) => (part * 2 * Math.acos(Math.min(w, 1))) / (Math.hypot(x, y, z) || 1));
  return { ...file, cube, position: cube.getPosition(), turn };
}

test("one linear axis bounds a signed offset along the node's own axis, and the others are free", async (t) => {
  const limits = [{ linearAxes: [1], min: -1, max: 2 }];
  assertNear((await run(t, { limits })).position, [0, -1, 0], 0.01);
  assertNear((await run(t, { limits }, { frame: { scale: [1, -1, 1] } })).position, [0, -2, 0], 0.01);
  assertNear(
    (await run(t, { limits }, { frame: { rotation: QUARTER_TURN_Z }, gravity: [-10, 0, 0] })).position,
    [-2, 0, 0],
    0.01,
  );
  assertNear((await run(t, { limits }, { gravity: [2, 0, 0], seconds: 1 })).position, [1, 0, 0], 0.01);
  assertNear((await run(t, { limits: [...limits, { linearAxes: [1], min: -0.5 }] })).position, [0, -0.5, 0], 0.01);
});

test('two linear axes bound the distance from a line, and three from a point', async (t) => {
  const line = await run(t, { limits: [{ linearAxes: [0, 1], max: 1 }] }, { gravity: [6, -8, 2] });
  assertNear(line.position, [0.6, -0.8, 9], 0.03);
  const point = await run(t, { limits: [{ linearAxes: [0, 1, 2], min: 0, max: 3 }] }, { gravity: [4, -8, 8] });
  assertNear(point.position, [1, -2, 2], 0.03);
});

test('one angular axis bounds a signed angle, and two make a cone about the third', async (t) => {
  const hinge = { limits: [...HINGED_ON_Z, { angularAxes: [2], min: -0.2, max: 0.7 }] };
  assertNear((await run(t, hinge, { torque: [1, 1, 1] })).turn, [0, 0, 0.7], 0.01);
  assertNear((await run(t, hinge, { torque: [0, 0, -1] })).turn, [0, 0, -0.2], 0.01);
  assertNear((await run(t, hinge, { torque: [0, 0, 1], frame: { scale: [-1, 1, 1] } })).turn, [0, 0, 0.2], 0.01);
  const cone = { limits: [PINNED, { angularAxes: [0, 2], max: 0.5 }] };
  assertNear((await run(t, cone, { torque: [0.6, 0, 0.8] })).turn, [0.3, 0, 0.4], 0.01);
  assertNear((await run(t, cone, { torque: [0, 2, 0], seconds: 1 })).turn, [0, 1, 0], 0.02);
});

test('a soft limit gives by the weight over its stiffness', async (t) => {
  const { position } = await run(t, { limits: [{ linearAxes: [1], min: -1, stiffness: 100, damping: 20 }] });
  assertNear(position.y, -1 - (MASS * GRAVITY) / 100, 0.01);
});

test('a drive is a spring and a damper, for each kilogram in acceleration mode, up to its force', async (t) => {
  const drive = (more) => ({
    limits: SLIDING_ON_Y,
    drives: [{ type: 'linear', mode: 'force', axis: 1, positionTarget: 1, stiffness: 100, damping: 20, ...more }],
  });
  assertNear((await run(t, drive())).position.y, 1 - (MASS * GRAVITY) / 100, 0.01);
  assertNear((await run(t, drive({ mode: 'acceleration' }))).position.y, 1 - GRAVITY / 100, 0.01);
  assertNear(
    (await run(t, drive({ maxForce: 10 }), { seconds: 1 })).cube.getLinearVelocity().y,
    10 / MASS - GRAVITY,
    0.05,
  );
  assertNear(
    (await run(t, drive({ stiffness: 0, damping: 0 }), { seconds: 1 })).cube.getLinearVelocity().y,
    -GRAVITY,
    0.05,
  );
  const motor = {
    limits: HINGED_ON_Z,
    drives: [{ type: 'angular', mode: 'force', axis: 2, velocityTarget: 3, damping: 10 }],
  };
  assertNear((await run(t, motor, { torque: [0, 0, -5] })).cube.getAngularVelocity(), [0, 0, 2.5], 0.01);
});

test('joined bodies collide only with enableCollision', async (t) => {
  for (const enableCollision of [undefined, true]) {
    const collider = { geometry: { shape: 0 } };
    const nodes = [
      { collider, children: [1] },
      { joint: { connectedNode: 2, joint: 0, enableCollision } },
      { name: 'cube', translation: [0, 1, 0], motion: {}, collider },
    ];
    const { world, body } = await addGLTF(t, {
      nodes,
      shapes: [{ type: 'box' }],
      physicsJoints: [{ limits: SLIDING_ON_Y }],
    });
    step(world, SECOND);
    assert.equal(body('cube').getPosition().y > 0.9, enableCollision === true);
  }
});

test('what a joint cannot hold is noted, and the rest still acts', async (t) => {
  const drive = { type: 'linear', mode: 'force', axis: 0, damping: 1 };
  const limits = [
    { angularAxes: [0, 1, 2], max: 0.5 },
    { linearAxes: [1], min: -0.1, stiffness: 1 },
    { linearAxes: [1], min: -1 },
    { linearAxes: [0, 2], max: 1 },
    { linearAxes: [0, 1, 2], max: 5 },
  ];
  const { notes, position, turn } = await run(t, { limits, drives: [drive, drive] }, { torque: [1, 0, 0] });
  assert.match(
    notes.join('\n'),
    /^pivot: .*three angular.*\npivot: .*linearY.*soft.*\npivot: .*second limit.*\npivot: .*second drive.*$/,
  );
  assertNear([position.y, turn[0]], [-1, 0.5], 0.01);
});

test('limits of a whole turn, as exporters write for a free axis, are accepted', async (t) => {
  const limits = [PINNED, ...[0, 1, 2].map((axis) => ({ angularAxes: [axis], min: -2 * Math.PI, max: 2 * Math.PI }))];
  assertNear((await run(t, { limits }, { torque: [2, 0, 0], seconds: 1 })).turn, [1, 0, 0], 0.02);
});

test('the largest float, which stands for infinity, makes a hard limit or a stiff drive', async (t) => {
  const stiffness = 3.4028235e38;
  const stop = await run(t, { limits: [...SLIDING_ON_Y, { linearAxes: [1], min: -1, stiffness }] });
  assertNear(stop.position, [0, -1, 0], 0.01);
  assert.deepEqual(stop.notes, []);

  const drive = { type: 'linear', axis: 1, positionTarget: 0.5, stiffness, damping: stiffness / 10 };
  const driven = await run(t, { limits: SLIDING_ON_Y, drives: [drive] });
  assertNear(driven.position, [0, 0.5, 0], 0.01);
  assert.match(driven.notes.join(), /^pivot: .* is lowered to 1e\+18$/);
});
