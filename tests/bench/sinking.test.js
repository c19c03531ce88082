// The judge of the benchmark's moving scenes, on overlaps that geometry gives.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SCENES } from '../../bench/scenes.js';
import { addBody, box, createRandom, emptyContent } from '../../bench/scenes/content.js';
import { meanSink } from '../../bench/scenes/sinking.js';
import { meshHeight, terrainMesh } from '../../bench/scenes/terrain.js';
import { IDENTITY, toRotation } from '../../bench/scenes/vectors.js';

const CUBE = box(0.5, 0.5, 0.5);

function startingPoses({ bodies }) {
  return Float32Array.from(bodies.flatMap(({ position, rotation }) => [...position, ...rotation]));
}

function sinkOf(bodies, groundHeight) {
  const content = emptyContent(0);
  for (const { shape = CUBE, ...body } of bodies) addBody(content, shape, { dynamic: true, ...body });
  return meanSink(content, startingPoses(content), groundHeight);
}

function assertNear(actual, expected) {
  assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} is not ${expected}`);
}

test('sinking is the mean over dynamic bodies of the deepest overlap of each', () => {
  const floor = { shape: box(9, 1, 9), position: [0, -1, 0], dynamic: false };
  const cubes = [{ position: [0, 0.49, 0] }, { position: [0, 1.46, 0] }, { position: [3, 2, 0] }];
  assertNear(sinkOf([floor, ...cubes]), (0.03 + 0.03 + 0) / 3);
});

test('crossed edges overlap though no vertex is inside, and only when they meet', () => {
  const crossed = (height) => [
    { position: [0, 0, 0], rotation: toRotation([Math.PI / 4, 0, 0]) },
    { position: [0, height, 0], rotation: toRotation([0, 0, Math.PI / 4]) },
  ];
  assertNear(sinkOf(crossed(Math.SQRT2 - 0.02)), 0.02);
  assert.equal(sinkOf(crossed(Math.SQRT2 + 0.02)), 0);
});

test("a compound's hulls sink into the ground, and not into each other", () => {
  const points = Float32Array.of(0, -1, 0, 1, 0, 0, 0, 0, 1, -1, 0, -1);
  const children = [0, 0.1].map((y) => ({ shape: { type: 'hull', points }, position: [0, y, 0], rotation: IDENTITY }));
  const groundHeight = () => 2;
  assertNear(sinkOf([{ shape: { type: 'compound', children }, position: [0, 2.75, 0] }], groundHeight), 0.25);
});

test("the ground's height is that of the mesh's triangles", () => {
  const { points, indices } = terrainMesh(6, 0.25);
  const random = createRandom(1);
  for (let first = 0; first < indices.length; first += 3) {
    const [u, v] = [random(0, 0.5), random(0, 0.5)];
    const [x, y, z] = [0, 1, 2].map((axis) =>
      [u, v, 1 - u - v].reduce((sum, weight, corner) => sum + weight * points[3 * indices[first + corner] + axis], 0),
    );
    assertNear(meshHeight(x, z, 0.25), y);
  }
});

for (const name of ['drum', 'pusher', 'compounds']) {
  test(`${name} starts with no body lost or overlapping`, () => {
    const scene = SCENES[name].full();
    const { lost, meanSink } = scene.judge(startingPoses(scene));
    assert.deepEqual({ lost, meanSink }, { lost: 0, meanSink: 0 });
  });
}
