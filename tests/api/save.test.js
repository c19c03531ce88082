// Saves: world.save(), World.load(), world.load() and stripSave().
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCompound, createGridMesh, createRock, getByteCount, init, stripSave, World } from 'cairn-physics';
import { addBody, addGround, addLayer, addRestingCube, addStatic, assertRefused, BALL, CUBE } from './support.js';
import {
  assertSameObjects,
  createTerrain,
  createWorld,
  DT,
  record,
  SECOND,
  step,
  testRefusals,
  trace,
} from './support.js';

await init();

function load(t, bytes, options) {
  const world = World.load(bytes, options);
  t.after(() => {
    world.validate();
    world.destroy();
  });
  return world;
}

/** A ball that has just hit a layer of cubes. */
function createCrash(t) {
  const world = createWorld(t, { name: 'crash', gravity: [0, -9, 0] });
  addGround(world);
  addLayer(world, 4, 0.5);
  const ball = addBody(world, { position: [-3, 0.6, 1.4], linearVelocity: [30, 0, 0], name: 'ball', userId: 7 }, BALL);
  step(world, 7);
  assert.ok(ball.getLinearVelocity().x < 20);
  return { world, ball };
}

test('a world saved mid-impact goes on bit for bit, with its ids, names and settings', (t) => {
  const { world, ball } = createCrash(t);
  const bytes = world.save();
  assert.ok(bytes instanceof Uint8Array);
  const copy = load(t, bytes, { broadPhase: 'spatialHash', userData: 'mine' });
  assert.deepEqual(copy.getLoadReport(), { ...copy.getLoadReport(), continuation: 'used', callbacks: [] });
  assert.equal(world.getLoadReport(), null);
  assert.deepEqual([copy.getName(), copy.getGravity().y, copy.userData], ['crash', -9, 'mine']);
  assert.deepEqual([copy.getBody(ball.id).getName(), copy.getBody(ball.id).getUserId()], ['ball', 7]);
  assert.equal(copy.getBody(ball.id), copy.getBodies().at(-1));

  assert.deepEqual(trace(copy, SECOND), trace(world, SECOND));
  assert.equal(copy.createBody().id, world.createBody().id);
  assert.deepEqual(copy.save(), world.save());
});

test('listeners and user data are not in a save', (t) => {
  const { world, ball } = createCrash(t);
  const before = world.save();
  ball.userData = { lives: 3 };
  ball.on('hit', () => {});
  world.on('contactBegin', () => {});
  assert.deepEqual(world.save(), before);
});

test('a load into a world retires its objects, and keeps its listeners and its snapshots', (t) => {
  const { world, cube } = addRestingCube(t);
  cube.userData = 'old';
  const begins = record(world, 'contactBegin');
  const snapshot = world.snapshot();
  const oldHash = world.hash();

  const crash = createCrash(t).world;
  assert.equal(world.load(crash.save()).continuation, 'used');
  assert.equal(cube.isValid(), false);
  assert.equal(world.getBody(cube.id).userData, undefined);
  assertRefused(() => cube.getPosition(), 'stale-handle', /^getPosition: the body has been destroyed, or discarded/);
  const expected = record(crash, 'contactBegin');
  assert.deepEqual(trace(world, SECOND), trace(crash, SECOND));
  const idsOf = (events) => events.map(({ shapeA, shapeB }) => [shapeA.id, shapeB.id]);
  assert.ok(expected.length > 0);
  assert.deepEqual(idsOf(begins), idsOf(expected));

  const loaded = world.getBody(cube.id);
  world.restore(snapshot);
  assert.equal(world.hash(), oldHash);
  assert.equal(world.getBody(cube.id), cube);
  assert.deepEqual([cube.isValid(), loaded.isValid()], [true, false]);
});

test("a loaded world's objects outlast a restore to before they were first asked for", (t) => {
  const source = createWorld(t);
  addGround(source);
  const { id } = addBody(source, { position: [0, 0.6, 0] });
  source.createRagdoll({ position: [5, 1, 0] });
  const world = load(t, source.save());
  const snapshot = world.snapshot();

  const list = () => {
    const bodies = world.getBodies();
    return [...bodies, ...bodies.flatMap((body) => body.getShapes()), ...world.getJoints(), ...world.getRagdolls()];
  };
  const objects = list();
  const begins = record(world.getBody(id), 'contactBegin');
  world.restore(snapshot);
  assertSameObjects(list(), objects);
  step(world, SECOND);
  assert.equal(begins.length, 1);
});

test('a listener can load, and the events of the old world stop there', (t) => {
  const world = createWorld(t);
  addGround(world);
  addLayer(world, 2, 0.5);
  const crash = createCrash(t).world;
  let count = 0;
  world.on('contactBegin', () => count++ === 0 && world.load(crash.save()));
  world.step(DT);
  assert.deepEqual([count, world.hash()], [1, crash.hash()]);
});

test('a load releases the drawables of the shapes that it replaces', (t) => {
  const released = [];
  const { world } = addRestingCube(t, {
    createDebugShape: (shape) => shape.id,
    destroyDebugShape: (id) => released.push(id),
  });
  world.draw({ drawShape() {} });
  world.load(world.save());
  assert.equal(new Set(released).size, 2);
});

test('the end of a touch with a body destroyed just before the save is still sent', (t) => {
  const { world, ground, cube } = addRestingCube(t);
  step(world, 2);
  cube.destroy();
  const copy = load(t, world.save());
  const ends = record(copy, 'contactEnd');
  step(copy, 2);
  assert.equal(ends.length, 1);
  assert.equal(ends[0].bodyA, copy.getBody(ground.id));
  assert.deepEqual([ends[0].bodyB.id, ends[0].bodyB.isValid()], [cube.id, false]);
});

test('layers keep their bits, and a new name takes the next', (t) => {
  const world = createWorld(t);
  addStatic(world, { ...CUBE, layer: 'walls', collidesWith: ['players', 'débris'] });
  assert.throws(() => addStatic(world, { ...BALL, layer: 'never', radius: -1 }));
  const bytes = world.save();
  const other = createWorld(t);
  addStatic(other, { ...CUBE, layer: 'gone' });
  other.load(bytes);

  for (const copy of [load(t, bytes), other]) {
    assert.ok(copy.castRay([0, 5, 0], [0, -9, 0], { layers: 'walls' }));
    assert.equal(copy.castRay([0, 5, 0], [0, -9, 0], { layers: 'gone' }), null);
    assert.equal(BigInt(addStatic(copy, { ...CUBE, layer: 'débris' }).getFilter().categoryBits), 8n);
    assert.equal(BigInt(addStatic(copy, { ...CUBE, layer: 'new' }).getFilter().categoryBits), 16n);
  }
});

test('a load reports the callbacks that the saved world had, and takes new ones', (t) => {
  const preSolveCallback = () => false;
  const world = createWorld(t, { preSolveCallback, frictionCallback: () => 0 });
  addGround(world);
  addBody(world, { position: [0, 0.5, 0] }, { ...CUBE, enablePreSolveEvents: true });
  step(world, 5);
  const copy = load(t, world.save(), { preSolveCallback });
  assert.deepEqual(copy.getLoadReport().callbacks, ['frictionCallback', 'preSolveCallback']);
  assert.deepEqual(trace(copy, 20), trace(world, 20));
});

test('without its continuation a save is smaller, has the same contacts, and begins none again', (t) => {
  const { world, cube } = addRestingCube(t);
  step(world, 5);
  const bytes = stripSave(world.save());
  assert.deepEqual(bytes, world.save({ omitContinuation: true }));
  assert.ok(bytes.length < world.save().length);

  const copy = load(t, bytes);
  assert.equal(copy.getLoadReport().continuation, 'absent');
  assert.equal(copy.hash(), world.hash());
  assert.deepEqual(copy.getBody(cube.id).getContactData()[0].points, cube.getContactData()[0].points);
  const events = [record(copy, 'contactBegin'), record(copy, 'contactEnd')];
  step(copy, SECOND);
  assert.deepEqual(events, [[], []]);
});

test('geometry can be left out, and is found by its content', (t) => {
  const makeLevel = () => ({
    mesh: createGridMesh(40, 40, 1),
    heightField: createTerrain(33, 33),
    hull: createRock(0.5),
    compound: createCompound([CUBE, { ...BALL, position: [0, 1, 0] }]),
  });
  const world = createWorld(t);
  const level = makeLevel();
  for (const [type, asset] of Object.entries(level)) addStatic(world, { type, [type]: asset });
  addBody(world, { position: [5, 0.6, 5] });
  step(world, 20);

  const whole = world.save();
  const bare = world.save({ omitGeometry: true });
  assert.ok(bare.length < whole.length / 5);
  assert.deepEqual(world.save({ sharedGeometry: Object.values(level) }), bare);
  assert.deepEqual(load(t, bare, { sharedGeometry: Object.values(makeLevel()) }).save(), whole);

  const lacksMesh = world.save({ sharedGeometry: [level.mesh] });
  const message = `World.load: sharedGeometry must have the mesh with the hash ${level.mesh.getHash()}, which the save left out`;
  assertRefused(() => World.load(lacksMesh, { sharedGeometry: [level.hull] }), 'invalid-argument', message);

  const copy = load(t, whole);
  step(copy, 5);
  copy.load(bare);
  assert.deepEqual(copy.save(), whole);
});

test('a refused World.load() leaves no world behind', () => {
  const before = getByteCount();
  assertRefused(() => World.load(new Uint8Array(100)), 'bad-data', 'World.load: the data is not a Cairn save');
  assert.ok(getByteCount() <= before);
});

testRefusals('a save with bytes changed or missing is refused', 'bad-data', ({ world, twin }) => {
  twin.world.setName('twin');
  const bytes = twin.world.save();
  const changed = (place) => bytes.map((byte, i) => (i === place ? byte ^ 0x10 : byte));
  return [
    ...Array.from(bytes, (_, place) => [() => world.load(changed(place)), /^load: the (save is|data is not a Cairn)/]),
    ...Array.from(bytes, (_, size) => [() => world.load(bytes.subarray(0, size)), /cut short|not a Cairn save/]),
    [() => stripSave(changed(99)), 'stripSave: the save is damaged: its checksum does not match'],
  ];
});

testRefusals('saving and loading refuse bad arguments', 'invalid-argument', ({ world }) => [
  [() => world.load([1, 2]), /^load: bytes must be a Uint8Array/],
  [() => world.save({ omitGeometri: true }), /did you mean 'omitGeometry'/],
  [() => world.save({ sharedGeometry: [CUBE] }), /^save: sharedGeometry\[0\] must be a hull, a mesh/],
  [() => world.load(world.save(), { sharedGeometry: 3 }), 'load: sharedGeometry must be an array, got 3'],
  [() => World.load(world.save(), { gravity: [0, 0, 0] }), /^World.load: unknown option 'gravity'/],
]);

test('a callback can neither save nor load its world', (t) => {
  const { world } = addRestingCube(t);
  const bytes = world.save();
  world.setFrictionCallback(() => {
    assertRefused(() => world.save(), 'world-locked', /^save: a callback cannot save/);
    assertRefused(() => world.load(bytes), 'world-locked', /^load: a callback cannot change/);
    throw new RangeError('asked');
  });
  assert.throws(() => world.step(DT), RangeError);
});
