// Cases that engines get wrong: tunnelling, seams, rolling and rays along edges.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createGridMesh, createMesh, init, makeCubeHull, quatFromAxisAngle } from 'cairn-physics';
import { addBody, addGround, addStatic, assertNear, BALL, castDown, createRandom, createSpace } from './support.js';
import { createTerrain, createWorld, CUBE, DT, SECOND, step, stepUntilAsleep } from './support.js';

await init();

const SMALL_CUBE = { type: 'box', halfExtents: [0.05, 0.05, 0.05] };
const SMALL_BALL = { type: 'sphere', radius: 0.05 };
const LYING_ALONG_Z = [Math.SQRT1_2, 0, 0, Math.SQRT1_2];

function square(options) {
  const vertices = [-50, 0, -50, -50, 0, 50, 50, 0, -50, 50, 0, 50];
  return { type: 'mesh', mesh: createMesh({ vertices, indices: [0, 1, 2, 2, 1, 3], ...options }) };
}

for (const [name, target, x] of [
  ['a 5 cm wall', { ...CUBE, halfExtents: [50, 0.025, 50] }, 0],
  ['a mesh', square(), 0],
  ['a mesh 10,000 km away', square(), 1e7],
  ['the back of a double-sided mesh', { ...square({ doubleSided: true }), rotation: [1, 0, 0, 0] }, 0],
]) {
  test(`none of 200 small bodies at 50 to 400 m/s passes ${name}`, (t) => {
    const world = createSpace(t);
    addStatic(world, target, [x, 0, 0]);
    const random = createRandom(3);
    const bodies = Array.from({ length: 200 }, (_, i) => {
      const position = [x + (i % 20) - 10, random(3, 5), Math.floor(i / 20) - 5];
      const rotation = quatFromAxisAngle([random(), random(), 1], random(0, 3));
      return addBody(
        world,
        { position, rotation, linearVelocity: [0, -random(50, 400), 0] },
        i % 2 ? SMALL_CUBE : SMALL_BALL,
      );
    });
    step(world, 15);
    assert.equal(bodies.filter((body) => body.getPosition().y < 0).length, 0);
  });
}

function addCubes(world, firstX, lastX) {
  for (let x = firstX; x <= lastX; x++) {
    for (let z = -2; z <= 8; z++) addStatic(world, CUBE, [x, -0.5, z]);
  }
}

const addGrid = (world, x) => addStatic(world, { type: 'mesh', mesh: createGridMesh(20, 20, 1) }, [x, 0, 0]);
const addSlab = (world, x) => addStatic(world, { ...CUBE, halfExtents: [10, 0.5, 10] }, [x, -0.5, 0]);
const addTile = (world, x) =>
  addStatic(world, { type: 'heightField', heightField: createTerrain(21, 21) }, [x - 10, 0, -10]);

/** By floor: how to lay it, and the most vertical speed that sliding over it may give. */
const FLOORS = {
  'a flat mesh': [(world) => addGrid(world, 5), 0.01],
  'separate cubes': [(world) => addCubes(world, -2, 13), 0.05],
  'a mesh and then a box': [(world) => [addGrid(world, -5), addSlab(world, 15)], 0.05],
  'a box and then a mesh': [(world) => [addSlab(world, -5), addGrid(world, 15)], 0.05],
  'two tiles of terrain': [(world) => [addTile(world, -5), addTile(world, 15)], 0.05],
};

for (const [name, [addFloor, limit]] of Object.entries(FLOORS)) {
  for (const shape of [CUBE, BALL, { type: 'capsule', radius: 0.5, halfHeight: 0.5, rotation: LYING_ALONG_Z }]) {
    test(`a frictionless ${shape.type} slides over ${name} without tripping`, (t) => {
      for (const heading of [0, Math.PI / 6]) {
        const world = createWorld(t);
        addFloor(world);
        const slider = addBody(world, { position: [0, 0.5, 0] }, { ...shape, friction: 0 });
        step(world, 20);
        slider.setLinearVelocity([10 * Math.cos(heading), 0, 10 * Math.sin(heading)]);
        for (let i = 0; i < SECOND; i++) {
          world.step(DT);
          assertNear(slider.getLinearVelocity().y, 0, limit);
        }
        assertNear(Math.hypot(...slider.getLinearVelocity([])), 10, 0.1);
      }
    });
  }
}

test('a real step of 10 cm stops a sliding cube', (t) => {
  const world = createWorld(t);
  addCubes(world, -2, 2);
  addStatic(world, CUBE, [3, -0.4, 0]);
  const cube = addBody(world, { position: [0, 0.5, 0], linearVelocity: [2, 0, 0] }, { ...CUBE, friction: 0 });
  step(world, 3 * SECOND);
  assert.ok(cube.getPosition().x < 2.1);
});

test('a cylinder rolls for 10 s without slowing or bumping', (t) => {
  const world = createWorld(t);
  addGround(world);
  const rolling = { position: [0, 0.5, 0], linearVelocity: [2, 0, 0], angularVelocity: [0, 0, -4] };
  const wheel = addBody(world, rolling, { type: 'cylinder', radius: 0.5, halfHeight: 0.5, rotation: LYING_ALONG_Z });
  step(world, 10);
  for (let i = 0; i < 10 * SECOND; i++) {
    world.step(DT);
    assertNear(wheel.getLinearVelocity().y, 0, 0.01);
  }
  assertNear(wheel.getLinearVelocity().x, 2, 0.02);
});

test('two bullets that meet head-on at 100 m/s each collide', (t) => {
  const world = createSpace(t);
  const fire = (side) => ({ position: [4.3 * side, 0, 0], linearVelocity: [-100 * side, 0, 0], isBullet: true });
  const [left, right] = [-1, 1].map((side) => addBody(world, fire(side), { ...BALL, radius: 0.1 }));
  step(world, 10);
  assert.ok(left.getPosition().x < right.getPosition().x);
});

test('a thin tilted slab sleeps on top of a floor of two triangles', (t) => {
  const world = createWorld(t);
  addStatic(world, square());
  const tilted = { position: [0, 1.5, 0], rotation: quatFromAxisAngle([0, 0, 1], Math.PI / 6) };
  const slab = addBody(world, tilted, { ...CUBE, halfExtents: [1, 0.015, 1] });
  assert.ok(stepUntilAsleep(world) < Infinity);
  assertNear(slab.getPosition().y, 0.015, 0.005);
});

test('small cubes that hit a thin disc at 20 m/s all stay on top, from its centre to its rim', (t) => {
  const world = createWorld(t);
  addStatic(world, { type: 'cylinder', radius: 10, halfHeight: 0.05 });
  const cubes = Array.from({ length: 34 }, (_, i) => {
    const position = [0.3 * i * Math.cos(i), 2, 0.3 * i * Math.sin(i)];
    return addBody(world, { position, linearVelocity: [0, -20, 0] }, SMALL_CUBE);
  });
  step(world, SECOND);
  for (const cube of cubes) assertNear(cube.getPosition().y, 0.1, 0.01);
});

test('spheres rest on the outermost cells of a 9 x 5 height field', (t) => {
  const world = createWorld(t);
  addStatic(world, { type: 'heightField', heightField: createTerrain(9, 5) });
  const corners = [0.5, 7.5].flatMap((x) => [0.5, 3.5].map((z) => [x, 0.25, z]));
  const balls = corners.map(([x, , z]) => addBody(world, { position: [x, 2, z] }, { ...BALL, radius: 0.25 }));
  assert.ok(stepUntilAsleep(world) < Infinity);
  balls.forEach((ball, i) => assertNear(ball.getPosition(), corners[i], 0.01));
});

test("no vertical ray on a height field's grid lines misses", (t) => {
  const world = createWorld(t);
  addStatic(world, { type: 'heightField', heightField: createTerrain(11, 11, (x, z) => Math.sin(x) * Math.cos(z)) });
  for (let line = 0; line <= 10; line++) {
    for (let along = 0; along <= 10; along += 0.125) {
      assert.ok(castDown(world, line, along) && castDown(world, along, line), `at ${line}, ${along}`);
    }
  }
});

test('a ray misses every kind of solid that it starts inside, and one of zero length hits nothing', (t) => {
  const world = createWorld(t);
  const round = ['capsule', 'cylinder', 'cone'].map((type) => ({ type, radius: 1, halfHeight: 1 }));
  for (const shape of [BALL, CUBE, ...round, { type: 'hull', hull: makeCubeHull(1) }, { type: 'plane', offset: 1 }]) {
    addStatic(world, shape);
  }
  assert.deepEqual(world.castRayAll([0, 0, 0], [0, 5, 0]), []);
  assert.deepEqual(world.castRayAll([0, 1, 0], [0, 0, 0]), []);
  assert.equal(world.castRayAll([0, 5, 0], [0, -5, 0]).length, 7);
});
