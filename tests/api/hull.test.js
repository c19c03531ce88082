// Hulls, checked against their definition: closed, convex, and holding their points.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createHull, init, makeBoxHull, makeCubeHull, makeOffsetBoxHull } from 'cairn-physics';
import { ROOT } from '../support/paths.js';
import { addBody, assertNear, assertRefused, createRandom, createSpace } from './support.js';

await init();

const CLOUDS = join(ROOT, '../shared/data/hulls/point_clouds.bin');

const subtract = (a, b) => a.map((value, axis) => value - b[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const triples = (flat) => Array.from({ length: flat.length / 3 }, (_, i) => Array.from(flat.slice(3 * i, 3 * i + 3)));
const farthest = (points, measure) => points.reduce((best, point) => (measure(point) > measure(best) ? point : best));

function cornersOf(half) {
  return Array.from({ length: 8 }, (_, i) => [1, 2, 4].map((bit) => (i & bit ? half : -half)));
}

function assertClosed(hull) {
  const faces = hull.getFaces();
  const edges = faces.flatMap((face) => face.map((from, i) => [from, face[(i + 1) % face.length]]));
  const names = new Set(edges.map(String));
  assert.equal(names.size, edges.length, 'no edge is used twice in one direction');
  assert.ok(
    edges.every(([from, to]) => names.has(String([to, from]))),
    'every edge has a twin',
  );
  assert.equal(hull.getVertexCount() - edges.length / 2 + faces.length, 2, "Euler's formula holds");
}

/** How far the farthest of `points` lies outside the plane of any face. */
function protrusion(hull, points) {
  const vertices = triples(hull.getVertices());
  let worst = 0;
  for (const face of hull.getFaces()) {
    const [first, ...others] = face.map((index) => vertices[index]);
    let area = [0, 0, 0];
    for (let i = 1; i < others.length; i++) {
      area = subtract(area, cross(subtract(others[i], first), subtract(others[i - 1], first)));
    }
    const offset = dot(area, first);
    const length = Math.hypot(...area);
    for (const point of points) worst = Math.max(worst, (dot(area, point) - offset) / length);
  }
  return worst;
}

/** The size of a cloud, and its thickness across the plane of its three most spread points. */
function extentsOf(points) {
  const first = farthest(points, (point) => Math.hypot(...subtract(point, points[0])));
  const offsets = points.map((point) => subtract(point, first));
  const long = farthest(offsets, (offset) => Math.hypot(...offset));
  const normal = cross(
    long,
    farthest(offsets, (offset) => Math.hypot(...cross(long, offset))),
  );
  const heights = offsets.map((offset) => Math.abs(dot(normal, offset)) / (Math.hypot(...normal) || 1));
  return { size: Math.hypot(...long), thickness: Math.max(...heights) };
}

test('a house-shaped hull has the same 9 vertices and 9 faces from repeated points in any order', () => {
  const corners = [...cornersOf(1).map(([x, y, z]) => [x, y, z > 0 ? 1 : -2]), [0, 0, 2]];
  const random = createRandom(1);
  for (let trial = 0; trial < 20; trial++) {
    const keyed = [...corners, ...corners, ...corners].map((point) => ({ point, key: random() }));
    const hull = createHull(keyed.sort((a, b) => a.key - b.key).map(({ point }) => point));
    assert.equal(hull.getVertexCount(), 9);
    assert.equal(hull.getFaceCount(), 9);
    assertNear(hull.getVolume(), 40 / 3);
    assertNear(hull.getCentroid(), [0, 0, -0.325]);
    assertClosed(hull);
  }
});

test('points that enclose no volume are refused by name, and a 1 cm cube builds', () => {
  const line = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3];
  const square = [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1];
  assertRefused(() => createHull([]), 'invalid-argument', /^createHull: .*4.*0/);
  assertRefused(() => createHull([0, 0, 0, 1, 1, 1]), 'invalid-argument', /^createHull: .*4.*2/);
  assertRefused(() => createHull(line), 'invalid-argument', /^createHull: .*line/);
  assertRefused(() => createHull(square), 'invalid-argument', /^createHull: .*plane/);
  assertNear(createHull(cornersOf(0.005)).getVolume(), 1e-6, 1e-11);
});

test('2,000 points on a thin ellipsoid give a closed convex hull at every budget', () => {
  const random = createRandom(2);
  const points = Array.from({ length: 2000 }, () => {
    const z = random(-1, 1);
    const angle = random(0, 2 * Math.PI);
    const radius = Math.sqrt(1 - z * z);
    return [0.5 * radius * Math.cos(angle), 0.3 * radius * Math.sin(angle), 0.02 * z];
  });
  let lastVolume = 0;
  for (const maxVertices of [16, 44, 64, 128]) {
    const hull = createHull(points, { maxVertices });
    assert.ok(hull.getVertexCount() <= maxVertices);
    assertClosed(hull);
    assert.ok(protrusion(hull, triples(hull.getVertices())) < 1e-4);
    assert.ok(hull.getVolume() > lastVolume && hull.getVolume() < (4 / 3) * Math.PI * 0.5 * 0.3 * 0.02);
    lastVolume = hull.getVolume();
  }
});

test('every real point cloud gives a valid hull or, only where it has no volume, a refusal', (t) => {
  if (!existsSync(CLOUDS)) return t.skip('../shared/data is absent');
  const { buffer } = Uint8Array.from(readFileSync(CLOUDS));
  let refusalCount = 0;
  let worst = 0;
  for (let offset = 0; offset < buffer.byteLength;) {
    const cloud = new Float32Array(buffer, offset + 4, 3 * new Uint32Array(buffer, offset, 1)[0]);
    offset += 4 + cloud.byteLength;
    const points = triples(cloud);
    const { size, thickness } = extentsOf(points);
    let hull;
    try {
      hull = createHull(cloud);
    } catch (error) {
      assert.equal(error.code, 'invalid-argument');
      assert.ok(thickness <= 1e-4 * size, `${error.message}, yet it is ${thickness} m thick and ${size} m long`);
      refusalCount++;
      continue;
    }
    assertClosed(hull);
    assert.ok(hull.getVolume() > 0);
    worst = Math.max(worst, protrusion(hull, points) / size);
    hull.dispose();
  }
  t.diagnostic(`${refusalCount} refused; the farthest point outside a face is ${worst.toExponential(1)} of the size`);
  assert.ok(worst < 1e-3);
});

test('flat arrays, typed arrays and lists of vectors give the same hull', () => {
  const corners = cornersOf(1);
  const forms = [corners.flat(), Float64Array.from(corners.flat()), corners.map(([x, y, z]) => ({ x, y, z }))];
  const hash = createHull(corners).getHash();
  assert.match(hash, /^[0-9a-f]{16}$/);
  for (const points of forms) assert.equal(createHull(points).getHash(), hash);
  assert.notEqual(createHull(cornersOf(2)).getHash(), hash);
});

test('box hulls have the size and the place asked for, and can be read piece by piece', () => {
  assertNear(makeCubeHull(2).getVolume(), 64);
  assertNear(makeOffsetBoxHull(1, 1, 1, [3, 4, 5]).getCentroid(), [3, 4, 5]);
  const hull = makeBoxHull(1, 2, 3);
  assertNear(Object.values(hull.getVertex(5)).map(Math.abs), [1, 2, 3]);
  assertNear(hull.getVertex(5), hull.getVertices().slice(15, 18));
  assert.equal(hull.getFace(2).length, 4);
  assert.deepEqual(hull.getFace(2), hull.getFaces()[2]);
  assertRefused(() => hull.getVertex(8), 'invalid-argument', /^getVertex: index .*8/);
  assertRefused(() => hull.getFace(6), 'invalid-argument', /^getFace: face .*6/);
});

test('a shape outlives the hull that it was made from', (t) => {
  const world = createSpace(t);
  const hull = makeCubeHull(1);
  const body = addBody(world, {}, { type: 'hull', hull });
  hull.dispose();
  hull.dispose();
  assertNear(world.castRay([0, 5, 0], [0, -10, 0]).point, [0, 1, 0]);
  assertRefused(() => hull.getVolume(), 'stale-handle', 'getVolume: the hull has been disposed of');
  assertRefused(() => body.addShape({ type: 'hull', hull }), 'stale-handle', 'addShape: hull has been disposed of');
});
