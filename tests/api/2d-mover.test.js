// Movers in a 2D world of pixels.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createPlane, fix } from './2d-support.js';
import { assertNear, DT, SECOND } from './support.js';

const PIXELS = { unitsPerMeter: 100 };
const WALKER = { radius: 30, halfHeight: 60, position: [0, 90] };

const box = (x, y) => ({ type: 'box', halfExtents: [x, y] });

function move(world, feet, velocity) {
  const planes = world.collideMover(feet, WALKER);
  const { translation } = world.solvePlanes([velocity.x * DT, velocity.y * DT], planes);
  const fraction = world.castMover(feet, WALKER, translation);
  feet.x += fraction * translation.x;
  feet.y += fraction * translation.y;
  world.clipVector(velocity, planes, velocity);
}

test('a mover lands, walks over tiles and up a slope of chain, and stops at a wall', (t) => {
  const world = createPlane(t, PIXELS);
  for (let x = -16; x < 400; x += 32) fix(world, box(16, 16), [x, -16]);
  fix(world, { type: 'chain', points: [800, 100, 600, 100, 400, 0] });
  fix(world, box(10, 500), [760, 0]);
  const feet = { x: 0, y: 50 };
  const velocity = { x: 0, y: 0 };
  for (let frame = 1; frame <= 4 * SECOND; frame++) {
    velocity.x = 300;
    velocity.y -= 1000 * DT;
    move(world, feet, velocity);
    if (frame === SECOND) assertNear([feet.y, velocity.x, velocity.y], [0, 300, 0], 0.01);
  }
  assertNear([feet.x, feet.y, velocity.x, velocity.y], [720, 100, 0, 0], 0.01);
});

test("planes are flat and in the world's units, however deep the mover is", (t) => {
  const world = createPlane(t, PIXELS);
  const block = fix(world, { ...box(500, 400), userMaterialId: 7 });
  const [plane, ...others] = world.collideMover([0, -80], WALKER);
  assert.ok(plane.body === block && plane.shape === block.getShapes()[0] && others.length === 0);
  assert.deepEqual([plane.normal.y, plane.userMaterialId, plane.linkIndex, plane.clipVelocity], [1, 7, -1, true]);
  assertNear([plane.offset, plane.point.y], [480, 400], 1e-3);

  plane.pushLimit = 25;
  assertNear(world.solvePlanes([7, -3], [plane]).translation, [7, 22], 1e-3);
  assertNear(plane.push, 25, 1e-4);
  assertNear(world.clipVector([7, -3], [plane]), [7, 0], 1e-5);
  assertNear(world.clipVector([7, -3], [{ ...plane, clipVelocity: false }]), [7, -3], 1e-5);
  assert.deepEqual(world.collideMover([0, -80], WALKER, { maskBits: 2 }), []);
  assertNear(world.collideMover([0, 420], { radius: 30, halfHeight: 0 })[0].offset, 10, 1e-3);
});

test('a mover meets one body as if it were elsewhere', (t) => {
  const world = createPlane(t, PIXELS);
  const door = fix(world, box(200, 10), [5000, 0]);
  const upright = { position: [240, 0], angle: Math.PI / 2 };
  assertNear(400 * door.castMover(upright, [0, 0], WALKER, [400, 0]), 200.25, 0.25); // it may sink by 5 mm
  const [{ normal, offset }] = door.collideMover(upright, [204, 0], WALKER);
  assertNear([normal.x, normal.y, offset], [-1, 0, 4], 1e-3);
});

test("bad movers and planes are refused in the world's units", (t) => {
  const world = createPlane(t, PIXELS);
  const up = [0, 1];
  for (const [call, message] of [
    [() => world.collideMover(up, box(1, 1)), /^collideMover: type must be 'capsule' for a mover/],
    [() => world.castMover(up, { ...WALKER, radius: -3 }, up), /^castMover: radius must be .* got -3$/],
    [() => world.solvePlanes(up, [{ normal: [0, 2], offset: 0 }]), /^solvePlanes: planes\[0\].normal must be of unit/],
    [() => world.solvePlanes(up, [{ normal: [0, 1, 0], offset: 0 }]), /^solvePlanes: planes\[0\]: normal must be 2/],
    [() => world.clipVector(up, [{ normal: up, offset: 0, pushLimit: -3 }]), /^clipVector: pushLimit .* got -3$/],
  ]) {
    assert.throws(call, { code: 'invalid-argument', message });
  }
});
