// What each of a shape's options and methods does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCompound, init, makeCubeHull } from 'cairn-physics';
import { addBody, addGround, addRestingCube, assertNear, BALL, createSpace, createWorld, CUBE } from './support.js';
import { createRandom, GRAVITY, QUARTER_TURN_Z, SECOND, step, stepUntilAsleep } from './support.js';

await init();

const ALL_BITS = 2n ** 64n - 1n;

/** By option: its default, another value, its setter and its getter. */
const PROPERTIES = {
  density: [1000, 250, 'setDensity', 'getDensity'],
  friction: [Math.fround(0.6), 0.25, 'setFriction', 'getFriction'],
  restitution: [0, 0.5, 'setRestitution', 'getRestitution'],
  enableContactEvents: [false, true, 'enableContactEvents', 'areContactEventsEnabled'],
  enableHitEvents: [false, true, 'enableHitEvents', 'areHitEventsEnabled'],
  enablePersistEvents: [false, true, 'enablePersistEvents', 'arePersistEventsEnabled'],
  enableSensorEvents: [false, true, 'enableSensorEvents', 'areSensorEventsEnabled'],
  enablePreSolveEvents: [false, true, 'enablePreSolveEvents', 'arePreSolveEventsEnabled'],
  enableCustomFiltering: [false, true, 'enableCustomFiltering', 'isCustomFilteringEnabled'],
  name: ['', 'lid', 'setName', 'getName'],
  userId: [0, Number.MAX_SAFE_INTEGER, 'setUserId', 'getUserId'],
  userData: [undefined, ['any', 'value'], 'setUserData', 'getUserData'],
};

for (const [option, [initial, value, setter, getter]] of Object.entries(PROPERTIES)) {
  test(`${option} is set by its option and by ${setter}(), and changes nothing else`, (t) => {
    const body = createWorld(t).createBody();
    const changed = body.addShape(BALL);
    assert.equal(changed[getter](), initial);
    changed[setter](value);
    for (const shape of [changed, body.addShape({ ...BALL, [option]: value })]) {
      for (const [other, [otherInitial, , , otherGetter]] of Object.entries(PROPERTIES)) {
        assert.equal(shape[otherGetter](), other === option ? value : otherInitial);
      }
    }
  });
}

/** Each kind, with its half extents and its volume once scaled and turned a quarter about Z. */
const PLACED = [
  [{ ...BALL, scale: [2, -2, 2] }, [1, 1, 1], (4 / 3) * Math.PI],
  [{ type: 'capsule', radius: 0.5, halfHeight: 1, scale: [2, 2, 2] }, [3, 1, 1], (4 + 4 / 3) * Math.PI],
  [{ ...CUBE, scale: [2, 4, -6] }, [2, 1, 3], 48],
  [{ type: 'hull', hull: makeCubeHull(0.5), scale: [2, 4, -6] }, [2, 1, 3], 48],
  [{ type: 'cylinder', radius: 0.5, halfHeight: 1, scale: [2, 3, -2] }, [3, 1, 1], 6 * Math.PI],
  [{ type: 'compound', compound: createCompound([CUBE]), scale: [2, 4, -6] }, [2, 1, 3], 48],
];

for (const [geometry, half, volume] of PLACED) {
  test(`a ${geometry.type} is scaled, then turned, then moved, and its geometry makes the same shape again`, (t) => {
    const body = createSpace(t).createBody({ type: 'dynamic', position: [100, 0, 0] });
    const placed = body.addShape({ ...geometry, position: [1, 2, 3], rotation: QUARTER_TURN_Z, density: 1 });
    const copy = body.addShape({ ...placed.getGeometry(), density: 1 });
    for (const shape of [placed, copy]) {
      assert.equal(shape.getType(), geometry.type);
      assert.equal(shape.getBody(), body);
      assertNear(shape.getAabb().lower, [101 - half[0], 2 - half[1], 3 - half[2]], 1e-4);
      assertNear(shape.getAabb().upper, [101 + half[0], 2 + half[1], 3 + half[2]], 1e-4);
      assertNear(shape.computeMassData().mass, volume, 1e-3);
      assertNear(shape.computeMassData().center, [1, 2, 3], 1e-4);
    }
    assert.deepEqual(
      body.getShapes().map(({ id }) => id),
      [placed.id, copy.id],
    );
  });
}

test("a cone's mass lies a quarter of the way up from its base, and a mirror turns it over", (t) => {
  const body = createSpace(t).createBody({ type: 'dynamic' });
  for (const up of [1, -1]) {
    const cone = body.addShape({ type: 'cone', radius: 0.5, halfHeight: 1, scale: [2, 3 * up, 2], density: 1 });
    assertNear(cone.computeMassData().mass, 2 * Math.PI, 1e-4);
    assertNear(cone.computeMassData().center, [0, -1.5 * up, 0], 1e-4);
  }
});

test('a plane faces +Y and holds a cube up far away, and is placed as other geometry is', (t) => {
  const world = createWorld(t);
  const plane = world.createBody().addShape({ type: 'plane' });
  const cube = addBody(world, { position: [5000, 1, 0] });
  assert.ok(stepUntilAsleep(world) < Infinity);
  assertNear(cube.getPosition().y, 0.5, 0.01);

  // The plane through (5, 0, 0) and (0, 5, 0) goes to that through (1, 20, 0) and (-14, 0, 0).
  const placement = { scale: [4, 3, 1], rotation: QUARTER_TURN_Z, position: [1, 0, 0] };
  plane.setGeometry({ type: 'plane', normal: [1, 1, 0], offset: 5 * Math.SQRT1_2, ...placement });
  assertNear(plane.getGeometry().normal, [-0.8, 0.6, 0]);
  assertNear(plane.getGeometry().offset, 11.2);
});

test('new geometry wakes a sleeping body, changes its mass and keeps its material', (t) => {
  const { world, cube } = addRestingCube(t);
  const [shape] = cube.getShapes();
  shape.setFriction(0.25);
  stepUntilAsleep(world);
  shape.setGeometry({ type: 'hull', hull: makeCubeHull(0.5), scale: [1, 0.5, 1] });
  assert.deepEqual([shape.getType(), shape.getFriction()], ['hull', 0.25]);
  assertNear(cube.getMass(), 500, 1e-2);
  step(world, SECOND);
  assertNear(cube.getPosition().y, 0.25, 0.01);
});

test("a body's mass follows its shapes, unless told to wait", (t) => {
  const body = addBody(createSpace(t), {});
  const second = body.addShape({ ...CUBE, updateBodyMass: false });
  assertNear(body.getMass(), 1000, 1e-3);
  second.setDensity(500);
  assertNear(body.getMass(), 1500, 1e-3);
  second.setDensity(250, false);
  assertNear(body.getMass(), 1500, 1e-3);
  body.addShape({ ...CUBE, updateBodyMass: false }).destroy(false);
  assertNear(body.getMass(), 1500, 1e-3);
  second.destroy();
  assertNear(body.getMass(), 1000, 1e-3);
  assert.equal(second.isValid(), false);
});

test('a material is set whole, and its friction slows a sliding cube by the geometric mean', (t) => {
  const world = createWorld(t);
  addGround(world, { friction: 1 });
  const cube = addBody(world, { position: [0, 0.5, 0], linearVelocity: [10, 0, 0] }, { ...CUBE, restitution: 0.5 });
  const [shape] = cube.getShapes();
  shape.setSurfaceMaterial({ friction: 0.0625, userMaterialId: 2n ** 63n, customColor: 0x123456 });
  const { friction, restitution, userMaterialId, customColor } = shape.getSurfaceMaterial();
  assert.deepEqual([friction, restitution, userMaterialId, customColor], [0.0625, 0, 2n ** 63n, 0x123456]);
  step(world, SECOND);
  assertNear(cube.getLinearVelocity().x, 10 - 0.25 * GRAVITY, 0.02);
});

test('filter bits are 64 wide, given as numbers or BigInts', (t) => {
  const shape = createWorld(t)
    .createBody()
    .addShape({ ...BALL, filter: { categoryBits: 2 ** 40, groupIndex: -3 } });
  assert.deepEqual(shape.getFilter(), { categoryBits: 1n << 40n, maskBits: ALL_BITS, groupIndex: -3 });
  shape.setFilter({ categoryBits: 1n << 63n, maskBits: ~2 });
  assert.deepEqual(shape.getFilter(), { categoryBits: 1n << 63n, maskBits: ALL_BITS - 2n, groupIndex: 0 });
  shape.setFilter({ maskBits: ~(1n << 50n) });
  assert.equal(shape.getFilter().maskBits, ALL_BITS - (1n << 50n));
});

test('a cube whose mask loses the ground falls through it', (t) => {
  const { world, ground, cube } = addRestingCube(t);
  ground.getShapes()[0].setFilter({ categoryBits: 1n << 60n });
  step(world, SECOND);
  assertNear(cube.getPosition().y, 0.5, 0.01);
  cube.getShapes()[0].setFilter({ maskBits: ~(1n << 60n) });
  step(world, SECOND);
  assert.ok(cube.getPosition().y < -4);
});

test('a shape with no placement is the same as one placed where it already is', (t) => {
  const body = createWorld(t).createBody();
  const random = createRandom(1);
  const inPlace = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
  for (let i = 0; i < 100; i++) {
    const [radius, halfHeight] = [random(0.01, 5), random(0.01, 5)];
    const kinds = [
      { type: 'sphere', radius },
      { type: 'box', halfExtents: [radius, halfHeight, random(0.01, 5)] },
      { type: 'capsule', radius, halfHeight: i === 0 ? 0 : halfHeight },
      { type: 'cylinder', radius, halfHeight },
      { type: 'cone', radius, halfHeight },
    ];
    for (const kind of kinds) {
      assert.deepEqual(body.addShape(kind).getGeometry(), body.addShape({ ...kind, ...inPlace }).getGeometry());
    }
  }
});
