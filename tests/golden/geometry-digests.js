// Digests of the answers to seeded questions about bare geometry. native-tests/golden/geometry_digests_test.c asks the
// same questions in the same order, and both are held to geometry-digests.txt.
import * as g from 'cairn-physics/geometry';

export const DIGESTS_FILE = new URL('geometry-digests.txt', import.meta.url);

const ROUND_COUNT = 4;
const STATUS_CODES = { withinMargin: 1, intersecting: 2, hit: 1, overlapping: 2, unresolved: 3 };

/** Every number is a short binary fraction, so neither language rounds one. */
function createRandom() {
  let state = 1;
  const number = (reach) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return ((state >>> 16) / 32768 - 1) * reach;
  };
  const vector = (reach) => [number(reach), number(reach), number(reach)];
  const point = (far) => vector(2).map((component) => component + far);
  return { number, vector, point, pose: (far) => ({ position: point(far), rotation: [...vector(1), number(1)] }) };
}

/** One of each type, in the order of their codes. */
function createShapes(random) {
  const heights = Array.from({ length: 36 }, () => random.number(0.5));
  const box = { type: 'box', halfExtents: [1, 0.5, 0.75] };
  return [
    { type: 'sphere', radius: 0.75 },
    { type: 'capsule', radius: 0.5, halfHeight: 1 },
    box,
    { type: 'hull', hull: g.createRock(1.5, 3) },
    { type: 'cylinder', radius: 0.75, halfHeight: 1 },
    { type: 'cone', radius: 1, halfHeight: 1 },
    { type: 'plane', offset: -1 },
    { type: 'mesh', mesh: g.createBoxMesh([0, 0, 0], [1, 1.5, 0.5]), scale: [1, -1, 2] },
    { type: 'heightField', heightField: g.createHeightField({ heights, countX: 6, countZ: 6 }), position: [-2, 0, -2] },
    { type: 'compound', compound: g.createCompound([box, { type: 'sphere', radius: 0.5, center: [0, 1, 0] }]) },
    { type: 'proxy', points: Array.from({ length: 5 }, () => random.vector(1)), radius: 0.25 },
    { type: 'triangle', vertices: Array.from({ length: 3 }, () => random.vector(2)) },
  ];
}

const flatten = (value) => (typeof value === 'object' ? Object.values(value).flatMap(flatten) : [Number(value)]);
const withCode = (found) => (found ? { ...found, status: STATUS_CODES[found.status] } : []);

function askOfPair(note, random, a, b, far) {
  const [poseA, poseB] = [random.pose(far), random.pose(far)];
  const nearest = g.closestPoints(a, poseA, b, poseB, 1);
  note('closestPoints', nearest.status === 'disjoint' ? [] : withCode(nearest));
  note('distance', [g.distance(a, poseA, b, poseB), g.intersects(a, poseA, b, poseB)]);
  note('penetration', g.penetration(a, poseA, b, poseB) ?? []);
  note('castShape', withCode(g.castShape(a, poseA, b, poseB, random.vector(8))));

  const sweepA = { start: poseA, translation: random.vector(2), turn: random.vector(a.type === 'plane' ? 0 : 4) };
  const sweepB =
    b.type === 'plane' ? { start: poseB } : { start: poseB, end: random.pose(far), localCenter: [0, 1, 0] };
  note('timeOfImpact', [withCode(g.timeOfImpact(a, sweepA, b, sweepB)), g.getSweepPose(sweepB, 0.375)]);

  const previous = g.contactManifolds(a, poseA, b, poseB, 0.125);
  poseB.position[0] += 1 / 1024;
  const manifolds = g.contactManifolds(a, poseA, b, poseB, 0.125);
  note('manifolds', g.matchManifoldsByFeature(manifolds, previous));
  note('manifolds', g.matchManifoldsByPosition(manifolds, previous, 1 / 64));
  note('manifolds', g.updateManifolds(previous, poseA, poseB, 1 / 64, 1 / 64));
  for (const { normal, partA, partB, points } of [...previous, ...manifolds]) {
    note('manifolds', [normal, partA, partB, points.map((p) => [p.point, p.separation, p.featureId])]);
  }
}

function askOfShape(note, random, shape, far) {
  const [pose, point] = [random.pose(far), random.point(far)];
  note('castRay', g.castRay(shape, pose, point, random.vector(8)) ?? []);
  note('projectPoint', [g.projectPoint(shape, pose, point), g.containsPoint(shape, pose, point)]);
  if (shape.type !== 'plane') note('bounds', [g.boundingBox(shape, pose), g.boundingSphere(shape, pose)]);
  if (!['plane', 'heightField', 'proxy', 'triangle'].includes(shape.type)) {
    const own = g.massProperties(shape, 3);
    const both = g.addMass(own, g.transformMass(own, { position: random.vector(2), rotation: pose.rotation }));
    note('mass', [own, both, g.subtractMass(both, own), g.principalAxes(both)]);
  }
}

/** The text of the file: a line for each kind of question, with FNV-1a of its answers' numbers as doubles. */
export function computeDigests() {
  const answers = {};
  const note = (name, value) => (answers[name] ??= []).push(...flatten(value));
  const random = createRandom();
  const shapes = createShapes(random);
  for (let round = 0; round < ROUND_COUNT; round++) {
    const far = (round % 2) * 2 ** 29;
    for (const a of shapes) {
      for (const [index, b] of shapes.entries()) {
        if (a.type !== 'plane' || b.type !== 'plane') askOfPair(note, random, a, b, far);
        askOfShape(note, random, a, far);
        const vertices = Array.from({ length: 1 + (index % 4) }, () => random.point(far));
        const { point, distance, weights } = g.projectOntoSimplex(vertices, random.point(far));
        note('projectOntoSimplex', [point, distance, weights]);
      }
    }
  }
  const lines = Object.entries(answers).map(([name, numbers]) => {
    let hash = 0x811c9dc5;
    for (const byte of new Uint8Array(Float64Array.from(numbers).buffer)) hash = Math.imul(hash ^ byte, 0x1000193);
    return `${name} ${numbers.length} ${(hash >>> 0).toString(16).padStart(8, '0')}\n`;
  });
  return lines.sort().join('');
}
