// Bodies from Three.js objects collide as the objects look.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createBodiesFromInstances, createBodyFromObject, init, registerGLTFPhysics } from 'cairn-physics/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Line2 } from 'three/addons/lines/Line2.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { ROOT } from '../support/paths.js';
import { assertNear, assertRefused, createWorld } from './support.js';
import { assertCollidesAsItLooks, lookAt } from './three-support.js';

await init();

const { BoxGeometry, Group, Matrix4, Mesh, MeshBasicMaterial, Vector3 } = THREE;
const DATA = join(ROOT, '../shared/data');

function posed(object, position, angles = [0, 0, 0], scale = [1, 1, 1]) {
  object.position.set(...position);
  object.rotation.set(...angles);
  object.scale.set(...scale);
  return object;
}

/** Under a parent that shears and mirrors it. */
function nested(object) {
  posed(new Group(), [3, -2, 1], [0.3, 1, -0.5], [2, -0.7, 1.3]).add(
    posed(object, [1, 2, 0], [0.8, 0.2, 0.4], [1, 1.5, 0.5]),
  );
  return object;
}

function instanced(geometry, scales) {
  const mesh = new THREE.InstancedMesh(geometry, new MeshBasicMaterial(), scales.length);
  for (const [i, scale] of scales.entries()) {
    mesh.setMatrixAt(
      i,
      new Matrix4()
        .makeRotationZ(i)
        .scale(new Vector3(...scale))
        .setPosition(4 * i, 0, 0),
    );
  }
  return mesh;
}

/** An L of three unit cubes. */
function createEll() {
  const corners = [
    [0, 0],
    [2, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 2],
  ].map(([x, y]) => new THREE.Vector2(x, y));
  return new THREE.ExtrudeGeometry(new THREE.Shape(corners), { depth: 1, bevelEnabled: false });
}

test('a mesh, a hull and a decomposition follow nested, uneven and mirrored transforms', (t) => {
  const cases = {
    mesh: new THREE.TorusGeometry(1, 0.4, 6, 10),
    hull: new THREE.IcosahedronGeometry(),
    decomposition: createEll(),
  };
  for (const [collider, geometry] of Object.entries(cases)) {
    const world = createWorld(t);
    const object = nested(new Mesh(geometry));
    const body = createBodyFromObject(world, object, { collider });
    assertNear(body.getPosition(), object.getWorldPosition(new Vector3()));
    assertCollidesAsItLooks(world, object);
  }
});

test('a box, a sphere and a capsule have the size of the geometry that they stand for', (t) => {
  const world = createWorld(t);
  const massOf = (geometry, collider, scale) => {
    const object = posed(new Mesh(geometry.translate(1, 2, 3)), [5, 0, 0], [1, 2, 3], scale);
    const body = createBodyFromObject(world, object, { type: 'dynamic', collider, shape: { density: 1 } });
    assertNear(body.getWorldCenter(), object.localToWorld(new Vector3(1, 2, 3)), 1e-4);
    return body.getMass();
  };
  assertNear(massOf(new BoxGeometry(1, 2, 3), 'box', [2, -1, 0.5]), 6, 1e-4);
  assertNear(massOf(new THREE.SphereGeometry(0.5), 'sphere', [-2, 2, 2]), (4 / 3) * Math.PI, 1e-4);
  assertNear(
    massOf(new THREE.CapsuleGeometry(0.5, 1).rotateZ(Math.PI / 2), 'capsule', [2, 2, 2]),
    (10 / 3) * Math.PI,
    0.01,
  );
  assertNear(massOf(new THREE.SphereGeometry(1), 'capsule'), (4 / 3) * Math.PI, 0.01);
});

test('every primitive encloses a sheared object, and a flat one still gets a box or a hull', (t) => {
  for (const collider of ['box', 'sphere', 'capsule', 'hull']) {
    for (const geometry of [new THREE.ConeGeometry(1, 3, 7), new THREE.PlaneGeometry(2, 1)]) {
      const world = createWorld(t);
      const object = nested(new Mesh(geometry));
      createBodyFromObject(world, object, { type: 'dynamic', collider });
      for (const { origin, translation, seen } of lookAt(object, 60)) {
        if (seen) assert.ok(origin.distanceTo(world.castRay(origin, translation).point) < seen.distance + 1e-3);
      }
    }
  }
});

test('eachMesh fits every part along its own axes, and include leaves some out', (t) => {
  const world = createWorld(t);
  const [top, leg, ghost] = [0, 1, 2].map((i) =>
    posed(new Mesh(new BoxGeometry().translate(0, 1, 0)), [i, i, 0], [i, 1, 0], [-1, 2, 0.5]),
  );
  const table = posed(new Group(), [1, 2, 3], [1, 0, 1], [2, 2, 2]).add(top, leg, ghost);
  const body = createBodyFromObject(world, table, {
    collider: 'box',
    eachMesh: true,
    include: (part) => part !== ghost,
  });
  assert.equal(body.getShapes().length, 2);
  assertCollidesAsItLooks(world, table.remove(ghost));
});

test('interleaved, quantised, unindexed, morphed and partly drawn geometry is read as it is drawn', (t) => {
  const create = () => new THREE.TorusGeometry(0.6, 0.3, 6, 10);
  const { array, count } = create().attributes.position;
  const packed = Int16Array.from({ length: 5 * count }, (_, i) =>
    i % 5 < 2 ? 99 : 32767 * array[3 * Math.floor(i / 5) + (i % 5) - 2],
  );
  const quantised = new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(packed, 5), 3, 2, true);
  const partial = create();
  partial.setDrawRange(60, 150);
  const morphing = create();
  morphing.morphAttributes.position = [create().scale(2, 1, 3).attributes.position];
  const morphed = new Mesh(morphing);
  morphed.morphTargetInfluences[0] = 0.5;

  const plain = [create().setAttribute('position', quantised), create().toNonIndexed(), partial];
  for (const object of [...plain.map((geometry) => new Mesh(geometry)), morphed]) {
    const world = createWorld(t);
    createBodyFromObject(world, nested(object));
    assertCollidesAsItLooks(world, object);
  }
});

test('a skinned mesh is read in its present pose', (t) => {
  const geometry = new BoxGeometry(1, 2, 1);
  const { position } = geometry.attributes;
  const perVertex = (first) => Array.from({ length: 4 * position.count }, (_, i) => (i % 4 === 0 ? first(i / 4) : 0));
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      perVertex((i) => Number(position.getY(i) > 0)),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      perVertex(() => 1),
      4,
    ),
  );
  const bones = [new THREE.Bone(), new THREE.Bone()];
  const mesh = new THREE.SkinnedMesh(geometry).add(...bones);
  mesh.bind(new THREE.Skeleton(bones));
  bones[1].position.y = 3;
  const { lower, upper } = createBodyFromObject(createWorld(t), posed(mesh, [0, 10, 0]), {
    collider: 'box',
  }).computeAabb();
  assertNear([lower.y, upper.y], [9, 14], 0.03);
});

test("each material's side decides which faces collide", (t) => {
  const world = createWorld(t);
  const sides = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide, THREE.BackSide, THREE.DoubleSide, THREE.FrontSide];
  const object = nested(
    new Mesh(
      new BoxGeometry(),
      sides.map((side) => new MeshBasicMaterial({ side })),
    ),
  );
  assert.equal(createBodyFromObject(world, object).getShapes().length, 2);
  assertCollidesAsItLooks(world, object);
});

test('instances collide as they look, as one body or as a body each', (t) => {
  const scales = [
    [1, 1, 1],
    [1, 1, 1],
    [0.5, 2, 1],
    [-1, 1, 2],
  ];
  for (const create of [createBodyFromObject, createBodiesFromInstances]) {
    for (const scale of [
      [2, 2, 2],
      [1, -2, 3],
    ]) {
      const world = createWorld(t);
      const mesh = posed(instanced(createEll(), scales), [1, 2, 3], [1, 0, 0], scale);
      create(world, mesh);
      assertCollidesAsItLooks(world, mesh);
    }
  }
});

test('a decomposed instance has the mass of its own solid', (t) => {
  const world = createWorld(t);
  const mesh = instanced(createEll(), [
    [1, 1, 1],
    [2, 1, 3],
  ]);
  const [small, large] = createBodiesFromInstances(world, mesh, {
    type: 'dynamic',
    collider: 'decomposition',
    shape: { density: 1 },
  });
  assertNear(small.getMass(), 3, 0.01);
  const boxes = world.createBody({ type: 'dynamic' });
  for (const position of [
    [1, 0.5, 1.5],
    [3, 0.5, 1.5],
    [1, 1.5, 1.5],
  ]) {
    boxes.addShape({ type: 'box', halfExtents: [1, 0.5, 1.5], position, density: 1 });
  }
  for (const key of ['mass', 'center', 'inertia']) assertNear(large.getMassData()[key], boxes.getMassData()[key], 0.05);
});

test('wide lines and parts with no area add nothing to a body', (t) => {
  const sliver = new Mesh(new THREE.PlaneGeometry(1, 0), new THREE.MeshBasicMaterial({ side: THREE.DoubleSide }));
  const cube = new Mesh(new BoxGeometry()).add(new Line2(), sliver);
  for (const options of [{}, { eachMesh: true }, { collider: 'box' }, { collider: 'hull', eachMesh: true }]) {
    const world = createWorld(t);
    assert.equal(createBodyFromObject(world, cube, options).getShapes().length, 1);
    assertNear(world.castRay([0.1, 5, 0], [0, -9, 0]).point, [0.1, 0.5, 0], 1e-3);
  }
});

test('what cannot be made is refused by name, and leaves no body', (t) => {
  const world = createWorld(t);
  const cube = () => Object.assign(new Mesh(new BoxGeometry()), { name: 'cube' });
  const [broken, stray] = [cube(), cube()];
  broken.geometry.attributes.position.setX(3, NaN);
  stray.geometry.index.setX(0, 99);
  for (const [object, options, message] of [
    [{}, {}, /object must be a Three.js Object3D/],
    [new Group(), {}, /an unnamed Group has no triangles/],
    [broken, {}, /vertex 3 of 'cube' is not finite/],
    [stray, {}, /'cube' has index 99, but 24 vertices/],
    [posed(cube(), [0, 0, 0], [0, 0, 0], [0, 0, 0]), {}, /'cube' is scaled to nothing/],
    [cube(), { collider: 'convex' }, /collider must be one of 'box'/],
    [cube(), { type: 'dynamic', collider: 'mesh' }, /use 'hull' or 'decomposition'/],
    [cube(), { position: [0, 1, 0] }, /position comes from the object/],
    [cube(), { friction: 1 }, /^createBodyFromObject: unknown option 'friction'; the options are 'collider', 'shape'/],
    [cube(), { colider: 'box' }, /^createBodyFromObject: .*did you mean 'collider'/],
    [cube(), { shape: { friction: -1 } }, /friction must/],
    [cube(), { collider: 'box', shape: { position: [0, 1, 0] } }, /shape takes no position/],
    [cube(), { collider: 'sphere', shape: { radius: 2 } }, /shape takes no radius/],
    [posed(cube(), [0, 0, 0], [1, 2, 3], [1, 0, 0]), {}, /'cube' has no triangle with any area/],
    [new Mesh(new THREE.InstancedBufferGeometry().copy(new BoxGeometry())), {}, /only its shader can place/],
  ]) {
    assertRefused(() => createBodyFromObject(world, object, options), 'invalid-argument', message);
  }
  const hidden = instanced(new BoxGeometry(), [
    [1, 1, 1],
    [0, 0, 0],
  ]);
  assertRefused(() => createBodiesFromInstances(world, hidden), 'invalid-argument', /instance 1 is scaled to nothing/);
  assert.equal(world.getBodies().length, 0);
});

test("an object's Euler angles are never taken for a quaternion, on the way in or out", (t) => {
  const mesh = new Mesh();
  const body = createWorld(t).createBody({ position: [1, 2, 3], rotation: [0, 0.6, 0, 0.8] });
  for (const call of [
    () => body.getRotation(mesh.rotation),
    () => body.getTransform(mesh),
    () => body.getInterpolatedTransform(mesh),
    () => body.getLocalFrame(body.getTransform(), mesh),
    () => body.setTransform(mesh.position, mesh.rotation),
    () => body.setTargetTransform(mesh, 1),
  ]) {
    assertRefused(call, 'invalid-argument', /an object's `quaternion`/);
  }
  assert.deepEqual([...mesh.position, ...mesh.quaternion], [0, 0, 0, 0, 0, 0, 1]);
  body.getTransform({ position: mesh.position, rotation: mesh.quaternion });
  assertNear([...mesh.position, ...mesh.quaternion], [1, 2, 3, 0, 0.6, 0, 0.8]);
});

test('real props and levels collide as they look', { skip: !existsSync(DATA) && 'needs ../shared/data' }, async (t) => {
  // Node cannot decode images.
  const loader = registerGLTFPhysics(new GLTFLoader()).register(() => ({
    name: 'plain',
    loadTexture: async () => new THREE.Texture(),
  }));
  const files = ['props', 'levels'].flatMap((folder) =>
    readdirSync(join(DATA, folder)).map((name) => join(DATA, folder, name)),
  );
  for (const file of files.filter((name) => !name.endsWith('.txt'))) {
    const bytes = readFileSync(file);
    const isProp = file.endsWith('.glb');
    const object = isProp
      ? (await loader.parseAsync(new Uint8Array(bytes).buffer, '')).scene
      : new OBJLoader().parse(String(bytes));
    const world = createWorld(t);
    const body = createBodyFromObject(world, object);

    // One level is modelled 5 km from its origin, where a ray that passes within 2.4 mm of an edge hits it.
    const center = new THREE.Box3().setFromObject(object).getCenter(new Vector3());
    if (center.length() > 1000) {
      for (const { origin, translation, seen } of lookAt(object, 100)) {
        const hit = world.castRay(origin, translation);
        assert.equal(Boolean(hit), Boolean(seen));
        if (hit) assertNear(seen.face.normal.dot(seen.point.sub(hit.point)), 0, 0.005);
      }
      body.destroy();
      for (const { geometry } of object.children) geometry.translate(-center.x, -center.y, -center.z);
      object.position.copy(center);
      createBodyFromObject(world, object);
    }
    assertCollidesAsItLooks(world, object);
  }
});

test('no other entry point loads any of it', () => {
  const folder = join(ROOT, 'dist/wrapper');
  for (const file of readdirSync(folder).filter((name) => !name.startsWith('three-'))) {
    assert.doesNotMatch(readFileSync(join(folder, file), 'utf8'), /["']three["'/]|three-shared|SceneSync/, file);
  }
});
