// Compounds: their children, their mass, and baking them again at another scale.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createBoxMesh, createCompound, createRock, getByteCount, init, makeCubeHull } from 'cairn-physics';
import { quatFromAxisAngle } from 'cairn-physics';
import { addBody, addGround, addStatic, assertNear, BALL, castDown, createRandom, createWorld } from './support.js';
import { CUBE, QUARTER_TURN_Z, stepUntilAsleep } from './support.js';

await init();

test('a dynamic compound has the mass of its children, and rests on them', (t) => {
  const world = createWorld(t);
  addGround(world);
  const compound = createCompound([-2, 0, 2].map((x) => ({ ...CUBE, position: [x, -1, 0] })));
  const body = addBody(world, { position: [0, 2, 0] }, { type: 'compound', compound, density: 10 });
  assert.deepEqual([compound.getChildCount(), compound.isSolid()], [3, true]);
  assertNear(body.getMass(), 30, 1e-3);
  assert.ok(stepUntilAsleep(world) < Infinity);
  assertNear(body.getPosition(), [0, 1.5, 0], 0.01);
  const children = body.getContactData().map(({ childIndexA, childIndexB }) => Math.max(childIndexA, childIndexB));
  assert.deepEqual(children.sort(), [0, 1, 2]);
});

test("a child with a surface of its own keeps it, and any other takes its shape's", (t) => {
  const world = createWorld(t);
  const compound = createCompound([BALL, { ...BALL, position: [2, 0, 0], userMaterialId: 5 }]);
  addStatic(world, { type: 'compound', compound, userMaterialId: 9 });
  const hits = [0, 2].map((x) => castDown(world, x, 0));
  assert.deepEqual(
    hits.flatMap(({ childIndex, userMaterialId }) => [childIndex, userMaterialId]),
    [0, 9, 1, 5],
  );
  assert.deepEqual([compound.getChild(0).userMaterialId, compound.getChild(1).userMaterialId], [undefined, 5]);
});

/** One child of every kind, in a row along X. */
function createChildren(rotationOf) {
  const round = { radius: 0.4, halfHeight: 0.6 };
  return [
    BALL,
    ...['capsule', 'cylinder', 'cone'].map((type) => ({ type, ...round })),
    { type: 'box', halfExtents: [0.2, 0.4, 0.6] },
    { type: 'hull', hull: createRock(0.5, 3), scale: [1, 2, 1] },
    { type: 'mesh', mesh: createBoxMesh([0.2, 0.1, 0], [0.2, 0.3, 0.4]), scale: [1, -1, 2] },
  ].map((child, i) => ({ ...child, position: [2 * i, 0.3, 0.2], rotation: rotationOf(i) }));
}

/** Checks that rays, scaled likewise, meet the scaled compound where they meet its children as shapes of their own. */
function assertScaledLikeItsChildren(t, children, scale) {
  const [apart, baked] = [createWorld(t), createWorld(t)];
  for (const child of children) addStatic(apart, child);
  addStatic(baked, { type: 'compound', compound: createCompound(children), scale });
  const random = createRandom(1);
  const scaled = (vector) => vector.map((value, axis) => value * scale[axis]);
  for (const [index, { position }] of children.entries()) {
    for (let ray = 0; ray < 10; ray++) {
      const offset = [random(-0.5, 0.5), random(-3, 3), ray % 2 === 0 ? 3 : -3];
      const origin = position.map((value, axis) => value + offset[axis]);
      const translation = offset.map((value) => -2 * value);
      const [expected, hit] = [apart.castRay(origin, translation), baked.castRay(scaled(origin), scaled(translation))];
      assertNear([hit?.childIndex, hit?.fraction], [index, expected.fraction], 1e-4);
    }
  }
}

test('children of every kind, turned any way, are scaled and mirrored with their compound', (t) => {
  const children = createChildren((i) => quatFromAxisAngle([1, i, 2], 1 + i));
  for (const scale of [
    [1, 1, 1],
    [3, 3, 3],
    [-2, 2, 2],
    [1, -1, -1],
    [-1, -1, -1],
  ]) {
    assertScaledLikeItsChildren(t, children, scale);
  }
});

test('a compound is stretched where no child is sheared or loses its round section', (t) => {
  assertScaledLikeItsChildren(t, createChildren(() => QUARTER_TURN_Z).slice(2), [-3, 2, 2]);
});

test('getChild() gives children that make an equal compound', () => {
  const first = createCompound(createChildren(() => [0, 0, 0, 1]).map((child) => ({ ...child, friction: 0.25 })));
  const second = createCompound(Array.from({ length: first.getChildCount() }, (_, index) => first.getChild(index)));
  assert.equal(first.isSolid(), false);
  assert.deepEqual(second.getChild(4), first.getChild(4));
  assertNear(second.getChild(6).position, [12, 0.3, 0.2]);
  assertNear(second.getChild(6).scale, [1, -1, 2]);
});

test('the largest compound shares one hull, keeps its settings when scaled, and leaves nothing behind', (t) => {
  const before = getByteCount();
  const hull = makeCubeHull(0.25);
  const child = (_, i) => ({ type: 'hull', hull, position: [i % 256, 0, Math.floor(i / 256)] });
  const compound = createCompound(Array.from({ length: 65536 }, child));
  const world = createWorld(t);
  const shape = addStatic(world, { type: 'compound', compound, scale: [2, 2, 2], friction: 0.25, name: 'city' });
  assert.ok(getByteCount() - before < 2 * 65536 * 400, `${getByteCount() - before} bytes`);
  assert.deepEqual([shape.getFriction(), shape.getName()], [0.25, 'city']);
  assert.equal(castDown(world, 510, 510).childIndex, 65535);
  for (const resource of [hull, compound]) resource.dispose();
  world.destroy();
  assert.ok(getByteCount() <= before);
});

test('equal compounds have equal hashes, and others do not', () => {
  const hashOf = (radius) => createCompound([{ type: 'sphere', radius }]).getHash();
  assert.equal(hashOf(1), hashOf(1));
  assert.notEqual(hashOf(1), hashOf(2));
});
