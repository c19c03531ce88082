// Rays, casts, overlaps, closest points and the mover.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clipVector, createCompound, createGridMesh, getByteCount, init, makeCubeHull } from 'cairn-physics';
import { solvePlanes } from 'cairn-physics';
import { addGround, addStatic, assertNear, assertSameObjects, BALL, createRandom, createTerrain } from './support.js';
import { createWorld, CUBE, DT, QUARTER_TURN_Z, SECOND } from './support.js';

await init();

const ORIGIN = [0, 0, 0];
const AT_ORIGIN = { position: ORIGIN };
const MOVER = { radius: 0.3, halfHeight: 0.6 };

/** Cubes at x = 2, 4, 6 and so on, made farthest first, on the layers 'even' and 'odd' in turn. */
function createRow(t, count) {
  const world = createWorld(t);
  const cubes = [];
  for (let i = count - 1; i >= 0; i--) {
    cubes[i] = addStatic(world, { ...CUBE, layer: i % 2 === 0 ? 'even' : 'odd' }, [2 * i + 2, 0, 0]);
  }
  return { world, cubes };
}

const shapesOf = (hits) => hits.map(({ shape }) => shape);

for (const count of [3, 400]) {
  test(`lists hold all of ${count} cubes, hits nearest first and overlaps oldest first`, (t) => {
    const { world, cubes } = createRow(t, count);
    const along = [1000, 0, 0];
    const hits = world.castRayAll(ORIGIN, along);
    assertSameObjects(shapesOf(hits), cubes);
    assertNear(hits.at(-1).point, [2 * count - 0.5, 0, 0], 1e-3);
    assertSameObjects(shapesOf(world.castShapeAll(BALL, AT_ORIGIN, along)), cubes);
    assertSameObjects(world.overlapAabb({ lower: ORIGIN, upper: along }), cubes.toReversed());
    assertSameObjects(world.overlapShape({ ...CUBE, scale: [2000, 1, 1] }, AT_ORIGIN), cubes.toReversed());
  });
}

test('every query heeds its layers', (t) => {
  const { world, cubes } = createRow(t, 1);
  const body = cubes[0].getBody();
  const [inside, along] = [{ position: [2, 0, 0] }, [5, 0, 0]];
  const sightings = (options) => [
    world.castRay(ORIGIN, along, options) !== null,
    world.castRayAny(ORIGIN, along, options),
    world.castRayAll(ORIGIN, along, options).length === 1,
    world.castRays(ORIGIN, along, options).hitCount === 1,
    world.castShape(BALL, AT_ORIGIN, along, options) !== null,
    world.castShapeAll(BALL, AT_ORIGIN, along, options).length === 1,
    world.overlapPoint(inside.position, options).length === 1,
    world.overlapAabb({ lower: ORIGIN, upper: along }, options).length === 1,
    world.overlapShape(BALL, inside, options).length === 1,
    world.closestPoint(ORIGIN, 5, options) !== null,
    world.castMover(ORIGIN, MOVER, along, options) < 1,
    world.collideMover([1.25, 0, 0], MOVER, options).length > 0,
    body.castRay(inside, ORIGIN, along, options) !== null,
    body.castShape(inside, BALL, AT_ORIGIN, along, options) !== null,
    body.overlapShape(inside, BALL, inside, options),
    body.castMover(inside, ORIGIN, MOVER, along, options) < 1,
    body.collideMover(inside, [1.25, 0, 0], MOVER, options).length > 0,
  ];
  assert.deepEqual(sightings({ layers: ['even'] }), Array(17).fill(true));
  assert.deepEqual(sightings({ layers: ['default'] }), Array(17).fill(false));
});

test('a batch of rays gives what each ray does, far from the origin and into a reused result', (t) => {
  const world = createWorld(t);
  const FAR = 1e7;
  const heightField = createTerrain(6, 6, (x, z) => Math.sin(x + 2 * z));
  addStatic(world, { type: 'heightField', heightField, userMaterialId: 2n ** 60n }, [FAR, 0, 0]);
  const random = createRandom(2);
  const translations = Array.from({ length: 50 }, () => [0.5, -10, 0]);
  let hits;
  for (let round = 0; round < 2; round++) {
    const origins = translations.map(() => [FAR + random(-2, 7), 5, random(-2, 7)]);
    const reused = hits;
    hits = world.castRays(Float64Array.from(origins.flat()), translations, {}, reused);
    assert.equal(hits, reused ?? hits);
    const expected = origins.map((origin, i) => world.castRay(origin, translations[i]));
    assert.ok(hits.hitCount === expected.filter(Boolean).length && hits.hitCount > 5 && hits.hitCount < 45);
    expected.forEach((hit, i) => {
      assert.equal(hits.shapes[i], hit?.shape ?? null);
      assert.deepEqual(
        [hits.fractions[i], hits.triangleIndices[i], hits.childIndices[i], hits.userMaterialIds[i]],
        hit ? [hit.fraction, hit.triangleIndex, -1, 2n ** 60n] : [Infinity, -1, -1, 0],
      );
      assertNear(hits.points.slice(3 * i, 3 * i + 3), hit?.point ?? ORIGIN, 0);
      assertNear(hits.normals.slice(3 * i, 3 * i + 3), hit?.normal ?? ORIGIN, 0);
    });
  }
  assert.equal(world.castRays([], []).hitCount, 0);
});

/** Each reaches 1 m along its Y axis. */
const REACHING = [
  { ...BALL, scale: [2, 2, 2], friction: 0.1 },
  { type: 'capsule', radius: 0.25, halfHeight: 0.75 },
  { ...CUBE, position: [0, 0.5, 0] },
  { type: 'cylinder', radius: 0.25, halfHeight: 1 },
  { type: 'cone', radius: 0.25, halfHeight: 1 },
  { type: 'hull', hull: makeCubeHull(0.25), scale: [1, 4, 1] },
  { type: 'compound', compound: createCompound([BALL]), scale: [2, 2, 2] },
  { type: 'proxy', points: [ORIGIN, [0, 0.5, 0]], radius: 0.25, position: [0, 0.25, 0] },
];

for (const geometry of REACHING) {
  test(`a ${geometry.type} is cast and overlapped at its pose, and leaves nothing behind`, (t) => {
    const world = createWorld(t);
    const wall = addStatic(world, { ...CUBE, halfExtents: [0.5, 9, 9] }, [-5.5, 0, 0]);
    const before = getByteCount();
    const at = (x) => ({ position: [x, 0, 0], rotation: QUARTER_TURN_Z });
    const hit = world.castShape(geometry, at(0), [-10, 0, 0]);
    assert.equal(hit.shape, wall);
    assertNear([hit.fraction, hit.point.x, hit.normal.x], [0.4, -5, 1], 1e-3);
    assert.equal(world.castShape(geometry, at(0), [-3.9, 0, 0]), null);
    assert.deepEqual(
      [-3.99, -4.01].map((x) => world.overlapShape(geometry, at(x)).length),
      [0, 1],
    );
    assert.ok(getByteCount() <= before);
  });
}

test('a point is held by a ball and not by its corner, and the closest point lies on its surface', (t) => {
  const world = createWorld(t);
  const ball = addStatic(world, BALL, [1, 0, 0]);
  assertSameObjects(world.overlapPoint([1.4, 0, 0]), [ball]);
  assert.deepEqual(world.overlapPoint([1.4, 0.4, 0]), []);
  const { shape, point, normal, distance } = world.closestPoint([4, 4, 0]);
  assert.equal(shape, ball);
  assertNear([point.x, point.y, normal.x, normal.y, distance], [1.3, 0.4, 0.6, 0.8, 4.5], 1e-4);
  assert.equal(world.closestPoint([4, 4, 0], 4.4), null);
});

test('a body is queried at a chosen pose, alone, and stays where it is', (t) => {
  const { cubes } = createRow(t, 2);
  const body = cubes[1].getBody();
  const [there, along] = [{ position: [7, 0, 0] }, [10, 0, 0]];
  assertNear(body.castRay(there, ORIGIN, along).fraction, 0.65);
  assertNear(body.castShape(there, BALL, AT_ORIGIN, along).fraction, 0.6, 1e-3);
  assertNear(body.castMover(there, ORIGIN, MOVER, along), 0.62, 1e-3);
  assertNear(body.collideMover(there, [6.3, 0, 0], MOVER)[0].offset, 0.1, 1e-3);
  assert.deepEqual(
    [there, body.getTransform()].map((pose) => body.overlapShape(there, BALL, pose)),
    [true, false],
  );
  assertNear(body.getPosition(), [4, 0, 0]);
});

test('planes push a translation out by their depth, up to their limits, and clip what leads into them', () => {
  const floor = { normal: [0, 1, 0], offset: 0.5 };
  const wall = { normal: [-1, 0, 0], offset: -1, pushLimit: 0.25, clipVelocity: false };
  assertNear(solvePlanes([3, -1, 2], [floor, wall]).translation, [2.75, 0.5, 2], 0.01);
  assertNear([floor.push, wall.push], [1.5, 0.25], 0.01);
  assertNear(clipVector([3, -1, 2], [floor, wall], []), [3, 0, 2]);
  assertNear(solvePlanes([3, -1, 2], []).translation, [3, -1, 2]);
});

for (const [name, addFloor] of Object.entries({
  box: addGround,
  mesh: (world) => addStatic(world, { type: 'mesh', mesh: createGridMesh(20, 20, 1) }),
})) {
  test(`a mover lands on a ${name} and slides along a wall`, (t) => {
    const world = createWorld(t);
    addFloor(world);
    addStatic(world, { ...CUBE, halfExtents: [0.5, 5, 50] }, [2.5, 0, 0]);
    let position = [0, 1.2, 0];
    let velocity = [2, 0, 1];
    for (let i = 0; i < 2 * SECOND; i++) {
      velocity[1] -= 10 * DT;
      const planes = world.collideMover(position, MOVER);
      const target = velocity.map((speed) => speed * DT);
      const translation = Object.values(solvePlanes(target, planes).translation);
      const fraction = world.castMover(position, MOVER, translation);
      position = position.map((value, axis) => value + fraction * translation[axis]);
      velocity = clipVector(velocity, planes, []);
    }
    assertNear(position, [1.7, 0.9, 2], 0.04);
    assertNear(velocity, [0, 0, 1], 1e-3);
  });
}
