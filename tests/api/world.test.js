// What each of a world's settings, reports and batch calls does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getByteCount, getLogCallback, init, isSimdSupported, Player, setLogCallback, World } from 'cairn-physics';
import { addBody, addGround, addLayer, addRestingCube, assertNear, assertRefused, BALL } from './support.js';
import { createSpace, createWorld, CUBE, DT, GRAVITY, SECOND, step, stepUntilAsleep, trace } from './support.js';

await init();

/** By option: its default, another value, its setter and its getter. */
const SETTINGS = {
  enableSleep: [true, false, 'enableSleeping', 'isSleepingEnabled'],
  enableContinuous: [true, false, 'enableContinuous', 'isContinuousEnabled'],
  enableWarmStarting: [true, false, 'enableWarmStarting', 'isWarmStartingEnabled'],
  enableKinematicStaticSoftness: [false, true, 'enableKinematicStaticSoftness', 'isKinematicStaticSoftnessEnabled'],
  enableKinematicSpeculation: [false, true, 'enableKinematicSpeculation', 'isKinematicSpeculationEnabled'],
  enableTravelSpeculation: [false, true, 'enableTravelSpeculation', 'isTravelSpeculationEnabled'],
  restitutionThreshold: [1, 2.5, 'setRestitutionThreshold', 'getRestitutionThreshold'],
  hitEventThreshold: [1, 3.5, 'setHitEventThreshold', 'getHitEventThreshold'],
  maximumLinearSpeed: [400, 20, 'setMaximumLinearSpeed', 'getMaximumLinearSpeed'],
  frictionCallback: [null, () => 1, 'setFrictionCallback', 'getFrictionCallback'],
  restitutionCallback: [null, () => 0, 'setRestitutionCallback', 'getRestitutionCallback'],
  customFilterCallback: [null, () => true, 'setCustomFilterCallback', 'getCustomFilterCallback'],
  preSolveCallback: [null, () => false, 'setPreSolveCallback', 'getPreSolveCallback'],
  broadPhase: ['tree', 'spatialHash', 'setBroadPhase', 'getBroadPhase'],
  cellSize: [2, 0.5, 'setCellSize', 'getCellSize'],
  simd: ['wasm128', 'wasm128', 'setSimd', 'getSimd'],
  name: ['', 'arena', 'setName', 'getName'],
  userId: [0, 2 ** 40, 'setUserId', 'getUserId'],
  userData: [undefined, { level: 1 }, 'setUserData', 'getUserData'],
};

for (const [option, [initial, value, setter, getter]] of Object.entries(SETTINGS)) {
  test(`${option} is set by its option and by ${setter}(), and changes nothing else`, (t) => {
    const changed = createWorld(t);
    assert.equal(changed[getter](), initial);
    changed[setter](value);
    for (const world of [changed, createWorld(t, { [option]: value })]) {
      for (const [other, [otherInitial, , , otherGetter]] of Object.entries(SETTINGS)) {
        assert.equal(world[otherGetter](), other === option ? value : otherInitial);
      }
    }
  });
}

test('gravity accelerates a body up to the maximum speed', (t) => {
  const world = createWorld(t, { maximumLinearSpeed: 8 });
  assertNear(world.getGravity(), [0, -GRAVITY, 0]);
  world.setGravity([5, 0, 0]);
  const body = addBody(world, {});
  step(world, SECOND);
  assertNear(body.getLinearVelocity(), [5, 0, 0], 1e-3);
  step(world, SECOND);
  assertNear(body.getLinearVelocity(), [8, 0, 0], 1e-3);
});

test('each sub-step integrates once, and a step of zero moves nothing', (t) => {
  for (const subSteps of [1, 4, 10]) {
    const world = createWorld(t);
    const body = addBody(world, {});
    world.step(0);
    world.step(1, subSteps === 4 ? undefined : subSteps);
    assertNear(body.getPosition().y, (-GRAVITY * (subSteps + 1)) / (2 * subSteps), 1e-4);
  }
});

test('halving the contact frequency makes a resting cube sink four times as far', (t) => {
  const [stiff, soft] = [10, 5].map((hertz) => {
    const { world, cube } = addRestingCube(t, { contactHertz: 20, contactDampingRatio: 4, contactSpeed: 2 });
    assert.deepEqual(world.getContactTuning(), { hertz: 20, dampingRatio: 4, speed: 2 });
    world.setContactTuning(hertz, 1, 3);
    assert.deepEqual(world.getContactTuning(), { hertz, dampingRatio: 1, speed: 3 });
    step(world, SECOND);
    return 0.5 - cube.getPosition().y;
  });
  assertNear(soft / stiff, 4, 0.2);
});

test('only continuous collision stops a fast ball at a thin wall', (t) => {
  for (const enableContinuous of [true, false]) {
    const world = createSpace(t, { enableContinuous });
    addBody(world, { type: 'static', position: [7.5, 0, 0] }, { ...CUBE, halfExtents: [0.02, 2, 2] });
    const ball = addBody(world, { linearVelocity: [300, 0, 0] }, { ...BALL, radius: 0.05 });
    step(world, 5);
    assert.equal(ball.getPosition().x < 7.5, enableContinuous);
  }
});

test('mixing callbacks get both materials, and their answers rule the contact', (t) => {
  const calls = [];
  function frictionCallback(a, materialA, b, materialB) {
    calls.push(
      Object.fromEntries([
        [materialA, a],
        [materialB, b],
      ]),
    );
    return 0;
  }
  const world = createWorld(t, { frictionCallback, restitutionCallback: () => 0.5 });
  addGround(world, { friction: 0.25, userMaterialId: 7 });
  const material = { friction: 0.75, userMaterialId: 2n ** 63n };
  const ball = addBody(world, { position: [0, 0.5, 0], linearVelocity: [3, -4, 0] }, { ...BALL, ...material });
  step(world, 1);
  assert.deepEqual(calls, [{ 7: 0.25, [2n ** 63n]: 0.75 }]);
  assertNear(ball.getLinearVelocity(), [3, 2, 0], 0.2);

  world.setFrictionCallback(null);
  assert.equal(world.getFrictionCallback(), null);
  step(world, 2 * SECOND);
  assertNear(ball.getLinearVelocity().x, (5 / 7) * 3, 0.02);
});

test('a mixing callback that fails counts as the default, and its error comes out of step() after it ends', (t) => {
  const fault = new RangeError('mine');
  function throwFault() {
    throw fault;
  }
  const failures = [
    [throwFault, (error) => error === fault],
    [() => '1', { message: "step: the answer of frictionCallback must be a number, got '1'" }],
  ];
  for (const [frictionCallback, expected] of failures) {
    const [scene, twin] = [addRestingCube(t, { frictionCallback }), addRestingCube(t)];
    let beginCount = 0;
    scene.world.on('contactBegin', () => beginCount++);
    for (const { cube } of [scene, twin]) cube.setLinearVelocity([3, 0, 0]);
    assert.throws(() => scene.world.step(DT), expected);
    twin.world.step(DT);
    assert.equal(beginCount, 1);
    assert.deepEqual(trace(scene.world, 10), trace(twin.world, 10));
  }
});

test('a ray sees a body at once after its creation, a teleport or a restore', (t) => {
  const world = createWorld(t);
  const castDown = (x) => world.castRay([x, 10, 0], [0, -20, 0]);
  const body = addBody(world, {}, { ...CUBE, userMaterialId: 9 });
  const { body: hitBody, shape, point, normal, fraction, ...rest } = castDown(0);
  assert.ok(hitBody === body && shape === body.getShapes()[0]);
  assertNear(point, [0, 0.5, 0]);
  assertNear(normal, [0, 1, 0]);
  assertNear(fraction, 9.5 / 20);
  assert.deepEqual(rest, { userMaterialId: 9, triangleIndex: -1, childIndex: -1 });

  const snapshot = world.snapshot();
  body.setTransform([50, 0, 0], [0, 0, 0, 1]);
  assert.ok(castDown(0) === null && castDown(50).body === body);
  world.restore(snapshot);
  assert.ok(castDown(50) === null && castDown(0).body === body);
});

test('a ray passes over the shapes that its filter or theirs excludes', (t) => {
  const world = createWorld(t);
  const upper = addBody(world, { position: [0, 2, 0] }, { ...BALL, filter: { categoryBits: 2, maskBits: 1 } });
  const lower = addBody(world, {}, BALL);
  const bodyHit = (options) => world.castRay([0, 10, 0], [0, -20, 0], options).body;
  assert.equal(bodyHit({}), upper);
  assert.equal(bodyHit({ maskBits: ~2 }), lower);
  assert.equal(bodyHit({ categoryBits: 4n }), lower);
  assert.equal(bodyHit({ filter: { maskBits: 1 } }), lower);
});

test('poses and matrices read in a batch agree with each body', (t) => {
  const world = createWorld(t);
  const bodies = addLayer(world, 5, 1e7).reverse();
  bodies.forEach((body, i) => body.setAngularVelocity([i / 10, 1, -2]));
  step(world, 10);
  const poses = bodies.flatMap((body) => [...body.getPosition([]), ...body.getRotation([])]);
  assert.deepEqual(world.readPoses(bodies), Float64Array.from(poses));
  assert.deepEqual(world.readPoses(bodies, []), poses);
  const roomy = new Float32Array(poses.length + 1).fill(-1);
  assert.equal(world.readPoses(bodies, roomy), roomy);
  assert.deepEqual(roomy, Float32Array.from([...poses, -1]));

  const axes = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const matrixOf = (body) => [
    ...axes.flatMap((axis) => [...body.getWorldVector(axis, []), 0]),
    ...body.getPosition([]),
    1,
  ];
  assertNear(world.readMatrices(bodies, []), bodies.flatMap(matrixOf));
  assert.ok(world.readMatrices(bodies) instanceof Float32Array);
});

test('the moved bodies are those that were awake and still exist', (t) => {
  const { world, ground, cube } = addRestingCube(t);
  stepUntilAsleep(world);
  const [falling, doomed] = [5, 10].map((x) => addBody(world, { position: [x, 9, 0] }));
  step(world, 1);
  const events = world.getBodyEvents();
  assert.deepEqual(events.map(({ body }) => body.id).sort(), [falling.id, doomed.id].sort());
  for (const { body, transform, fellAsleep } of events) {
    assert.deepEqual([transform, fellAsleep], [body.getTransform(), false]);
  }

  doomed.destroy();
  const out = [cube, cube, cube];
  assert.equal(world.getMovedBodies(out), out);
  assert.ok(out.length === 1 && out[0] === falling);
  assert.deepEqual(
    world.getBodies().map(({ id }) => id),
    [ground.id, cube.id, falling.id],
  );
});

test('counters, the profile and memory statistics describe the world', (t) => {
  const before = getByteCount();
  const world = new World();
  addGround(world);
  addLayer(world, 10, 0.5);
  step(world, 3);
  const { bodyCount, awakeBodyCount, contactCount, stepCount, byteCount } = world.getCounters();
  assert.deepEqual([bodyCount, awakeBodyCount, contactCount, stepCount], [101, 100, 100, 3]);
  const { step: whole, ...stages } = world.getProfile();
  assert.ok(whole > 0 && Object.values(stages).every((time) => time >= 0 && time <= whole));
  const { total, ...parts } = world.getMemoryStats();
  assert.equal(
    total,
    Object.values(parts).reduce((sum, bytes) => sum + bytes),
  );
  assert.equal(total, byteCount);
  assert.ok(getByteCount() > before);

  t.after(() => setLogCallback(null));
  const lines = [];
  setLogCallback((line) => lines.push(line));
  world.dumpMemoryStats();
  assert.match(lines.join('\n'), /bodies/);
  world.destroy();
  assert.equal(world.isValid(), false);
  assert.ok(getByteCount() <= before);
});

test('the log callback hears of refusals as they are thrown', (t) => {
  const lines = [];
  const log = (line) => lines.push(line);
  setLogCallback(log);
  t.after(() => setLogCallback(null));
  assert.equal(getLogCallback(), log);
  const message = 'addShape: radius must be greater than 0, got -1';
  assertRefused(() => addBody(createWorld(t), {}, { ...BALL, radius: -1 }), 'invalid-argument', message);
  assert.deepEqual(lines, [message]);
});

test('an instruction set that wasm lacks is refused', (t) => {
  assert.deepEqual([isSimdSupported('wasm128'), isSimdSupported('avx2')], [true, false]);
  assertRefused(() => createWorld(t).setSimd('avx2'), 'invalid-argument', /^setSimd: /);
});

test('a player repeats a recording, hash for hash, in a world that can be read', (t) => {
  const world = createWorld(t);
  assertRefused(() => world.getRecordingDigest(), 'invalid-argument', /call startRecording\(\) first/);
  world.startRecording();
  addGround(world);
  const cube = addBody(world, { position: [0, 1, 0], angularVelocity: [1, 2, 3], name: 'die' });
  world.castRay([0, 5, 0], [0, -10, 0]);
  const firstDigest = world.getRecordingDigest();
  const hashes = trace(world, 40);
  const digest = world.getRecordingDigest();
  const player = new Player(world.stopRecording());
  assert.match(digest, /^[0-9a-f]{16}$/);
  assert.notEqual(digest, firstDigest);
  assert.equal(world.getRecordingDigest(), digest);

  const replay = player.getWorld();
  const replayed = [];
  while (player.stepFrame()) replayed.push(replay.hash());
  assert.deepEqual(replayed, hashes);
  assert.deepEqual([player.hasDiverged(), player.getDigest()], [false, digest]);
  assert.equal(replay.getBody(cube.id).getName(), 'die');
  assert.equal(replay.getBody(cube.id), replay.getBodies()[1]);
  assertRefused(() => replay.destroy(), 'invalid-argument', /belongs to a player/);
  player.dispose();
  assert.equal(replay.isValid(), false);
});

test('the spatial hash gives the hashes that the tree does, even when switched between steps', (t) => {
  const [steady, switched] = [createWorld(t), createWorld(t, { broadPhase: 'spatialHash', cellSize: 0.7 })];
  for (const world of [steady, switched]) {
    addGround(world);
    for (const y of [1, 2.5, 4]) addLayer(world, 3, y)[4].setAngularVelocity([3, 1, 2]);
  }
  for (const broadPhase of ['spatialHash', 'tree', 'spatialHash']) {
    switched.setBroadPhase(broadPhase);
    assert.deepEqual(trace(switched, 30), trace(steady, 30));
  }
});

test('an explosion gives the impulse per area that a shape shows, fading to nothing, on its layers', (t) => {
  const world = createSpace(t);
  const bodies = [
    addBody(world, { position: [2, 0, 0] }, { ...CUBE, layer: 'debris' }),
    addBody(world, { position: [0, -4.5, 0] }, { ...CUBE, layer: 'debris' }),
    addBody(world, { position: [0, 0, 6] }, { ...CUBE, layer: 'debris' }),
    addBody(world, { position: [-2, 0, 0] }),
  ];
  world.explode({ position: [0, 0, 0], radius: 3, falloff: 2, impulsePerArea: 4000, layers: ['debris'] });
  const velocities = bodies.flatMap((body) => body.getLinearVelocity([]));
  assertNear(velocities, [4, 0, 0, 0, -2, 0, 0, 0, 0, 0, 0, 0], 1e-3);
});

test('shapes, characters and vehicles give their world', (t) => {
  const { world, cube } = addRestingCube(t);
  for (const object of [cube.getShapes()[0], world.createCharacter(), world.createVehicle()]) {
    assert.ok(object.getWorld() === world);
    object.destroy();
    assertRefused(() => object.getWorld(), 'stale-handle', /^getWorld: /);
  }
});

test('characters, vehicles, ragdolls and soft bodies each keep their own user data', (t) => {
  const world = createWorld(t);
  const objects = [world.createCharacter(), world.createVehicle(), world.createRagdoll(), world.createCloth()];
  objects.forEach((object, index) => object.setUserData({ index }));
  for (const [index, object] of objects.entries()) {
    assert.deepEqual([object.getUserData(), object.userData], [{ index }, { index }]);
  }
});
