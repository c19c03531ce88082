// The glTF physics extensions: shapes, motion, materials, filters and triggers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createBodiesFromGLTF, init, SceneSync } from 'cairn-physics/three';
import { BoxGeometry, PlaneGeometry, TorusGeometry } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { addBody, assertNear, assertRefused, BALL, castDown, createWorld, GRAVITY } from './support.js';
import { QUARTER_TURN_Z, record, SECOND, step } from './support.js';
import { addGLTF, assertCollidesAsItLooks, loadGLTF, writeGLTF } from './three-support.js';

await init();

const { PI } = Math;
const SPACE = { gravity: [0, 0, 0] };
const shaped = (shape, more) => ({ geometry: { shape }, ...more });
const shapeOf = (type, fields) => ({ type, [type]: fields });
const CUBE = { type: 'box' };
const FLOOR = shapeOf('box', { size: [100, 1, 100] });

function assertNotes(notes, ...patterns) {
  assert.equal(notes.length, patterns.length, notes.join('\n'));
  for (const [i, pattern] of patterns.entries()) assert.match(notes[i], pattern);
}

test('each solid shape has its volume, exactly or with a note', async (t) => {
  const ball = (radius) => (4 / 3) * PI * radius ** 3;
  // Two caps and the frustum between them, for radii of 0.5 and 0.25 with centres 1 apart.
  const cap = (radius, height) => (PI * height ** 2 * (3 * radius - height)) / 3;
  const tapered = cap(0.5, 0.625) + cap(0.25, 0.1875) + (PI / 3) * 0.9375 * 0.9375 * (0.25 + 0.125 + 0.0625);
  for (const [shape, scale, volume, note] of [
    [{ type: 'sphere' }, [1, 1, 1], ball(0.5)],
    [shapeOf('sphere', { radius: 1 }), [-2, 2, 2], ball(2)],
    [{ type: 'sphere' }, [1, 2, 3], 6 * ball(0.5), /^it: its sphere is unevenly scaled/],
    [CUBE, [1, 1, 1], 1],
    [shapeOf('box', { size: [1, 2, 3] }), [2, -1, 1], 12],
    [CUBE, [1, 0, 1], 0.002, /thickened/],
    [{ type: 'capsule' }, [1, 1, 1], ball(0.25) + PI / 32],
    [{ type: 'capsule' }, [1, 2, 1], 2 * (ball(0.25) + PI / 32), /unevenly/],
    [shapeOf('capsule', { height: 1, radiusBottom: 0.5 }), [1, 1, 1], tapered, /capsule tapers/],
    [{ type: 'cylinder' }, [2, 3, 2], (12 * PI) / 32],
    [shapeOf('cylinder', { radiusTop: 0 }), [1, 1, 1], PI / 96],
    [shapeOf('cylinder', { height: 3, radiusBottom: 2, radiusTop: 1 }), [1, 1, 1], 7 * PI, /cylinder tapers/],
  ]) {
    const { body, notes } = await addGLTF(t, {
      shapes: [shape],
      nodes: [{ name: 'it', scale, motion: {}, collider: shaped(0) }],
    });
    assertNear(body('it').getMass() / 1000 / volume, 1, note ? 0.08 : 1e-4);
    assertNotes(notes, ...(note ? [note] : []));
  }
});

test('a cone points to its smaller end, mirrored or not, and glTF 2.1 has its shapes at the top', async (t) => {
  const nodes = [0, 1, 1].map((shape, i) => ({
    translation: [3 * i, 0, 0],
    scale: [1, i === 2 ? -1 : 1, 1],
    collider: shaped(shape),
  }));
  const json = writeGLTF({ nodes });
  delete json.extensions.KHR_implicit_shapes;
  json.shapes = [
    [0, 1],
    [1, 0],
  ].map(([radiusBottom, radiusTop]) => shapeOf('cylinder', { height: 2, radiusBottom, radiusTop }));
  const { world } = await addGLTF(t, json);
  assertNear(
    [0.5, 3.5, 6.5].map((x) => castDown(world, x, 0).point.y),
    [1, 0, 0],
    1e-3,
  );
});

test('a plane faces up, and has the bounds and sides that it is given', async (t) => {
  for (const [fields, motion, expected, ...notes] of [
    [{}, undefined, [true, true, true]],
    [{ sizeX: 2, sizeZ: 4 }, undefined, [true, false, false]],
    [{ sizeZ: 4, doubleSided: true }, undefined, [true, true, true], /cut to 2000 m/],
    [{ sizeX: 2, sizeZ: 4 }, { isKinematic: true }, [true, false, false]],
    [{ sizeX: 2, sizeZ: 4 }, {}, [true, false, true], /thickened/],
  ]) {
    const file = await addGLTF(t, {
      shapes: [shapeOf('plane', fields)],
      nodes: [{ translation: [0, 1, 0], motion, collider: shaped(0) }],
    });
    const { world } = file;
    const stopsFromBelow = world.castRay([0, 0, 0], [0, 2, 0]) ?? world.overlapPoint([0, 0, 0])[0];
    assert.deepEqual([castDown(world, 0.9, 1.9), castDown(world, 500, 0), stopsFromBelow].map(Boolean), expected);
    assertNear(castDown(world, 0, 0).point.y, 1, 0.002);
    assertNotes(file.notes, ...notes);
  }
});

test('geometry from a mesh or from a node and its children collides as it looks', async (t) => {
  const meshes = [new TorusGeometry(1, 0.4, 5, 8), new BoxGeometry()];
  const pose = { translation: [1, 2, 3], rotation: [0.6, 0, 0, 0.8], scale: [2, -1, 0.5] };
  const child = { mesh: 1, translation: [2, 0, 0], rotation: [0, 0.6, 0, 0.8] };
  for (const nodes of [
    [{ ...pose, mesh: 0, collider: { geometry: { mesh: 0 } } }],
    [{ ...pose, mesh: 0, children: [1], collider: { geometry: { node: 0 } } }, child],
    [
      { ...pose, mesh: 1, collider: { geometry: { node: 1, convexHull: true } } },
      { mesh: 1, isLoose: true },
    ],
    [
      { ...pose, mesh: 1, children: [1], motion: {}, collider: shaped(0) },
      { ...child, collider: shaped(0) },
    ],
  ]) {
    const { world, gltf, notes } = await addGLTF(t, { meshes, nodes, shapes: [CUBE] });
    assertCollidesAsItLooks(world, gltf.scene);
    assertNotes(notes);
  }
});

test('a moving mesh keeps its hole, and a convex one does not', async (t) => {
  const meshes = [new TorusGeometry(1, 0.3, 3, 5).rotateX(PI / 2)];
  const nodes = [false, true].map((convexHull, i) => ({
    name: `ring${i}`,
    translation: [5 * i, 0, 0],
    motion: {},
    collider: { geometry: { mesh: 0, convexHull } },
  }));
  const { world, notes, body } = await addGLTF(t, { meshes, nodes });
  assert.deepEqual(
    [0, 0.95, 5].map((x) => castDown(world, x, 0)?.body),
    [undefined, body('ring0'), body('ring1')],
  );
  assertNotes(notes, /^ring0: .* approximated by \d+ hulls/);
});

test("a body has the file's mass, centre, inertia, velocities and gravity", async (t) => {
  const motion = { mass: 4, centerOfMass: [1, 0, 0], inertiaDiagonal: [1, 2, 3], inertiaOrientation: QUARTER_TURN_Z };
  const nodes = [
    {
      name: 'given',
      rotation: QUARTER_TURN_Z,
      scale: [2, 2, 2],
      collider: shaped(0),
      motion: { ...motion, linearVelocity: [3, 0, 0], angularVelocity: [0, 1, 0], gravityFactor: 0.5 },
    },
    { name: 'weighed', translation: [9, 0, 0], collider: shaped(0), motion: { mass: 6 } },
  ];
  const { world, body } = await addGLTF(t, { shapes: [CUBE], nodes });
  assertNear(body('given').getMass(), 4);
  assertNear(body('given').getWorldCenter(), [0, 2, 0]);
  assertNear(body('given').getLocalRotationalInertia(), [2, 0, 0, 0, 1, 0, 0, 0, 3]);
  assertNear(body('given').getAngularVelocity(), [-1, 0, 0]);
  assertNear(body('weighed').getLocalRotationalInertia(), [1, 0, 0, 0, 1, 0, 0, 0, 1]);
  step(world, SECOND);
  assertNear(body('given').getLinearVelocity(), [0, 3 - GRAVITY / 2, 0], 1e-3);
});

test('a zero mass or moment is infinite, and a kinematic body keeps its velocity', async (t) => {
  const motions = {
    pinned: { mass: 0, inertiaDiagonal: [2, 2, 2] },
    upright: { mass: 1, inertiaDiagonal: [0, 2, 0], gravityFactor: 0 },
    immovable: { mass: 0, inertiaDiagonal: [0, 0, 0], linearVelocity: [0, 0, 1] },
    lift: { isKinematic: true, linearVelocity: [0, 1, 0] },
  };
  const nodes = Object.entries(motions).map(([name, motion], i) => ({
    name,
    motion,
    translation: [5 * i, 0, 0],
    collider: shaped(0),
  }));
  const { world, body } = await addGLTF(t, { shapes: [CUBE], nodes });
  body('pinned').applyAngularImpulse([2, 0, 0]);
  body('upright').applyAngularImpulse([2, 2, 2]);
  step(world, SECOND);
  assertNear(body('pinned').getPosition(), [0, 0, 0]);
  assertNear(body('pinned').getAngularVelocity(), [1, 0, 0], 1e-3);
  assertNear(body('upright').getAngularVelocity(), [0, 1, 0], 1e-3);
  assertNear(body('immovable').getPosition(), [10, 0, 1], 1e-3);
  assertNear(body('lift').getPosition(), [15, 1, 0], 1e-3);
});

test('descendants belong to a body unless they move themselves, and clones get bodies of their own', async (t) => {
  const nodes = [
    { name: 'cart', motion: {}, children: [1] },
    { translation: [2, 0, 0], collider: shaped(0), children: [2] },
    { name: 'load', translation: [0, 3, 0], motion: { gravityFactor: 0 }, collider: shaped(0) },
  ];
  const { world, gltf, made, body } = await addGLTF(t, { shapes: [CUBE], nodes });
  assertNear([body('cart').getMass(), body('load').getMass()], [1000, 1000], 0.01);
  assertNear(body('cart').getWorldCenter(), [2, 0, 0]);
  made.destroy();

  const [scene, sync] = [gltf.scene.clone(), new SceneSync(world)];
  scene.position.z = 7;
  createBodiesFromGLTF(world, gltf, { scene, sync });
  assert.equal(world.getBodies().length, 2);
  step(world, SECOND);
  sync.update();
  assertNear(scene.getObjectByName('cart').position, [0, -GRAVITY / 2, 0], 0.05);
  assertNear(scene.getObjectByName('load').getWorldPosition(scene.position.clone()), [2, 3, 7]);
});

function onFloor(floor, thing, { shape = CUBE, height = 0.5, motion = {} } = {}) {
  const nodes = [
    { name: 'floor', translation: [0, -0.5, 0], collider: shaped(0, { physicsMaterial: 0 }) },
    { name: 'thing', translation: [0, height, 0], motion, collider: shaped(1, { physicsMaterial: 1 }) },
  ];
  return { shapes: [FLOOR, shape], physicsMaterials: [floor, thing], nodes };
}

test('friction slows a slide, and restitution returns a bounce, by each combining rule', async (t) => {
  for (const [rule, mixed] of Object.entries({ average: 0.4, minimum: 0.2, maximum: 0.6, multiply: 0.12 })) {
    const slide = await addGLTF(
      t,
      onFloor(
        {},
        { staticFriction: 0.2, dynamicFriction: 0.2, frictionCombine: rule },
        { motion: { linearVelocity: [8, 0, 0] } },
      ),
    );
    step(slide.world, SECOND);
    assertNear(slide.body('thing').getLinearVelocity().x, 8 - mixed * GRAVITY, 0.1);
    const thrown = { shape: { type: 'sphere' }, height: 1, motion: { linearVelocity: [0, -5, 0] } };
    const bounce = await addGLTF(
      t,
      onFloor({ restitution: 0.6, restitutionCombine: rule }, { restitution: 0.2 }, thrown),
      SPACE,
    );
    step(bounce.world, 20);
    assertNear(bounce.body('thing').getLinearVelocity().y, 5 * mixed, 0.05);
    assertNotes([...slide.notes, ...bounce.notes]);
  }
});

test('of two combining rules, the earlier of average, minimum, maximum and multiply wins', async (t) => {
  const mixed = { average: 0.4, minimum: 0.2, maximum: 0.6 };
  for (const [floor, thing, winner] of [
    ['maximum', 'average', 'average'],
    ['minimum', 'multiply', 'minimum'],
    ['multiply', 'maximum', 'maximum'],
  ]) {
    const slippery = { staticFriction: 0.2, dynamicFriction: 0.2, frictionCombine: thing };
    const slide = await addGLTF(
      t,
      onFloor({ frictionCombine: floor }, slippery, { motion: { linearVelocity: [8, 0, 0] } }),
    );
    step(slide.world, SECOND);
    assertNear(slide.body('thing').getLinearVelocity().x, 8 - mixed[winner] * GRAVITY, 0.1);
    assertNotes(slide.notes);
  }
});

test('what a material loses is noted', async (t) => {
  const { notes } = await addGLTF(t, onFloor({ restitution: 2 }, { dynamicFriction: 0.2 }));
  assertNotes(notes, /^floor: its restitution of 2/, /^thing: its static friction of 0.6/);
});

test('two shapes collide only if each accepts the other', async (t) => {
  for (const [floor, thing, collides] of [
    [{ collideWithSystems: ['a'] }, { collisionSystems: ['a', 'b'] }, true],
    [{ collideWithSystems: ['a'] }, { collisionSystems: ['b'] }, false],
    [{ collideWithSystems: [] }, { collisionSystems: ['b'] }, false],
    [{ notCollideWithSystems: ['a'] }, { collisionSystems: ['b'] }, true],
    [{ notCollideWithSystems: ['a'] }, { collisionSystems: ['a', 'b'] }, false],
    [
      { collisionSystems: ['g'], collideWithSystems: ['a'] },
      { collisionSystems: ['a'], notCollideWithSystems: ['g'] },
      false,
    ],
  ]) {
    const description = { ...onFloor({}, {}), collisionFilters: [floor, thing] };
    for (const [i, node] of description.nodes.entries()) node.collider.collisionFilter = i;
    const { world, body } = await addGLTF(t, description);
    step(world, 30);
    assert.equal(body('thing').getPosition().y > 0.4, collides, JSON.stringify([floor, thing]));
  }
});

test('triggers sense and weigh nothing, and those in a list act as one', async (t) => {
  const nodes = [
    { name: 'zone', trigger: { nodes: [1, 2] }, children: [1, 2] },
    { trigger: shaped(0) },
    { name: 'lower', translation: [0, -1, 0], trigger: { geometry: { mesh: 0 } } },
    { name: 'picky', trigger: shaped(0, { collisionFilter: 0 }) },
    { name: 'carrier', translation: [9, 0, 0], motion: {}, collider: shaped(0), trigger: shaped(0) },
  ];
  const description = {
    nodes,
    shapes: [CUBE],
    meshes: [new BoxGeometry()],
    collisionFilters: [{ collideWithSystems: ['player'] }],
  };
  const { world, body, trigger, notes } = await addGLTF(t, description, SPACE);
  assertNear(body('carrier').getMass(), 1000, 0.01);
  const [begins, ends] = [record(world, 'sensorBegin'), record(world, 'sensorEnd')];
  const visitor = addBody(world, { position: [0, 2, 0], linearVelocity: [0, -3, 0] }, { ...BALL, radius: 0.1 });
  step(world, SECOND);
  assert.deepEqual([begins.map(({ sensor }) => sensor === trigger('zone')), ends.length], [[true], 0]);
  step(world, SECOND);
  assert.deepEqual([begins.length, ends.length, visitor.getLinearVelocity().y], [1, 1, -3]);
  assertNotes(notes, /^lower: its mesh must be solid/);
});

test('whatever is left out is reported by the name of its node, on the console by default', async (t) => {
  const nodes = [
    { name: 'typo', motion: { mas: 2 }, collider: shaped(0) },
    { name: 'foreign', extensions: { OMI_physics_body: {} } },
    { name: 'elsewhere', isLoose: true, collider: shaped(0) },
    { name: 'no size', scale: [0, 0, 0], collider: shaped(0) },
    { collider: shaped(1) },
    { name: 'sheet', collider: { geometry: { mesh: 0, convexHull: true } } },
  ];
  const { world, gltf, notes } = await addGLTF(t, {
    nodes,
    shapes: [CUBE, { type: 'torus' }],
    meshes: [new PlaneGeometry()],
  });
  assertNotes(
    notes,
    /^typo: 'mas' .* nearest known is mass/,
    /^foreign: .*OMI/,
    /^elsewhere: it is not in this scene/,
    /^no size: its scale is zero/,
    /^#4: .* unknown type 'torus'/,
    /^sheet: its hull is flat/,
  );
  const warn = t.mock.method(console, 'warn', () => {});
  createBodiesFromGLTF(world, gltf);
  assert.equal(warn.mock.callCount(), 6);
});

test('a mesh with no area is left out, and the centre of a kinematic body is noted', async (t) => {
  const motion = { isKinematic: true, centerOfMass: [2, 0, 0], angularVelocity: [0, 0, 1] };
  const { notes, body, world } = await addGLTF(t, {
    shapes: [CUBE],
    meshes: [new PlaneGeometry()],
    nodes: [
      { name: 'edge', scale: [1, 0, 1], collider: { geometry: { mesh: 0 } } },
      { name: 'arm', motion, collider: shaped(0), children: [2] },
      { translation: [0, 3, 0], collider: shaped(0) },
    ],
  });
  assertNotes(notes, /^edge: its geometry has no area/, /^arm: .* turns about its origin/);
  step(world, SECOND);
  assertNear(body('arm').getPosition(), [0, 0, 0]);
});

test('a malformed file is refused with the cause', async () => {
  for (const [description, message] of [
    [
      { nodes: [{ name: 'a', collider: shaped(3) }] },
      /node 'a': .*collider.geometry.shape must be an index into shapes, of which the file has 0, got 3/,
    ],
    [{ nodes: [{ collider: {} }] }, /node '#0': .*collider.geometry is missing/],
    [{ nodes: [{ collider: { geometry: {} } }] }, /exactly one of shape, node, mesh/],
    [{ nodes: [{ motion: { mass: '2' } }] }, /motion.mass must be a number of at least 0, got '2'/],
    [{ nodes: [{ motion: { linearVelocity: [1, 2] } }] }, /linearVelocity must be an array of 3 numbers/],
    [{ nodes: [{ translation: [0, null, 0] }] }, /translation\[1\] must be a number, got null/],
    [{ nodes: [{ children: [1] }, { children: [0] }] }, /its own ancestor/],
    [{ nodes: [{ trigger: { nodes: [0] } }] }, /not a descendant with a trigger/],
    [{ nodes: [], shapes: [shapeOf('sphere', { radius: -1 })] }, /shapes\[0\].sphere.radius must be/],
    [{ nodes: [], physicsMaterials: [{ frictionCombine: 'mean' }] }, /frictionCombine must be one of 'average'/],
    [
      { nodes: [], physicsJoints: [{ limits: [{ linearAxes: [0], min: 2, max: 1 }] }] },
      /limits\[0\] has a min of 2, above its max of 1/,
    ],
  ]) {
    await assert.rejects(loadGLTF(writeGLTF(description)), { code: 'bad-data', message });
  }
});

test('what the engine refuses names its node, and leaves nothing behind', async (t) => {
  const world = createWorld(t);
  const json = writeGLTF({
    shapes: [CUBE],
    nodes: [{ collider: shaped(0) }, { name: 'vast', scale: [1e30, 1, 1], collider: shaped(0) }],
  });
  const gltf = await loadGLTF(json);
  assertRefused(() => createBodiesFromGLTF(world, gltf), 'invalid-argument', /node 'vast': addShape/);
  assert.equal(world.getBodies().length, 0);
  const plain = await new GLTFLoader().parseAsync(JSON.stringify({ ...json, extensionsRequired: [] }), '');
  assertRefused(() => createBodiesFromGLTF(world, plain), 'invalid-argument', /call registerGLTFPhysics/);
});
