// Past each limit of docs/limits.md the refusal is clear, and the input is neither read nor copied.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCompound, createGridMesh, createHeightField, createHull, createMesh, decompose } from 'cairn-physics';
import { getByteCount, init, joinRecordings, loadDecomposition, Player, stripSave, World } from 'cairn-physics';
import { World as World2D } from 'cairn-physics/2d';
import { splitMesh } from 'cairn-physics/geometry';
import { assertRefused, BALL, CUBE, DT, testRefusals } from '../api/support.js';

await init();

const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 0, 1];
const POSE = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

/** A list that takes no memory, and fails the test if more than its first item is read. */
function listOf(length, first = 0) {
  return new Proxy([first], {
    get(target, key) {
      assert.ok(typeof key !== 'string' || !/^[1-9]/.test(key), 'the list was walked');
      return key === 'length' ? length : target[key];
    },
  });
}

const pointsOf = (count) => listOf(3 * count);
const meshOf = (triangleCount) => ({ vertices: TRIANGLE, indices: listOf(3 * triangleCount) });

/** Bytes that claim a length. */
const fileOf = (length) => Object.defineProperty(new Uint8Array(1), 'length', { value: length });

testRefusals('too many points, triangles, samples, children or materials', 'limit-exceeded', ({ world, ground }) => [
  [() => createHull(pointsOf(2 ** 22 + 1)), 'createHull: points must have at most 4194304 points, got 4194305'],
  [() => createHull(listOf(2 ** 22 + 1, [0, 0, 0])), /at most 4194304 points/],
  [() => createMesh(meshOf(2 ** 24 + 1)), /^createMesh: indices must have at most 16777216 triangles/],
  [() => createMesh({ vertices: pointsOf(3 * 2 ** 24 + 3) }), /vertices must have at most 50331648 points/],
  [() => createGridMesh(4096, 2049, 1), /cellsZ must be at most 2048/],
  [() => splitMesh(meshOf(2 ** 24 + 1), { normal: [0, 1, 0], offset: 0 }), /at most 16777216 triangles/],
  [() => decompose(meshOf(2 ** 19 + 1)), /at most 524288 triangles/],
  [() => world.createConcaveBody(meshOf(2 ** 19 + 1)), /at most 524288 triangles/],
  [() => createHeightField({ heights: listOf(2 ** 28), countX: 2 ** 14, countZ: 2 ** 14 }), /134217728 samples/],
  [() => createHeightField({ heights: [0], countX: 65537, countZ: 2 }), /countX must be at most 65536/],
  [() => createCompound(listOf(65537, BALL)), /at most 65536 children/],
  [() => ground.addShape({ ...CUBE, materials: listOf(256, {}) }), /at most 255 materials/],
  [() => world.overlapShape({ type: 'proxy', points: pointsOf(129) }, POSE), /at most 128 points/],
]);

testRefusals('too large a soft body or 2D chain', 'limit-exceeded', ({ world }) => {
  const flat = new World2D().createBody();
  return [
    [() => world.createCloth({ countX: 1000, countZ: 1001 }), /countZ must be at most 1000/],
    [() => world.createCloth(meshOf(2e6 + 1)), /at most 2000000 triangles/],
    [() => world.createSoftBody({ vertices: pointsOf(1e6 + 2) }), /at most 1000000 points/],
    [() => world.createRope({ points: pointsOf(1e6 + 1) }), /at most 1000000 points/],
    [() => world.createRope({ start: [0, 0, 0], end: [1, 0, 0], count: 2 ** 30 }), /at most 1000000 points/],
    [() => flat.addShape({ type: 'chain', points: listOf(2 ** 23 + 2) }), /at most 4194304 points/],
  ];
});

testRefusals('too large a file', 'limit-exceeded', ({ world }) => {
  const bytes = fileOf(2 ** 31);
  const readers = [
    () => world.load(bytes),
    () => World.load(bytes),
    () => stripSave(bytes),
    () => new Player(bytes),
    () => joinRecordings([{ bytes }]),
    () => loadDecomposition(bytes),
  ];
  return readers.map((read) => [read, /a file must have at most 2147483647 bytes, got 2147483648$/]);
});

testRefusals('a number just past its range', 'invalid-argument', ({ world, cube }) => [
  [() => world.createBody({ position: [0, -1e9 - 1, 0] }), /position\.y must be from -1e\+09 to 1e\+09/],
  [() => cube.setLinearVelocity([1e6 + 1, 0, 0]), /to 1e\+06/],
  [() => cube.setMass(1.01e18), /to 1e\+18/],
  [() => cube.addShape({ type: 'sphere', radius: 1e6 + 1 }), /1e\+06/],
  [() => cube.addShape({ type: 'sphere', radius: 0.99e-4 }), /0\.0001/],
  [() => world.step(10.01), /to 10,/],
  [() => world.step(DT, 257), /to 256,/],
  [() => cube.fracture({ pieces: 1025 }), /to 1024,/],
  [() => world.createCharacter({ height: 1001 }), /to 1000,/],
  [() => world.createVehicle({ wheels: [{ axle: 64 }] }), /to 63,/],
  [() => world.createSnapshotRing(65537), /to 65536,/],
]);

test('one world too many is refused, and all of these refusals together held little memory', () => {
  assert.ok(getByteCount() < 2 ** 20, `the engine holds ${getByteCount()} bytes`);
  const worlds = [];
  assertRefused(() => Array.from({ length: 4097 }, () => worlds.push(new World())), 'limit-exceeded', /4096 worlds/);
  worlds.pop().destroy();
  worlds.push(new World());
  for (const world of worlds) world.destroy();
});
