// Queries on geometry that is on no body. The native tests hold each to a brute-force reference.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getByteCount } from 'cairn-physics';
import { boundingBox, boundingSphere, castRay, castShape, closestPoints, containsPoint } from 'cairn-physics/geometry';
import { contactManifolds, createBoxMesh, createCompound, createGridMesh, distance } from 'cairn-physics/geometry';
import { getSweepPose, init, intersects, makeCubeHull, matchManifoldsByFeature } from 'cairn-physics/geometry';
import { matchManifoldsByPosition, penetration, projectOntoSimplex, projectPoint } from 'cairn-physics/geometry';
import { timeOfImpact, updateManifolds } from 'cairn-physics/geometry';
import { assertNear, BALL, createWorld, CUBE, QUARTER_TURN_Z } from './support.js';

await init();

const at = (x, y, z) => ({ position: [x, y, z] });
const xyz = ({ x, y, z }) => [x, y, z];
const HOME = at(0, 0, 0);
const GROUND = { type: 'plane' };
const WHOLE = { childIndex: -1, triangleIndex: -1 };
const FAR = 9e8;

test('closest points have one of three statuses, and are as exact far from the origin', () => {
  assert.deepEqual(closestPoints(BALL, at(FAR, 0, 0), CUBE, at(FAR + 3, 0, 0), 2), {
    status: 'withinMargin',
    distance: 2,
    pointA: { x: FAR + 0.5, y: 0, z: 0 },
    pointB: { x: FAR + 2.5, y: 0, z: 0 },
    normal: { x: 1, y: 0, z: 0 },
    partA: WHOLE,
    partB: WHOLE,
  });
  const { status, distance: beyond, pointA, pointB } = closestPoints(BALL, HOME, CUBE, at(3, 0, 0), 1.9);
  assert.deepEqual([status, beyond, pointA, pointB], ['disjoint', Infinity, null, null]);
  const overlap = closestPoints(BALL, HOME, CUBE, at(0.9, 0, 0));
  assert.deepEqual([overlap.status, overlap.distance], ['intersecting', 0]);
  assert.ok(containsPoint(BALL, HOME, overlap.pointA) && containsPoint(CUBE, at(0.9, 0, 0), overlap.pointB));
});

test('distance, intersection and depth take placed geometry, and name the parts of a composite', () => {
  const pair = { type: 'compound', compound: createCompound([BALL, { ...CUBE, position: [2, 0, 0] }]) };
  const hull = { type: 'hull', hull: makeCubeHull(1), scale: [0.5, 0.5, 0.5], position: [0, 1, 0] };
  const byteCount = getByteCount();
  assertNear(distance(pair, HOME, hull, at(2, 3, 0)), 3, 1e-6);
  assert.equal(getByteCount(), byteCount);
  assert.equal(intersects(pair, HOME, BALL, at(2, 1.01, 0)), false);
  assert.equal(penetration(pair, HOME, BALL, at(2, 1.01, 0)), null);
  const { depth, normal, partA } = penetration(pair, HOME, BALL, at(2, 0.7, 0));
  assertNear([depth, ...xyz(normal), partA.childIndex], [0.3, 0, 1, 0, 1], 1e-6);
});

test('a ray meets a plane, a box, a triangle from either side, and a mesh only from its front', () => {
  const triangle = { type: 'triangle', vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1], position: [0, 1, 0] };
  const mesh = { type: 'mesh', mesh: createGridMesh(1, 1, 2, 1) };
  const down = (geometry) => castRay(geometry, HOME, [0.25, 2, 0.3], [0, -4, 0]);
  const up = (geometry) => castRay(geometry, HOME, [0.25, -2, 0.3], [0, 4, 0]);
  assertNear(
    [GROUND, CUBE, triangle, mesh].map((geometry) => down(geometry).point.y),
    [0, 0.5, 1, 0],
    1e-6,
  );
  assertNear([up(triangle).fraction, up(triangle).normal.y, down(mesh).triangleIndex], [0.75, -1, 1], 1e-6);
  assert.deepEqual([up(mesh), up(GROUND)], [null, null]);
});

test('a cast agrees with the same cast in a world', (t) => {
  const world = createWorld(t);
  const cone = { type: 'cone', radius: 1, halfHeight: 1 };
  const pose = { position: [5, 0.3, 0], rotation: QUARTER_TURN_Z };
  world.createBody(pose).addShape(cone);
  const [bare, held] = [castShape(cone, pose, BALL, HOME, [9, 0, 0]), world.castShape(BALL, HOME, [9, 0, 0])];
  assertNear([bare.fraction, ...xyz(bare.normal)], [held.fraction, ...xyz(held.normal)], 1e-4);
  assert.equal(castShape(cone, pose, BALL, HOME, [-9, 0, 0]), null);
  assert.equal(castShape(BALL, HOME, BALL, HOME, [1, 0, 0]).status, 'overlapping');
});

test('a rod that falls over meets the ground at the angle that geometry gives', () => {
  const rod = { type: 'capsule', radius: 0.1, halfHeight: 1 };
  const fall = { start: at(0, 1.6, 0), turn: [0, 0, Math.PI], localCenter: [0, -1, 0] };
  const angle = Math.acos(-0.25); // its foot is 0.6 m up, and its tip's centre stops at 0.1 m
  const hit = timeOfImpact(GROUND, { start: HOME }, rod, fall);
  assert.equal(hit.status, 'hit');
  assertNear([hit.fraction * Math.PI, ...xyz(hit.point)], [angle, -2 * Math.sin(angle), 0, 0], 1e-4);
  assertNear(distance(GROUND, HOME, rod, getSweepPose(fall, hit.fraction)), 0, 1e-4);
  assert.equal(timeOfImpact(GROUND, { start: HOME }, rod, fall, 0.5), null);

  const byEnds = { start: fall.start, end: getSweepPose(fall, 0.75), localCenter: fall.localCenter };
  assertNear(timeOfImpact(GROUND, { start: HOME }, rod, byEnds).fraction, hit.fraction / 0.75, 1e-4);
});

test('a point projects onto a closed mesh from inside, and onto each feature of a tetrahedron', () => {
  const mesh = { type: 'mesh', mesh: createBoxMesh([0, 0, 0], [1, 1, 1]) };
  const inner = projectPoint(mesh, at(5, 0, 0), [5.75, 0.1, 0]);
  assertNear([inner.distance, ...xyz(inner.point), ...xyz(inner.normal)], [-0.25, 6, 0.1, 0, 1, 0, 0], 1e-6);
  assert.ok(inner.isInside && inner.triangleIndex >= 0 && !containsPoint(mesh, at(5, 0, 0), [5, -1.1, 0]));

  const tetrahedron = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  const cases = [
    [[2, 0, 0], 'vertex', [1], [0, 1, 0, 0]],
    [[-1, 0.25, -1], 'edge', [0, 2], [0.75, 0, 0.25, 0]],
    [[1, 1, 1], 'face', [1, 2, 3], [0, 1 / 3, 1 / 3, 1 / 3]],
    [[0.1, 0.2, 0.3], 'interior', [0, 1, 2, 3], [0.4, 0.1, 0.2, 0.3]],
  ];
  for (const [point, feature, indices, weights] of cases) {
    const found = projectOntoSimplex(tetrahedron, point);
    assert.deepEqual([found.feature, found.indices], [feature, indices]);
    assertNear(found.weights, weights, 1e-12);
  }
  assertNear(projectOntoSimplex(tetrahedron.slice(0, 6), [0.25, 1, 0]).weights, [0.75, 0.25], 1e-12);
});

test('bounds follow the pose', () => {
  const capsule = { type: 'capsule', radius: 0.5, halfHeight: 1 };
  const pose = { position: [FAR, 0, 0], rotation: QUARTER_TURN_Z };
  const { lower, upper } = boundingBox(capsule, pose);
  assertNear([...xyz(lower), ...xyz(upper)], [FAR - 1.5, -0.5, -0.5, FAR + 1.5, 0.5, 0.5], 1e-6);
  const { center, radius } = boundingSphere(capsule, pose);
  assertNear([...xyz(center), radius], [FAR, 0, 0, 1.5], 1e-5);
});

test('any user data follows its point, by feature or by position, over few manifolds or many', () => {
  for (const count of [1, 40]) {
    const row = Array.from({ length: count }, (_, index) => ({ ...CUBE, position: [2 * index, 0, 0] }));
    const shape = { type: 'compound', compound: createCompound(row) };
    const find = (x) => contactManifolds(GROUND, HOME, shape, at(x, 0.49, 0));
    const previous = find(0);
    assert.equal(previous.length, count);
    for (const point of previous.flatMap(({ points }) => points)) point.userData = point.localPointB;

    const [slid, nudged] = [find(0.3), find(0.01)];
    assert.equal(matchManifoldsByPosition(slid, previous, 0.02), 0);
    assert.equal(matchManifoldsByFeature(slid, previous), 4 * count);
    assert.equal(matchManifoldsByPosition(nudged, previous, 0.02), 4 * count);
    for (const { isMatched, userData, localPointB } of [...slid, ...nudged].flatMap(({ points }) => points)) {
      assert.ok(isMatched);
      assertNear(xyz(userData), xyz(localPointB), 1e-4);
    }
  }
});

test('manifolds are updated in place after a small motion, and left alone after a large one', () => {
  const manifolds = contactManifolds(GROUND, HOME, CUBE, at(0, 0.51, 0), 0.02);
  assert.equal(updateManifolds(manifolds, at(7, 0, 0), at(7, 0.507, 0)), true);
  for (const { separation, point } of manifolds[0].points) {
    assertNear([separation, point.y, Math.abs(point.x - 7)], [0.007, 0.0035, 0.5], 1e-6);
  }
  const before = structuredClone(manifolds);
  assert.equal(updateManifolds(manifolds, HOME, at(0.1, 0.51, 0)), false);
  assert.deepEqual(manifolds, before);
  assert.equal(updateManifolds([], HOME, HOME), false);
});

test('bad input is refused, naming the argument', () => {
  const still = { start: HOME };
  const refusals = [
    [() => distance(BALL, HOME, { ...BALL, radius: -1 }, HOME), /^distance: b: radius must be greater than 0/],
    [() => distance({ ...BALL, radios: 1 }, HOME, BALL, HOME), /^distance: a: unknown option 'radios'/],
    [() => intersects(BALL, at(NaN, 0, 0), BALL, HOME), /^intersects: poseA: position\.x must be/],
    [() => intersects(BALL, HOME, BALL, { position: [1] }), /^intersects: poseB\.position must be 3 numbers/],
    [() => distance(BALL, HOME, BALL, { ...HOME, quaternion: [0, 1, 0, 0] }), /unknown option 'quaternion' in poseB/],
    [() => penetration(BALL, HOME, BALL), /^penetration: poseB must be an object/],
    [() => closestPoints(BALL, HOME, BALL, HOME, -1), /maxDistance must be/],
    [() => closestPoints(GROUND, HOME, GROUND, HOME), /must not both be planes/],
    [() => castRay({ type: 'triangle', vertices: [0, 0, 0] }, HOME, [0, 0, 0], [1, 0, 0]), /must be three points/],
    [() => timeOfImpact(BALL, { ...still, end: HOME, turn: [1, 0, 0] }, BALL, still), /sweepA: give end, or/],
    [() => timeOfImpact(BALL, still, BALL, { ...still, turn: [NaN, 0, 0] }), /sweepB: turn\.x must be/],
    [() => timeOfImpact(BALL, still, BALL, { ...still, end: at(0, NaN, 0) }), /sweepB: end: position\.y must be/],
    [() => timeOfImpact(BALL, HOME, BALL, still), /unknown option 'position' in sweepA/],
    [() => projectOntoSimplex([], [0, 0, 0]), /number of vertices must be from 1 to 4, got 0/],
    [() => boundingBox(GROUND, HOME), /must not be a plane/],
    [() => matchManifoldsByFeature([], [{}]), /previous\[0\]: points must be an array of 1 to 4/],
    [() => updateManifolds(null, HOME, HOME), /manifolds must be an array/],
  ];
  for (const [call, message] of refusals) assert.throws(call, { code: 'invalid-argument', message });
});
