// Breaking bodies, and the objects of the bodies that the engine itself makes and destroys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Player, World } from 'cairn-physics';
import { addBody, addGround, addStatic, assertNear, assertRefused, assertSameObjects, BALL } from './support.js';
import { createSpace, createWorld, CUBE, record, step, trace } from './support.js';

await init();

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A static pane, and a ball of 200 kg that reaches it in a few steps. */
function addRange(world, options) {
  addGround(world);
  const pane = addStatic(world, { type: 'box', halfExtents: [2, 1.5, 0.05] }, [0, 1.5, 0]).getBody();
  pane.setBreakable({ threshold: 400, pieces: 20, ...options });
  const flight = { position: [0.3, 1.6, -1], linearVelocity: [0, 0, 15], mass: 200 };
  return { pane, ball: addBody(world, flight, { type: 'sphere', radius: 0.2 }) };
}

/** Of the triangles with this mark. */
function areaOf({ vertices, normals, cut }, mark) {
  const areas = Array.from(cut, (own, triangle) => {
    const [ax, ay, az, ...others] = vertices.subarray(9 * triangle, 9 * triangle + 9);
    const [ux, uy, uz, vx, vy, vz] = others.map((value, i) => value - [ax, ay, az][i % 3]);
    const [x, y, z] = normals.subarray(9 * triangle);
    return own === mark ? (x * (uy * vz - uz * vy) + y * (uz * vx - ux * vz) + z * (ux * vy - uy * vx)) / 2 : 0;
  });
  return sum(areas);
}

test('fracture() replaces a body with pieces that have its mass and momentum', (t) => {
  const world = createSpace(t);
  const cube = addBody(world, { position: [5, 0, 0], linearVelocity: [1, 2, 3], angularVelocity: [0, 4, 0], mass: 30 });
  const pieces = cube.fracture({ point: [5.5, 0, 0], pieces: 9, seed: 7 });
  assert.equal(cube.isValid(), false);
  assert.equal(pieces.length, 9);
  assertSameObjects(world.getBodies(), pieces);
  assertNear(sum(pieces.map((piece) => piece.getMass())), 30, 1e-3);
  const momentum = (axis) => sum(pieces.map((piece) => piece.getMass() * piece.getLinearVelocity()[axis]));
  assertNear(['x', 'y', 'z'].map(momentum), [30, 60, 90], 1e-3);
  assert.ok(pieces[0].getPosition().x > 5.2 && pieces[0].getMass() < 30 / 9);
});

test('the seed picks the pattern, and the point is the centre unless it is given', (t) => {
  const massesFor = (options) => {
    const pieces = addBody(createSpace(t), { position: [5, 0, 0] }).fracture(options);
    return pieces.map((piece) => piece.getMass());
  };
  assert.deepEqual(massesFor(), massesFor({ point: [5, 0, 0], pieces: 16, seed: 0 }));
  assert.notDeepEqual(massesFor(), massesFor({ seed: 1 }));
});

test('a break on demand is heard at once, with meshes whose uncut faces are the old surface', (t) => {
  const world = createSpace(t);
  const cube = addBody(world, { userId: 12 });
  const [heard, heardByCube] = [record(world, 'fracture'), record(cube, 'fracture')];
  const pieces = cube.fracture({ point: [0, 0.5, 0], pieces: 6 });
  assert.equal(heardByCube.length, 1);
  const [{ body, userId, point, impulse, meshes, localPositions }] = heard;
  assert.ok(body === cube && userId === 12 && impulse === 0 && point.y === 0.5);
  assertSameObjects(heard[0].pieces, pieces);
  assertSameObjects(world.getFractureEvents()[0].pieces, pieces);
  assertNear(localPositions[3], Object.values(pieces[3].getPosition()));
  assertNear(sum(meshes.map((mesh) => areaOf(mesh, 0))), 6, 1e-4);
  assert.ok(meshes.every((mesh) => areaOf(mesh, 1) > 0));
  assert.deepEqual(pieces[2].getShapes()[0].getFractureMesh(), meshes[2]);
  step(world, 1);
  assert.equal(heard.length, 1);

  const loaded = World.load(world.save());
  t.after(() => loaded.destroy());
  assert.deepEqual(loaded.getBody(pieces[2].id).getFractureMesh(), meshes[2]);
});

test('a ball breaks a pane and goes on, and the end of their touch names the objects that began it', (t) => {
  const world = createWorld(t);
  const { pane, ball } = addRange(world);
  const [shape] = pane.getShapes();
  const [breaks, ends] = [record(pane, 'fracture'), record(ball, 'contactEnd')];
  step(world, 20);
  assert.equal(pane.isValid(), false);
  assert.equal(breaks.length, 1);
  assertNear(breaks[0].impulse, 200 * 15, 150);
  assert.ok(ends[0].otherBody === pane && ends[0].otherShape === shape);
  assert.ok(ball.getLinearVelocity().z > 6 && ball.getPosition().z > 1);
  assertSameObjects(
    world.getBodies().filter((body) => body.isDebris()),
    breaks[0].pieces,
  );
});

test('a rollback across the break brings the same objects back, and gives the same pieces', (t) => {
  const world = createWorld(t);
  const { pane } = addRange(world, { lifetime: 0.25 });
  const whole = world.snapshot();
  const hashes = trace(world, 10);
  const broken = world.snapshot(); // before anything has asked for a piece
  const pieces = world.getBodies().filter((body) => body.isDebris());
  const [shape] = pieces[0].getShapes();
  const removals = record(pieces[0], 'debrisRemoved');
  step(world, 15);
  assert.equal(world.getDebrisCount(), 0);

  world.restore(whole);
  assert.ok(pane.isValid() && !pieces[0].isValid() && world.getBody(pane.id) === pane);
  assert.deepEqual(trace(world, 10), hashes);
  assert.ok(world.getBody(pieces[0].id) !== pieces[0]);

  world.restore(broken);
  assertSameObjects(
    world.getBodies().filter((body) => body.isDebris()),
    pieces,
  );
  assert.equal(pieces[0].getShapes()[0], shape);
  step(world, 15);
  assert.deepEqual(
    removals.map(({ body, hasExpired }) => body === pieces[0] && hasExpired),
    [true, true],
  );
});

test('shapes that take the places of those that the engine destroyed do not take their ends', (t) => {
  const world = createSpace(t);
  const cubes = [0, 10].map((x) => addStatic(world, CUBE, [x, 0, 0]).getBody());
  const shapes = cubes.map((cube) => cube.getShapes()[0]);
  for (const x of [0, 10]) addBody(world, { position: [x, 0, -1.01], linearVelocity: [0, 0, 10] }, BALL);
  for (const cube of cubes) cube.setBreakable({ pieces: 3 });
  const ends = record(world, 'contactEnd');
  step(world, 2);
  assert.equal(world.getFractureEvents().length, 2);
  assert.ok(shapes.every((shape) => ends.some(({ shapeA }) => shapeA === shape)));
});

test('the limit removes the oldest pieces, even in the step that makes them, but none that is kept', (t) => {
  const world = createWorld(t);
  const old = addBody(world, { position: [9, 0.5, 0] }).fracture({ pieces: 2, lifetime: 5 });
  assert.equal(old[0].getDebrisLifetime(), 5);
  old[0].keepDebris();
  assert.equal(old[0].getDebrisLifetime(), Infinity);
  assert.equal(world.getDebrisLimit(), Infinity);
  world.setDebrisLimit(15);
  addRange(world);
  const [breaks, removals] = [record(world, 'fracture'), record(world, 'debrisRemoved')];
  while (breaks.length === 0) step(world, 1);
  assert.deepEqual([world.getDebrisLimit(), world.getDebrisCount(), world.getDebrisEvents().length], [15, 15, 6]);
  const oldest = [old[1], ...breaks[0].pieces.slice(0, 5)];
  assert.ok(oldest.every((piece, i) => removals[i].body === piece && !piece.isValid()));
  assert.deepEqual([breaks[0].meshes[4].cut.length, breaks[0].meshes[5].cut.length > 0], [0, true]);
  assert.ok(old[0].isValid());
});

test('a listener may break a body, or save one that has been struck', (t) => {
  const world = createWorld(t);
  const { pane, ball } = addRange(world);
  const bystander = addBody(world, { position: [9, 0.5, 0] });
  const breaks = record(world, 'fracture');
  const stop = ball.on('hit', () => {
    stop();
    pane.setBreakable(null);
    bystander.fracture({ pieces: 2 });
  });
  step(world, 20);
  assert.ok(pane.isValid() && ball.getPosition().z < 0);
  assert.ok(breaks.length === 1 && breaks[0].body === bystander);
});

test('a recording replays both kinds of break', (t) => {
  const world = createWorld(t);
  world.startRecording();
  addRange(world, { generations: 2, lifetime: 0.2 });
  addBody(world, { position: [9, 0.5, 0] }).fracture({ pieces: 5, focus: 0.2 });
  step(world, 25);
  const player = new Player(world.stopRecording());
  t.after(() => player.dispose());
  player.seekFrame(25);
  assert.equal(player.getDivergence(), null);
  assert.equal(player.getWorld().hash(), world.hash());
});

test('settings are read back, and bad ones are refused with the body whole', (t) => {
  const world = createWorld(t);
  const cube = addBody(world, {});
  assert.equal(cube.getBreakable(), null);
  const settings = { threshold: 5, pieces: 3, seed: 4e9, focus: 0.5, lifetime: Infinity, generations: 2 };
  cube.setBreakable(settings);
  assert.deepEqual(cube.getBreakable(), settings);

  const invalid = 'invalid-argument';
  assertRefused(() => cube.fracture({ pieces: 2000 }), invalid, /^fracture: pieces must be from 1 to 1024, got 2000/);
  assertRefused(() => cube.fracture({ piece: 2 }), invalid, /did you mean 'pieces'/);
  assertRefused(() => cube.fracture({ seed: 0.5 }), invalid, /seed must be an integer/);
  assertRefused(() => cube.setBreakable({ lifetime: -1 }), invalid, /lifetime/);
  assertRefused(() => cube.setBreakable(), invalid, /options must be an object/);
  assertRefused(() => addBody(world, {}, BALL).fracture(), invalid, /boxes, hulls or compounds/);
  assertRefused(() => world.setDebrisLimit(-1), invalid, /limit/);
  assert.deepEqual(cube.getBreakable(), settings);
  assert.equal(cube.fracture()[0].getBreakable().generations, 1);
  assertRefused(() => cube.fracture(), 'stale-handle', /^fracture: /);
});
