import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMesh, createRock, crossSection, init, massProperties } from 'cairn-physics/geometry';
import { splitAabb, splitConvex, splitMesh, splitSegment } from 'cairn-physics/geometry';
import { getByteCount } from 'cairn-physics';

await init();

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

/** About Y, with radii of 2 and 1, and a doubled vertex along each seam, as for texturing. */
function torus(around, across) {
  const vertices = [];
  const indices = [];
  for (let i = 0; i <= around; i++) {
    for (let j = 0; j <= across; j++) {
      const [u, v] = [(2 * Math.PI * i) / around, (2 * Math.PI * j) / across];
      const [a, b] = [i * (across + 1) + j, (i + 1) * (across + 1) + j];
      vertices.push((2 + Math.cos(v)) * Math.cos(u), Math.sin(v), (2 + Math.cos(v)) * Math.sin(u));
      if (i < around && j < across) indices.push(a, a + 1, b + 1, a, b + 1, b);
    }
  }
  return { vertices, indices };
}

const pointOf = ({ vertices, indices }, corner) => vertices.slice(3 * indices[corner], 3 * indices[corner] + 3);

function volumeOf(mesh) {
  let volume = 0;
  for (let i = 0; i < mesh.indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => pointOf(mesh, i + corner));
    for (let k = 0; k < 3; k++) volume += a[k] * (b[(k + 1) % 3] * c[(k + 2) % 3] - b[(k + 2) % 3] * c[(k + 1) % 3]);
  }
  return volume / 6;
}

function assertClosed({ indices, isClosed }) {
  const edges = Array.from(indices, (from, i) => [from, indices[i - (i % 3) + ((i + 1) % 3)]]);
  const known = new Set(edges.map(String));
  assert.equal(known.size, edges.length);
  assert.ok(isClosed && edges.every(([from, to]) => known.has(`${to},${from}`)));
}

test('the halves of a torus are closed and add up, cut after cut', () => {
  let mesh = torus(24, 12);
  const before = getByteCount();
  for (const plane of [{ normal: [0, 1, 0] }, { normal: [1, 0, 0] }, { normal: [1, 2, 3], offset: -1 }]) {
    const { negative, positive } = splitMesh(mesh, plane);
    [negative, positive].forEach(assertClosed);
    near((volumeOf(negative) + volumeOf(positive)) / volumeOf(mesh), 1, 1e-6);
    mesh = negative;
  }
  assert.equal(getByteCount(), before);
  near(massProperties({ type: 'mesh', mesh: createMesh(mesh) }, 1).mass, volumeOf(mesh), 1e-4);
  assert.equal(splitMesh(mesh, { normal: [0, 1, 0] }).positive, null);
});

test('each triangle says where it came from, or that it is a cap', () => {
  const mesh = torus(12, 8);
  const half = splitMesh(mesh, { normal: [0, 1, 0], offset: 0.3 }).positive;
  const capStart = half.sourceTriangles.length - half.capCount;
  assert.ok(half.capCount > 0);
  half.sourceTriangles.forEach((source, triangle) => {
    assert.equal(source === -1, triangle >= capStart);
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const share = (k) => half.sourceWeights[3 * corner + k] * pointOf(mesh, 3 * source + k)[0];
      if (source === -1) near(pointOf(half, corner)[1], 0.3, 1e-6);
      else near(pointOf(half, corner)[0], share(0) + share(1) + share(2), 1e-5);
    }
  });
});

test('an open mesh is capped only on request', () => {
  const { vertices, indices } = torus(12, 8);
  const torn = { vertices, indices: indices.slice(3) };
  const plane = { normal: [1, 0, 0], offset: -0.1 };
  assert.equal(splitMesh(torn, plane).negative.capCount, 0);
  const { negative, positive } = splitMesh(torn, plane, { caps: 'loops' });
  assertClosed(negative);
  assert.equal(positive.isClosed, false);
});

test('a torus cut through its hole gives two loops', () => {
  for (const normal of [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ]) {
    const { side, polylines } = crossSection(torus(24, 12), { normal });
    assert.deepEqual([side, ...polylines.map((line) => line.isClosed)], ['both', true, true]);
  }
  assert.deepEqual(crossSection(torus(8, 4), { normal: [0, 1, 0], offset: -2 }), { side: 'positive', polylines: [] });
});

test('a cross-section does not need the triangles to be wound alike', () => {
  const vertices = [0, 0, 0, 1, 0, 0, 0.5, 1, 0, 0.5, 0.5, 1];
  const indices = [0, 1, 2, 0, 1, 3, 2, 1, 3, 2, 0, 3];
  const [loop, ...rest] = crossSection({ vertices, indices }, { normal: [0, 0, 1], offset: 0.5 }).polylines;
  assert.deepEqual([loop.isClosed, loop.points.length, rest], [true, 9, []]);
});

test('a box or a hull splits into hulls', () => {
  const box = { type: 'box', halfExtents: [1, 2, 3], position: [0, 2, 0] };
  const plane = { normal: [0, 1, 0], offset: 1 };
  const { negative, positive, isSimplified } = splitConvex(box, plane);
  assert.deepEqual([negative.getVolume(), positive.getVolume(), isSimplified], [12, 36, false]);
  assert.equal(splitConvex(box, { normal: [0, 1, 0] }).negative, null);
  assert.equal(crossSection(box, plane).polylines[0].points.length, 12);

  const hull = createRock(1, 7);
  const halves = splitConvex({ type: 'hull', hull, scale: [2, 1, 1] }, { normal: [1, 1, 0] });
  near((halves.negative.getVolume() + halves.positive.getVolume()) / hull.getVolume(), 2, 2e-4);
});

test('segments and bounding boxes split', () => {
  const at = (x, y, z) => ({ x, y, z });
  assert.deepEqual(splitSegment([0, 3, 0], [4, -1, 0], { normal: [0, 1, 0] }), {
    negative: [at(3, 0, 0), at(4, -1, 0)],
    positive: [at(0, 3, 0), at(3, 0, 0)],
    fraction: 0.75,
  });
  assert.equal(splitSegment([0, 3, 0], [4, -1, 0], { normal: [0, 1, 0] }, { tolerance: 1 }).negative, null);
  assert.deepEqual(splitAabb({ lower: [0, 0, 0], upper: [9, 9, 9] }, 'y', 4), {
    negative: { lower: at(0, 0, 0), upper: at(9, 4, 9) },
    positive: { lower: at(0, 4, 0), upper: at(9, 9, 9) },
  });
});

test('bad input is refused by name', () => {
  const mesh = torus(4, 4);
  const up = { normal: [0, 1, 0] };
  for (const [call, message] of [
    [() => splitMesh(mesh, { normal: [0, 0, 0] }), /^splitMesh: normal must/],
    [() => splitMesh(mesh, { normal: [0, 1, 0], constant: 1 }), /unknown option 'constant'/],
    [() => splitMesh({ ...mesh, indices: [0, 1, 99] }, up), /indices\[2\]/],
    [() => splitMesh({ vertices: [0, 0, 0, 1, 0, 0, 0, NaN, 0] }, up), /vertices/],
    [() => splitMesh(mesh, up, { caps: true }), /caps must be one of/],
    [() => splitMesh(null, up), /mesh must be an object/],
    [() => crossSection(mesh, up, { tolerance: -1 }), /tolerance/],
    [() => crossSection({ type: 'box', halfExtents: [1, 1, 1] }, { normal: [0, 0, 0] }), /normal/],
    [() => crossSection({ type: 'triangle', vertices: [0, -1, 0, 1, 1, 0, 0, 1, 1] }, up), /'box', 'hull'/],
    [() => splitConvex({ type: 'sphere', radius: 1 }, up), /'box', 'hull'/],
    [() => splitAabb({ lower: [1, 0, 0], upper: [0, 0, 0] }, 'x', 0), /lower corner/],
  ]) {
    assert.throws(call, { code: 'invalid-argument', message });
  }
});
