// Every bad call gets an error that names what to change, and leaves the world as it was.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHull, getByteCount, init, Player, World } from 'cairn-physics';
import { addBody, addRestingCube, assertNear, assertRefused, BALL, createWorld, CUBE, DT } from './support.js';
import { SECOND, step, testRefusals } from './support.js';

await init();

for (const bad of [NaN, Infinity, -Infinity]) {
  testRefusals(`${bad} is refused wherever it goes`, 'invalid-argument', ({ world, cube, shape }) => {
    const vector = [0, bad, 0];
    const naming = (call, name) => new RegExp(`^${call}: ${name}\\b.* must .*got .*${bad}`);
    return [
      [() => world.createBody({ position: vector }), naming('createBody', 'position')],
      [() => world.createBody({ linearVelocity: vector }), naming('createBody', 'linearVelocity')],
      [() => world.createBody({ gravityScale: bad }), naming('createBody', 'gravityScale')],
      [() => cube.setTransform(vector, [0, 0, 0, 1]), naming('setTransform', 'position')],
      [() => cube.setTransform([0, 0, 0], [0, bad, 0, 1]), naming('setTransform', 'rotation')],
      [() => cube.applyLinearImpulse(vector, [0, 0, 0]), naming('applyLinearImpulse', 'impulse')],
      [() => cube.applyLinearImpulse([1, 0, 0], vector), naming('applyLinearImpulse', 'point')],
      [() => cube.applyForceToCenter(vector), naming('applyForceToCenter', 'force')],
      [() => cube.setLinearVelocity(vector), naming('setLinearVelocity', 'velocity')],
      [() => cube.setMass(bad), naming('setMass', 'mass')],
      [() => cube.addShape({ ...BALL, friction: bad }), naming('addShape', 'friction')],
      [() => cube.addShape({ ...CUBE, position: vector }), naming('addShape', 'position')],
      [() => cube.addShape({ ...CUBE, scale: vector }), naming('addShape', 'scale')],
      [() => cube.addShape({ type: 'capsule', radius: 1, halfHeight: bad }), naming('addShape', 'halfHeight')],
      [() => shape.setDensity(bad), naming('setDensity', 'density')],
      [() => world.setGravity(vector), naming('setGravity', 'gravity')],
      [() => world.castRay(vector, [0, 1, 0]), naming('castRay', 'origin')],
      [() => world.step(bad), naming('step', 'dt')],
      [() => new World({ contactHertz: bad }), naming('new World', 'contactHertz')],
    ];
  });
}

testRefusals('a negative time step and a count out of range are refused', 'invalid-argument', ({ world }) => [
  [() => world.step(-1), /^step: dt must .*got -1$/],
  [() => world.step(DT, 0), /^step: subSteps must .*got 0$/],
  [() => world.step(DT, 1.5), /^step: subSteps must .*integer, got 1.5$/],
  [() => world.setWorkerCount(2), /^setWorkerCount: count must .*init\(\).*got 2$/],
  [() => createHull([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], { maxVertices: 3 }), /^createHull: maxVertices .*got 3$/],
]);

testRefusals('degenerate geometry and a zero quaternion are refused', 'invalid-argument', ({ world, cube }) => [
  [() => cube.addShape({ type: 'sphere', radius: -1 }), 'addShape: radius must be greater than 0, got -1'],
  [() => cube.addShape({ type: 'box', halfExtents: [1, 0, 1] }), /^addShape: halfExtents\.y must be greater than 0/],
  [() => cube.addShape({ type: 'capsule', radius: 1, halfHeight: -1 }), /^addShape: halfHeight must .*got -1$/],
  [() => cube.addShape({ ...BALL, scale: [1, 2, 1] }), /^addShape: scale must be the same size on every axis/],
  [() => cube.addShape({ ...CUBE, scale: [1, 0, 1] }), /^addShape: scale must not be 0/],
  [() => cube.addShape({ ...CUBE, rotation: [0, 0, 0, 0] }), /^addShape: rotation .*zero/],
  [() => cube.addShape({ ...BALL, rotation: [0, 0, 0, 0] }), /^addShape: rotation .*zero/],
  [() => world.createBody({ rotation: [0, 0, 0, 0] }), /^createBody: rotation .*zero/],
  [() => cube.setTransform([0, 0, 0], [0, 0, 0, 0]), /^setTransform: rotation .*zero/],
  [() => createHull([0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1]), /^createHull: .*plane/],
]);

testRefusals('a wrong type is refused rather than coerced', 'invalid-argument', ({ world, cube, shape }) => [
  [() => world.step('0.1'), "step: dt must be a number, got '0.1'"],
  [() => world.step(), 'step: dt must be a number, got undefined'],
  [() => cube.setAwake(1), 'setAwake: awake must be true or false, got 1'],
  [() => cube.setLinearVelocity([1, 2]), /^setLinearVelocity: velocity must be 3 numbers.*got an Array of length 2$/],
  [() => cube.setLinearVelocity([1, '2', 3]), "setLinearVelocity: velocity[1] must be a number, got '2'"],
  [() => cube.setLinearVelocity({ x: 1, y: 2 }), 'setLinearVelocity: velocity.z must be a number, got undefined'],
  [() => cube.setLinearVelocity(null), /^setLinearVelocity: velocity must be 3 numbers.*got null$/],
  [() => cube.getPosition(new Float32Array(2)), /^getPosition: out must .*at least 3/],
  [() => cube.getPosition(5), /^getPosition: out must/],
  [() => cube.setName(5), 'setName: name must be a string or null, got 5'],
  [() => cube.setName('a\0b'), /^setName: name must not hold a NUL/],
  [() => cube.setUserId(-1), /^setUserId: userId must .*got -1$/],
  [() => cube.addShape(), 'addShape: options must be an object, got undefined'],
  [() => cube.addShape({ type: 'sphere' }), 'addShape: radius must be a number, got undefined'],
  [() => cube.addShape({ type: 'toString' }), /^addShape: type must be one of 'sphere', .*got 'toString'$/],
  [() => cube.addShape({ type: 'hull', hull: [0, 0, 0] }), /^addShape: hull must be a hull from createHull\(\)/],
  [() => cube.addShape({ ...BALL, center: [0, 0, 0], position: [0, 0, 0] }), /^addShape: center and position/],
  [() => shape.setFilter({ maskBits: 2 ** 60 }), /^setFilter: maskBits must be a safe integer or a 64-bit BigInt/],
  [() => shape.setFilter({ maskBits: 1n << 64n }), /^setFilter: maskBits must/],
  [() => shape.setSurfaceMaterial({ customColor: '#fff' }), /^setSurfaceMaterial: customColor must/],
  [() => world.createBody({ type: 'Dynamic' }), /^createBody: type must be one of 'static', 'kinematic', 'dynamic'/],
  [() => world.createBody({ isBullet: 'yes' }), "createBody: isBullet must be true or false, got 'yes'"],
  [() => world.readPoses([cube, shape]), 'readPoses: bodies[1] must be a body, got a Shape'],
  [() => world.readPoses([cube], new Float32Array(6)), /^readPoses: out must .*at least 7/],
  [() => world.restore({}), /^restore: snapshot must be a snapshot/],
  [() => world.on('contact', () => {}), /^on: name must be one of .*'contactBegin'/],
  [() => cube.on('hit'), 'on: listener must be a function, got undefined'],
  [() => world.draw({ drawSegment: true }), 'draw: drawSegment must be a function or null, got true'],
  [() => createHull([0, 0, 0, 1]), /^createHull: points must be three numbers for each point/],
]);

testRefusals('an unknown option names the nearest known one', 'invalid-argument', ({ world, cube }) => [
  [() => world.createBody({ positon: [0, 0, 0] }), "createBody: unknown option 'positon'; did you mean 'position'?"],
  [() => world.createBody({ velocity: [0, 0, 0] }), /did you mean 'linearVelocity'/],
  [() => world.createBody({ motionLocks: { linearx: true } }), /'linearx' in motionLocks; did you mean 'linearX'/],
  [() => cube.addShape({ type: 'box', halfExtent: [1, 1, 1] }), /did you mean 'halfExtents'/],
  [() => cube.addShape({ ...BALL, halfExtents: [1, 1, 1] }), /unknown option 'halfExtents'/],
  [() => cube.addShape({ ...BALL, filter: { mask: 1 } }), /did you mean 'maskBits'/],
  [() => new World({ gravty: [0, 0, 0] }), /^new World: .*did you mean 'gravity'/],
  [() => world.castRay([0, 0, 0], [0, 1, 0], { maskbits: 1 }), /^castRay: .*did you mean 'maskBits'/],
  [() => world.draw({ drawSegments() {} }), /^draw: .*did you mean 'drawSegment'/],
]);

testRefusals('an option like no other gets the list of them', 'invalid-argument', ({ world, cube, shape }) => [
  [() => world.createBody({ friction: 1 }), /^createBody: unknown option 'friction'; the options are .*'gravityScale'/],
  [() => cube.addShape({ type: 'box', size: [1, 1, 1] }), /'size'; the options are .*'halfExtents'/],
  [
    () => shape.setFilter({ team: 1 }),
    /^setFilter: unknown option 'team'.*; the options are 'categoryBits', 'maskBits', 'groupIndex'/,
  ],
]);

testRefusals('a name past the limit is refused, not cut', 'limit-exceeded', ({ cube }) => [
  [() => cube.setName('é'.repeat(513)), 'setName: name must be at most 1024 bytes of UTF-8, got 1026'],
]);

testRefusals("a destroyed object, and another world's, is refused", 'stale-handle', ({ world, twin }) => {
  const [gone] = [world, twin.world].map((each) => addBody(each, { position: [9, 9, 9] }));
  const [goneShape] = gone.getShapes();
  for (const each of [world, twin.world]) {
    each.getBody(gone.id).destroy();
    addBody(each, { position: [-9, 9, 9] }); // takes the same slot
  }
  const deadWorld = new World();
  const orphan = addBody(deadWorld, {});
  deadWorld.destroy();
  return [
    [() => gone.getPosition(), /^getPosition: .*body/],
    [() => gone.getMass(), /^getMass: .*body/],
    [() => gone.setLinearVelocity([1, 0, 0]), /^setLinearVelocity: .*body/],
    [() => gone.addShape(BALL), /^addShape: .*body/],
    [() => gone.on('hit', () => {}), /^on: .*body/],
    [() => gone.destroy(), /^destroy: .*body/],
    [() => goneShape.getFriction(), /^getFriction: .*shape/],
    [() => goneShape.destroy(), /^destroy: .*shape/],
    [() => world.readPoses([gone]), /^readPoses: bodies\[0\] was destroyed/],
    [() => world.readPoses([twin.cube]), 'readPoses: bodies[0] belongs to another world'],
    [() => deadWorld.step(DT), /^step: .*world/],
    [() => deadWorld.createBody(), /^createBody: .*world/],
    [() => deadWorld.hash(), /^hash: .*world/],
    [() => deadWorld.readPoses([]), /^readPoses: .*world/],
    [() => deadWorld.on('hit', () => {}), /^on: .*world/],
    [() => deadWorld.destroy(), /^destroy: .*world/],
    [() => orphan.getPosition(), /^getPosition: /],
  ];
});

const CALLBACKS = {
  mixing(world, inside) {
    world.setFrictionCallback(() => {
      inside();
      return 0.6;
    });
    world.step(DT);
  },
  drawing(world, inside) {
    world.step(DT);
    world.draw({ drawBox: inside, drawSegment: inside });
  },
};

for (const [kind, runInside] of Object.entries(CALLBACKS)) {
  test(`a ${kind} callback may read its world, and is refused any change`, (t) => {
    const [{ world, cube }, twin] = [addRestingCube(t), addRestingCube(t)];
    const snapshot = world.snapshot();
    const changes = [
      () => cube.setLinearVelocity([5, 0, 0]),
      () => cube.addShape(BALL),
      () => cube.destroy(),
      () => world.createBody(),
      () => world.step(DT),
      () => world.restore(snapshot),
      () => world.destroy(),
    ];
    let callCount = 0;
    runInside(world, () => {
      callCount++;
      assertNear(cube.getPosition(), [0, 0.5, 0], 0.01);
      for (const change of changes) assertRefused(change, 'world-locked', /^\w+: /);
    });
    runInside(twin.world, () => {});
    assert.ok(callCount > 0);
    assert.equal(world.hash(), twin.world.hash());
    assert.equal(world.getBody(cube.id), cube);
  });
}

test('a recording that is cut short, or is no recording, is refused', (t) => {
  const world = createWorld(t);
  world.startRecording();
  addBody(world, {});
  step(world, 5);
  const bytes = world.stopRecording();
  assertRefused(() => new Player(new Uint8Array(64)), 'bad-data', /^new Player: /);
  const player = new Player(bytes.subarray(0, bytes.length - 3));
  assertRefused(() => Array.from({ length: 6 }, () => player.stepFrame()), 'bad-data', /^stepFrame: /);
  assertRefused(() => player.stepFrame(), 'bad-data', /^stepFrame: /);
});

test('2,000 cubes at one point pass the pair limit within 1 GB, and the world stays usable', (t) => {
  const { world, cube } = addRestingCube(t);
  const crowd = Array.from({ length: 2000 }, () => addBody(world, { position: [20, 5, 0] }));
  const hash = world.hash();
  for (let attempt = 0; attempt < 2; attempt++) {
    assertRefused(() => world.step(DT), 'limit-exceeded', /^step: .*pairs/);
    assert.equal(world.hash(), hash);
  }
  t.diagnostic(`the engine holds ${(getByteCount() / 2 ** 20).toFixed(1)} MB`);
  assert.ok(process.resourceUsage().maxRSS * 1024 < 2 ** 30);

  for (const body of crowd.slice(1)) body.destroy();
  step(world, 3 * SECOND);
  assertNear(crowd[0].getPosition().y, 0.5, 0.01);
  assertNear(cube.getPosition().y, 0.5, 0.01);
});
