// Meshes, height fields and the generators of geometry.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createBoxMesh, createCone, createCylinder, createGridMesh, createMesh, createRock } from 'cairn-physics';
import { createWaveMesh, HOLE_MATERIAL, init } from 'cairn-physics';
import { addBody, addStatic, assertNear, BALL, castDown, createTerrain, createWorld, CUBE } from './support.js';
import { QUARTER_TURN_Z, SECOND, step } from './support.js';

await init();

const CORNERS = [
  [-1, 0, -1],
  [-1, 0, 1],
  [1, 0, -1],
  [1, 0, 1],
];
const SQUARE = [0, 1, 2, 2, 1, 3];

test('a mesh is the same from flat arrays, typed arrays and lists of vectors', () => {
  const meshes = [
    { vertices: CORNERS.flat(), indices: SQUARE },
    { vertices: Float32Array.from(CORNERS.flat()), indices: Uint16Array.from(SQUARE) },
    { vertices: CORNERS.map(([x, y, z]) => ({ x, y, z })), indices: Uint32Array.from(SQUARE) },
  ].map(createMesh);
  assert.equal(new Set(meshes.map((mesh) => mesh.getHash())).size, 1);
  assert.deepEqual(meshes[0].getVertices(), Float32Array.from(CORNERS.flat()));
  assert.deepEqual(meshes[0].getIndices(), Uint32Array.from(SQUARE));
});

test('unindexed triangles are welded within the tolerance, unless told not to be', () => {
  const vertices = SQUARE.map((corner, i) => [CORNERS[corner][0], i < 3 ? 0 : 0.005, CORNERS[corner][2]]);
  const countWith = (options) => createMesh({ vertices, ...options }).getVertexCount();
  assert.deepEqual(
    [{}, { weldTolerance: 0.01 }, { weldTolerance: 0.01, weldVertices: false }].map(countWith),
    [6, 4, 6],
  );
});

test('a triangle with no area is dropped and counted, and the others keep their numbers and materials', (t) => {
  const mesh = createMesh({ vertices: CORNERS, indices: [0, 0, 1, ...SQUARE], materialIndices: [0, 1, 0] });
  assert.deepEqual([mesh.droppedTriangleCount, mesh.getTriangleCount()], [1, 2]);
  assert.deepEqual(mesh.getMaterialIndices(), Uint8Array.of(1, 0));
  assertNear(
    mesh.getTriangle(2).flatMap(Object.values),
    [2, 1, 3].flatMap((corner) => CORNERS[corner]),
  );

  const world = createWorld(t);
  addStatic(world, { type: 'mesh', mesh, materials: [{ userMaterialId: 7 }, { userMaterialId: 8 }] });
  const hits = [-0.5, 0.5].map((at) => castDown(world, at, at));
  assert.deepEqual(
    hits.flatMap(({ triangleIndex, userMaterialId }) => [triangleIndex, userMaterialId]),
    [1, 8, 2, 7],
  );
});

test('only a double-sided mesh stops what comes from behind', (t) => {
  for (const doubleSided of [false, true]) {
    const world = createWorld(t, { gravity: [0, 10, 0] });
    const mesh = createMesh({ vertices: CORNERS, indices: SQUARE, doubleSided });
    addStatic(world, { type: 'mesh', mesh });
    const ball = addBody(world, { position: [0, -1, 0] }, BALL);
    step(world, SECOND);
    assert.deepEqual([mesh.isDoubleSided(), ball.getPosition().y < 0], [doubleSided, doubleSided]);
  }
});

test('a mesh is scaled, mirrored, turned and moved, and its geometry makes the same shape again', (t) => {
  const world = createWorld(t);
  const mesh = createBoxMesh([1, 0, 0], [1, 1, 1]);
  const placed = addStatic(world, {
    type: 'mesh',
    mesh,
    scale: [-2, 3, 1],
    rotation: QUARTER_TURN_Z,
    position: [0, 1, 0],
  });
  mesh.dispose();
  for (const shape of [placed, addStatic(world, placed.getGeometry())]) {
    assertNear(shape.getAabb().lower, [-3, -3, -1], 1e-4);
    assertNear(shape.getAabb().upper, [3, 1, 1], 1e-4);
  }
  const cube = addBody(world, { position: [0, 2, 0] });
  step(world, SECOND);
  assertNear(cube.getPosition(), [0, 1.5, 0], 0.01);
});

test('a height field has its samples where its scale says, and gives them back', (t) => {
  const world = createWorld(t);
  const heightField = createTerrain(4, 3, (x, z) => x + 2 * z, { scale: [2, 0.5, 3] });
  const shape = addStatic(world, { type: 'heightField', heightField, position: [10, 0, 0] });
  assertNear(castDown(world, 15, 4.5).point.y, 0.5 * (2.5 + 2 * 1.5), 1e-3);

  const kept = shape.getGeometry().heightField;
  assert.deepEqual([kept.getCountX(), kept.getCountZ(), kept.getHash()], [4, 3, heightField.getHash()]);
  assertNear(kept.getScale(), [2, 0.5, 3]);
  assertNear(kept.getHeights(), [0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7], 1e-3);
  assertNear(kept.getTriangle(0).flatMap(Object.values), [0, 0, 0, 0, 1, 3, 2, 0.5, 0], 1e-3);
});

test('a ball falls through a hole in a height field, and rests beside it', (t) => {
  const world = createWorld(t);
  const heightField = createTerrain(3, 2, () => 0, { scale: [2, 1, 2], materialIndices: [HOLE_MATERIAL, 0] });
  assert.deepEqual(heightField.getMaterialIndices(), Uint8Array.of(HOLE_MATERIAL, 0));
  addStatic(world, { type: 'heightField', heightField });
  const [fallen, held] = [1, 3].map((x) => addBody(world, { position: [x, 1, 1] }, BALL));
  step(world, SECOND);
  assert.ok(fallen.getPosition().y < -3);
  assertNear(held.getPosition().y, 0.5, 0.01);
});

test('a height field that is disposed of lives on in its shape alone', (t) => {
  const world = createWorld(t);
  const heightField = createTerrain(2, 2, () => 3);
  addStatic(world, { type: 'heightField', heightField });
  heightField.dispose();
  assert.throws(() => heightField.getHeights(), { code: 'stale-handle' });
  assertNear(castDown(world, 0.25, 0.25).point.y, 3, 1e-3);
});

test('tiles with one range round a shared edge to the same heights', () => {
  const edges = [1, 900].map(
    (far) => createTerrain(2, 2, (_, z) => (z === 0 ? 0.1234 : far), { minHeight: 0, maxHeight: 1000 }).getHeights()[0],
  );
  assert.equal(edges[0], edges[1]);
  assertNear(edges[0], 0.1234, 1000 / 65000);
});

test('each cell of a grid mesh has its own material, which can change under a sliding cube', (t) => {
  const world = createWorld(t);
  const mesh = createGridMesh(2, 1, 40, 2);
  const floor = addStatic(world, { type: 'mesh', mesh, materials: [{ friction: 0 }, 'rubber'] });
  assert.equal(floor.getMaterialCount(), 2);
  assert.equal(floor.getMeshMaterial(1).friction, world.getMaterial('rubber').friction);
  const cube = addBody(world, { position: [-30, 0.5, 5], linearVelocity: [5, 0, 0] }, { ...CUBE, friction: 0.2 });
  step(world, SECOND);
  assertNear(cube.getLinearVelocity().x, 5, 0.01);
  floor.setMeshMaterial(0, { friction: 0.2 });
  step(world, SECOND);
  assertNear(cube.getLinearVelocity().x, 3, 0.05);
});

test('a wave mesh follows its formula', () => {
  const vertices = createWaveMesh(8, 6, 0.5, 2, 0.2, 0.3).getVertices();
  assert.equal(vertices.length, 3 * 9 * 7);
  for (let i = 0; i < vertices.length; i += 3) {
    const [x, y, z] = vertices.subarray(i, i + 3);
    assertNear(y, 2 * Math.sin(2 * Math.PI * 0.2 * x) * Math.sin(2 * Math.PI * 0.3 * z));
  }
});

test('a prism and a pyramid have the volumes of their sides, and a rock fits its radius', () => {
  const hexagon = 6 * Math.sqrt(3); // of radius 2
  assertNear(createCylinder(2, 1.5, 6).getVolume(), 3 * hexagon, 1e-3);
  assertNear(createCone(2, 1.5, 6).getVolume(), hexagon, 1e-3);

  const rocks = [0, 0, 2 ** 32 - 1].map((variant) => createRock(2, variant));
  assert.equal(new Set(rocks.map((rock) => rock.getHash())).size, 2);
  for (let i = 0; i < rocks[0].getVertexCount(); i++) assert.ok(Math.hypot(...rocks[0].getVertex(i, [])) <= 2.0001);
});
