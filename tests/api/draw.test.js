// Debug drawing: drawables, primitives and overlays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createBoxMesh, createCompound, HOLE_MATERIAL, init, makeCubeHull } from 'cairn-physics';
import { addBody, addRestingCube, assertNear, BALL, createWorld, CUBE, GRAVITY, SECOND, step } from './support.js';
import { addStatic, castDown, createTerrain, QUARTER_TURN_Z } from './support.js';

await init();

const CAPSULE = { type: 'capsule', radius: 0.25, halfHeight: 1 };
const CALLBACKS = ['Shape', 'Segment', 'Transform', 'Point', 'Sphere', 'Capsule', 'Box', 'String'];

/** The arguments of every call, by callback. */
function capture(world, options = {}) {
  const calls = Object.fromEntries(CALLBACKS.map((name) => [name, []]));
  const renderer = CALLBACKS.map((name) => [`draw${name}`, (...args) => calls[name].push(structuredClone(args))]);
  world.draw({ ...Object.fromEntries(renderer), ...options });
  return calls;
}

test('a drawable is made once from plain geometry, and drawn at its body with a reused transform', (t) => {
  const made = [];
  const world = createWorld(t, { createDebugShape: (shape, geometry) => made.push({ shape, geometry }) - 1 });
  const hull = makeCubeHull(1);
  const bodies = [{ ...BALL, position: [0, 1, 0] }, CAPSULE, CUBE, { type: 'hull', hull }].map((shape, x) =>
    addBody(world, { position: [5 * x, 0, 0], rotation: [0, 1, 0, 0] }, { ...shape, customColor: 0x100 + x }),
  );
  const transforms = new Set();
  world.draw({ drawShape: (_, transform) => transforms.add(transform) });
  assert.equal(transforms.size, 1);

  const calls = capture(world).Shape;
  assert.deepEqual([calls.length, made.length], [4, 4]);
  for (const [drawable, transform, color] of calls) {
    const body = made[drawable].shape.getBody();
    assert.deepEqual([transform, color], [body.getTransform(), 0x100 + bodies.indexOf(body)]);
  }
  const at = (x, y, z) => ({ x, y, z });
  assert.deepEqual(Object.fromEntries(made.map(({ geometry: { type, ...rest } }) => [type, rest])), {
    sphere: { center: at(0, 1, 0), radius: 0.5 },
    capsule: { center1: at(0, -1, 0), center2: at(0, 1, 0), radius: 0.25 },
    box: { halfExtents: at(0.5, 0.5, 0.5), center: at(0, 0, 0), rotation: { x: 0, y: 0, z: 0, w: 1 } },
    hull: { hash: hull.getHash(), vertices: hull.getVertices(), faces: hull.getFaces() },
  });
});

test('a drawable is released once, when its shape is destroyed or discarded or its world goes', (t) => {
  const released = [];
  const world = createWorld(t, {
    createDebugShape: (shape) => shape.userData,
    destroyDebugShape: (drawable) => released.push(drawable),
  });
  const add = (userData) => addBody(world, {}, { ...BALL, userData });
  const [first, second] = [add('shape'), add('body'), add('world')];
  capture(world);
  first.getShapes()[0].destroy();
  second.destroy();
  const snapshot = world.snapshot();
  add('restore');
  capture(world);
  world.restore(snapshot);
  assert.deepEqual(released, ['shape', 'body', 'restore']);
  world.destroy();
  assert.deepEqual(released, ['shape', 'body', 'restore', 'world']);
});

test('shapes with no drawable are drawn as primitives in the world', (t) => {
  const world = createWorld(t, { createDebugShape: () => null });
  [BALL, CAPSULE, CUBE, { type: 'hull', hull: makeCubeHull(1) }].forEach((shape, x) => {
    addBody(world, { position: [5 * x, 0, 0] }, { ...shape, customColor: 7 });
  });
  const { Shape, Sphere, Capsule, Box, Segment } = capture(world);
  assert.deepEqual(Shape, []);
  assert.deepEqual(Sphere, [[{ x: 0, y: 0, z: 0 }, 0.5, 7]]);
  assert.deepEqual(Capsule, [[{ x: 5, y: -1, z: 0 }, { x: 5, y: 1, z: 0 }, 0.25, 7]]);
  assert.deepEqual([Box.length, Box[0][0].position.x, Box[0][1], Box[0][2]], [1, 10, { x: 0.5, y: 0.5, z: 0.5 }, 7]);
  assert.equal(Segment.length, 12);
  for (const [from, to] of Segment) assertNear(Math.hypot(from.x - to.x, from.y - to.y, from.z - to.z), 2);
});

test('the mask and the bounds choose what is drawn', (t) => {
  const world = createWorld(t);
  addBody(world, {}, BALL);
  addBody(world, { position: [50, 0, 0] }, { ...BALL, filter: { categoryBits: 1n << 63n } });
  const drawn = (options) => capture(world, options).Sphere.map(([center]) => center.x);
  assert.deepEqual(drawn({}).sort(), [0, 50]);
  assert.deepEqual(drawn({ maskBits: 1n << 63n }), [50]);
  assert.deepEqual(drawn({ drawingBounds: { lower: [-5, -5, -5], upper: [5, 5, 5] } }), [0]);
  assert.deepEqual(drawn({ drawShapes: false }), []);
});

test('each overlay draws what it names', (t) => {
  const { world, cube } = addRestingCube(t, { enableSleep: false });
  cube.setName('<i>crate</i>');
  step(world, SECOND);
  const overlay = (name, more) => capture(world, { drawShapes: false, [name]: true, ...more });
  const outlineCount = ({ Box, Segment }) => Box.length + Segment.length / 12;

  assert.deepEqual(
    overlay('drawBodyNames').String.map(([, text]) => text),
    ['<i>crate</i>'],
  );
  assertNear(overlay('drawMass').Transform[0][0].position, cube.getWorldCenter());
  assert.match(overlay('drawMass').String[0][1], /1000/);
  assert.equal(outlineCount(overlay('drawBounds')), 2);
  assert.equal(outlineCount(overlay('drawIslands')), 1);
  assert.equal(overlay('drawContactNormals').Segment.length, 4);
  const { Point } = overlay('drawContacts');
  assert.ok(Point.length === 4 && Point.every(([point, size]) => Math.abs(point.y) < 0.01 && size > 0));
  const lengths = overlay('drawContactForces', { forceScale: 0.001 }).Segment.map(([a, b]) => Math.abs(a.y - b.y));
  assertNear(lengths, Array(4).fill((0.001 * cube.getMass() * GRAVITY) / 4), 0.05);
});

test('a renderer may be an instance of a class', (t) => {
  class Renderer {
    radii = [];
    drawSphere(_, radius) {
      this.radii.push(radius);
    }
  }
  const world = createWorld(t);
  addBody(world, {}, BALL);
  const renderer = new Renderer();
  world.draw(renderer);
  assert.deepEqual(renderer.radii, [0.5]);
});

test("a hook's exception comes out of the call that ran it, and the world stays usable", (t) => {
  const fail = () => assert.fail('from the hook');
  const world = createWorld(t, { createDebugShape: () => 'drawable', destroyDebugShape: fail });
  const body = addBody(world, {});
  assert.throws(() => world.draw({ drawShape: fail }), /from the hook/);
  assert.throws(() => body.destroy(), /from the hook/);
  assert.equal(body.isValid(), false);
  assert.equal(addBody(world, {}).isValid(), true);
});

/** A world of these shapes, and the geometry that a renderer is given for each. */
function describeShapes(t, shapes) {
  const world = createWorld(t, { createDebugShape: (shape, geometry) => void shape.setUserData(geometry) });
  const added = shapes.map((shape) => addStatic(world, shape));
  capture(world);
  return { world, plain: added.map(({ userData }) => userData) };
}

/** The centre of each triangle, and its normal by the right-hand rule. */
function facesOf({ vertices, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, face) => {
    const [a, b, c] = Array.from(indices.subarray(3 * face, 3 * face + 3), (i) => [
      ...vertices.slice(3 * i, 3 * i + 3),
    ]);
    const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    return {
      center: a.map((value, axis) => (value + b[axis] + c[axis]) / 3),
      normal: normal.map((value) => value / Math.hypot(...normal)),
    };
  });
}

test('a cylinder, a cone and a plane are described by their own numbers', (t) => {
  const round = { center: { x: 1, y: 2, z: 3 }, rotation: { x: 1, y: 0, z: 0, w: 0 }, radius: 0.5, halfHeight: 2 };
  const plane = { type: 'plane', normal: { x: 1, y: 0, z: 0 }, offset: -4 };
  const shapes = [{ type: 'cylinder', ...round }, { type: 'cone', ...round }, plane];
  assert.deepEqual(describeShapes(t, shapes).plain, shapes);
});

test("a mirrored mesh's triangles come placed and facing outward, with a hash for each placement", (t) => {
  const box = { type: 'mesh', mesh: createBoxMesh([0, 0, 0], [1, 1, 1]) };
  const placed = { ...box, scale: [-1, 2, 3], rotation: QUARTER_TURN_Z, position: [10, 0, 0] };
  const [first, same, unplaced] = describeShapes(t, [placed, placed, box]).plain;
  assert.ok(first.hash === same.hash && first.hash !== unplaced.hash && first.doubleSided === false);
  assert.equal(facesOf(first).length, 12);
  for (const { center, normal } of facesOf(first)) {
    const axis = normal.findIndex((value) => Math.abs(value) > 0.5);
    assertNear(center[axis], [10, 0, 0][axis] + normal[axis] * [2, 1, 3][axis]);
  }
});

test("a height field's triangles are those that rays hit, without its holes", (t) => {
  const materialIndices = [0, 0, 0, 0, HOLE_MATERIAL, 0];
  const heightField = createTerrain(4, 3, (x, z) => ((x + 1) * z) % 3, { materialIndices, scale: [2, 0.5, 1] });
  const { world, plain } = describeShapes(t, [{ type: 'heightField', heightField, scale: [1, 2, -1] }]);
  assert.equal(facesOf(plain[0]).length, 10);
  for (const { center, normal } of facesOf(plain[0])) {
    const hit = castDown(world, center[0], center[2]);
    assertNear(hit.point, center, 1e-4);
    assertNear(hit.normal, normal, 1e-4);
  }
});

test("a compound's children come in the body's frame", (t) => {
  const hull = makeCubeHull(1);
  const compound = createCompound([BALL, { type: 'hull', hull, position: [3, 0, 0] }]);
  const shape = { type: 'compound', compound, rotation: QUARTER_TURN_Z, position: [0, 0, 1] };
  const [ball, cube] = describeShapes(t, [shape]).plain[0].children;
  assert.deepEqual([ball.geometry.radius, cube.geometry.vertices], [0.5, hull.getVertices()]);
  assertNear(cube.position, [0, 3, 1]);
  assertNear(cube.rotation, QUARTER_TURN_Z);
});

test('new geometry gets a new drawable, and so does the old geometry after a restore', (t) => {
  const released = [];
  const world = createWorld(t, {
    createDebugShape: (_, { type }) => type,
    destroyDebugShape: (drawable) => released.push(drawable),
  });
  const shape = addStatic(world, BALL);
  const drawn = () => capture(world).Shape.map(([drawable]) => drawable);
  const snapshot = world.snapshot();
  assert.deepEqual(drawn(), ['sphere']);
  shape.setGeometry(CUBE);
  assert.deepEqual(drawn(), ['box']);
  world.restore(snapshot);
  assert.deepEqual(drawn(), ['sphere']);
  assert.deepEqual(released, ['sphere', 'box']);
});
