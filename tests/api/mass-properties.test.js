// Mass properties with no world, and the entry point that holds them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import * as main from 'cairn-physics';
import { addMass, massProperties, principalAxes, subtractMass, transformMass } from 'cairn-physics/geometry';
import { createBoxMesh, createCompound, createGridMesh, Hull, init, quatFromAxisAngle } from 'cairn-physics/geometry';
import { ROOT } from '../support/paths.js';
import { assertNear } from './support.js';

await init();

const flat = ({ mass, center, inertia }) => [mass, center.x, center.y, center.z, ...inertia];
const BRICK = { type: 'box', halfExtents: [0.5, 1, 1.5] };
const BRICK_MASS = [12, 0, 0, 0, 13, 0, 0, 0, 10, 0, 0, 0, 5]; // at 2 kg/m^3: m (b^2 + c^2) / 12
const POSE = { position: [1, -2, 0.5], rotation: quatFromAxisAngle([1, 2, 3], 0.7) };

test('the two entry points share one engine, and the main one holds none of the other', () => {
  assert.equal(Hull, main.Hull);
  assert.equal(init, main.init);
  const world = new main.World();
  const body = world.createBody({ type: 'dynamic' });
  body.addShape({ ...BRICK, ...POSE, density: 3 });
  assertNear(flat(massProperties({ ...BRICK, ...POSE, density: 3 })), flat(body.getMassData()), 1e-5);
  world.destroy();
  for (const file of ['node', 'web', 'files', 'shared']) {
    assert.doesNotMatch(readFileSync(join(ROOT, `dist/wrapper/${file}.js`), 'utf8'), /massProperties|geometry-shared/);
  }
});

test('a brick weighs the same as a box, a hull, a mirrored mesh and a compound of halves', () => {
  const half = { type: 'mesh', mesh: createBoxMesh([0, 0, 0], [0.5, 0.5, 1.5]), position: [0, 0.5, 0] };
  const forms = [
    BRICK,
    { type: 'hull', hull: main.makeBoxHull(0.5, 1, 1.5) },
    { type: 'mesh', mesh: createBoxMesh([0, 0, 0], [1, 1, 1]), scale: [-0.5, 1, 1.5] },
    { type: 'compound', compound: createCompound([half, { ...BRICK, scale: [1, 0.5, 1], position: [0, -0.5, 0] }]) },
  ];
  for (const form of forms) {
    assertNear(flat(massProperties(form, 2)), BRICK_MASS, 1e-5);
    assertNear(
      flat(massProperties({ ...form, ...POSE }, 2)),
      flat(transformMass(massProperties(BRICK, 2), POSE)),
      1e-4,
    );
  }
  assertNear(massProperties(BRICK).mass, 6000, 1e-3);
});

test('halves add up to the whole, and the whole less one is the other', () => {
  const [left, right] = [-0.25, 0.25].map((x) =>
    massProperties({ ...BRICK, scale: [0.5, 1, 1], position: [x, 0, 0] }, 2),
  );
  assertNear(flat(addMass(left, right)), BRICK_MASS, 1e-5);
  assertNear(flat(subtractMass(massProperties(BRICK, 2), left)), flat(right), 1e-5);
  assert.equal(subtractMass(left, left).mass, 0);
});

test('a turned brick has the moments of an upright one, and nothing has an inverse of zero', () => {
  const turned = principalAxes(massProperties({ ...BRICK, ...POSE }, 2));
  assertNear(
    Object.values(turned.moments).sort((a, b) => a - b),
    [5, 10, 13],
    1e-4,
  );
  const upright = principalAxes(massProperties(BRICK, 2));
  assertNear([upright.inverseMass, ...Object.values(upright.inverseMoments)], [1 / 12, 1 / 13, 1 / 10, 1 / 5], 1e-6);
  assertNear(upright.inverseInertia, [1 / 13, 0, 0, 0, 1 / 10, 0, 0, 0, 1 / 5], 1e-6);
  assert.deepEqual(upright.rotation, { x: 0, y: 0, z: 0, w: 1 });
  assert.equal(principalAxes(massProperties(BRICK, 0)).inverseMass, 0);
});

test('what has no mass is refused by name', () => {
  const brick = massProperties(BRICK, 2);
  const refusals = [
    [() => massProperties({ type: 'plane' }, 1), /^massProperties: geometry must be a sphere/],
    [() => massProperties({ type: 'mesh', mesh: createGridMesh(2, 2, 1, 1) }, 1), /must be closed.*\(-1, 0, -1\)/],
    [() => massProperties(BRICK, -1), /density must be from 0/],
    [() => addMass(brick, { ...brick, mass: NaN }), /^addMass: b\.mass must be/],
    [() => subtractMass(brick, massProperties(BRICK, 3)), /part\.mass must be at most/],
    [() => subtractMass(brick, massProperties({ ...BRICK, position: [9, 0, 0] }, 1)), /part must lie within whole/],
    [() => transformMass(brick, { rotation: [0, 0, 0, 0] }), /rotation must be finite and not zero/],
  ];
  for (const [call, message] of refusals) assert.throws(call, { code: 'invalid-argument', message });
});
