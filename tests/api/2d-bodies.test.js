// 2D worlds: shapes, mass, contacts, chains, sleep, sweeps and units.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, addFloor, createPlane, DISC, fix, NO_GRAVITY, SQUARE } from './2d-support.js';
import { assertNear, createRandom, DT, GRAVITY, SECOND, step } from './support.js';

/** Each lies level, with its lowest point 0.5 below its origin. */
const LYING = {
  circle: DISC,
  box: SQUARE,
  polygon: { type: 'polygon', points: [-0.7, -0.5, 0.7, -0.5, 0.3, 0.5, -0.3, 0.5] },
  capsule: { type: 'capsule', radius: 0.5, center1: [-0.4, 0], center2: [0.4, 0] },
  segment: { type: 'segment', point1: [-0.6, -0.5], point2: [0.6, -0.5] },
};

test('mass and inertia come from area, at 1 kg a square metre', (t) => {
  const world = createPlane(t);
  const massOf = (shape) => add(world, shape).getMassData();
  const box = massOf({ type: 'box', halfExtents: [1.5, 0.25], position: [2, 1], angle: 0.4 });
  assertNear([box.mass, box.inertia, box.center.x, box.center.y], [1.5, (1.5 * (9 + 0.25)) / 12, 2, 1]);
  const disc = massOf({ type: 'circle', radius: 2, density: 3 });
  assertNear([disc.mass, disc.inertia], [12 * Math.PI, 24 * Math.PI], 1e-4);
  const triangle = massOf({ type: 'polygon', points: [[0, 0], [1, 1], [3, 0], { x: 0, y: 6 }, [1.5, 0]] });
  assertNear([triangle.mass, triangle.inertia, triangle.center.x, triangle.center.y], [9, (9 * 45) / 18, 1, 2], 1e-4);
  assert.equal(massOf(LYING.segment).mass, 0);

  let [area, moment] = [0, 0];
  for (let x = -0.5 + 0.001; x < 0.5; x += 0.002) {
    const half = 1 + Math.sqrt(0.25 - x * x);
    area += 2 * half * 0.002;
    moment += (2 * half * x * x + (2 * half ** 3) / 3) * 0.002;
  }
  const capsule = massOf({ type: 'capsule', radius: 0.5, halfHeight: 1 });
  assertNear([capsule.mass, capsule.inertia], [area, moment], 1e-3);

  const dumbbell = add(world, { ...DISC, position: [-2, 0] });
  const end = dumbbell.addShape({ ...DISC, position: [2, 0] });
  assertNear(dumbbell.getLocalRotationalInertia(), (Math.PI / 2) * 4.125, 1e-4);
  end.destroy();
  assertNear([dumbbell.getMass(), dumbbell.getLocalCenter().x], [Math.PI / 4, -2]);
});

test('geometry reads back in a form that makes the same shape', (t) => {
  const body = createPlane(t, { unitsPerMeter: 0.5 }).createBody();
  const chain = { type: 'chain', points: [0, 0, 2, 0, 1, 2], isLoop: true, doubleSided: true };
  for (const options of [...Object.values(LYING), chain, { ...chain, isLoop: false }]) {
    const shape = body.addShape(options);
    const geometry = shape.getGeometry();
    assert.equal(shape.getType(), options.type);
    assert.equal(geometry.points?.length, options.points && options.points.length / 2);
    assert.equal(geometry.isLoop, options.isLoop);
    const twin = body.addShape(DISC);
    twin.setGeometry(geometry);
    assert.deepEqual([twin.getGeometry(), twin.getAabb()], [geometry, shape.getAabb()]);
  }
});

test('every kind of shape comes to rest on every other, at one or two points', (t) => {
  const tops = {
    ...LYING,
    segment: { ...LYING.segment, position: [0, 1] },
    chain: { type: 'chain', points: [2, 0.5, -2, 0.5] },
  };
  for (const [below, support] of Object.entries(tops)) {
    for (const [above, shape] of Object.entries(LYING)) {
      const world = createPlane(t);
      fix(world, support);
      const body = add(world, shape, [0, 1.05]);
      step(world, SECOND);
      assert.ok(Math.abs(body.getPosition().y - 1) < 0.003, `a ${above} on a ${below} is at ${body.getPosition().y}`);
      const [contact, ...others] = body.getContactData();
      assert.deepEqual([contact.points.length, others], [[above, below].includes('circle') ? 1 : 2, []]);
      assertNear(contact.normal, [0, 1], 1e-3);
    }
  }
});

test('a disc rolls down a slope at 2/3 of g sin(angle), turning clockwise', (t) => {
  const angle = 0.35;
  const slopes = [
    { type: 'box', halfExtents: [50, 1], position: [0, -1] },
    { type: 'chain', points: Array.from({ length: 60 }, (_, i) => [20 - i / 2, 0]) },
  ];
  for (const slope of slopes) {
    const world = createPlane(t);
    const ramp = fix(world, slope, [0, 0], { angle: -angle });
    const disc = add(world, DISC, ramp.getWorldPoint([0, 0.5]));
    const speed = () => ramp.getLocalVector(disc.getLinearVelocity()).x;
    step(world, SECOND / 2);
    const before = speed();
    step(world, SECOND);
    const expected = (2 / 3) * GRAVITY * Math.sin(angle);
    t.diagnostic(`on a ${slope.type}: ${(100 * ((speed() - before) / expected - 1)).toFixed(3)}%`);
    assertNear(speed() - before, expected, 0.005 * expected);
    assertNear(disc.getAngularVelocity(), -speed() / 0.5, 0.05);
  }
});

test('friction, restitution, conveyors and rolling resistance follow their laws', (t) => {
  const world = createPlane(t);
  addFloor(world, { friction: 0.5 });
  const slider = add(world, { ...SQUARE, friction: 0.5 }, [0, 0.5], { linearVelocity: [5, 0] });
  const bouncers = [DISC, SQUARE].map((shape, i) => add(world, { ...shape, restitution: 0.5 }, [-5 - 2 * i, 5.5]));
  const roller = add(world, { ...DISC, rollingResistance: 0.15 }, [20, 0.5], {
    linearVelocity: [3, 0],
    angularVelocity: -6,
  });
  fix(world, { type: 'box', halfExtents: [9, 1], tangentVelocity: [2, 0] }, [0, 20]);
  const parcel = add(world, SQUARE, [0, 21.5]);
  step(world, 1.5 * SECOND);
  assertNear(slider.getPosition().x, 25 / (2 * 0.5 * GRAVITY), 0.03);
  for (const bouncer of bouncers) assertNear(bouncer.getPosition().y, 0.5 + 5 / 4, 0.08);
  assertNear(roller.getLinearVelocity().x, 3 - (1.5 * 0.15 * GRAVITY) / 1.5, 0.03);
  assertNear(parcel.getLinearVelocity(), [2, 0], 0.01);
});

test('forces, impulses, damping, locks and kinematic bodies act in the plane', (t) => {
  const world = createPlane(t, NO_GRAVITY);
  const body = add(world, SQUARE, [0, 0], { angle: Math.PI / 2 });
  assertNear(body.getWorldVector([1, 0]), [0, 1]);
  body.setMass(2);
  body.setLocalRotationalInertia(4);
  body.applyLinearImpulse([0, 2], [2, 0]);
  body.applyLinearImpulseToCenter([2, 0]);
  body.applyAngularImpulse(4);
  assertNear([...body.getLinearVelocity([]), body.getAngularVelocity()], [1, 1, 2]);
  body.applyForceToCenter([120, 0]);
  body.applyForce([0, 120], [1, 0]);
  body.applyTorque(120);
  world.step(DT);
  assertNear([...body.getLinearVelocity([]), body.getAngularVelocity()], [2, 2, 3], 1e-4);
  body.setMotionLocks({ linearY: true, angular: true });
  assertNear([...body.getLinearVelocity([]), body.getAngularVelocity()], [2, 0, 0], 1e-4);
  assert.deepEqual(body.getMotionLocks(), { linearX: false, linearY: true, angular: true });

  world.setGravity([0, -10]);
  const damped = add(world, DISC, [9, 0], {
    linearVelocity: [1, 0],
    angularVelocity: 1,
    linearDamping: 1,
    angularDamping: 2,
    gravityScale: 0,
  });
  const lift = add(world, SQUARE, [-9, 0], { type: 'kinematic', linearVelocity: [0, 1] });
  const rider = add(world, SQUARE, [-9, 1]);
  step(world, SECOND);
  assertNear([...damped.getLinearVelocity([]), damped.getAngularVelocity()], [Math.exp(-1), 0, Math.exp(-2)], 0.003);
  assertNear(world.readPoses([lift, rider]), [-9, 1, 0, -9, 2, 0], 0.01);
});

test('things slide over the joins of a chain, and of tiles, without a bump', (t) => {
  const points = Array.from({ length: 200 }, (_, i) => [40 - i / 4, 0]);
  const builders = {
    chain: (world) => fix(world, { type: 'chain', points }),
    tiles: (world) => points.forEach(([x]) => fix(world, { type: 'box', halfExtents: [0.125, 0.5] }, [x, -0.5])),
  };
  for (const [floor, build] of Object.entries(builders)) {
    for (const kind of ['circle', 'box', 'polygon', 'capsule']) {
      const world = createPlane(t);
      build(world);
      const body = add(world, { ...LYING[kind], friction: 0 }, [0, 0.499], { linearVelocity: [9, 0] });
      for (let i = 0; i < 2 * SECOND; i++) {
        world.step(DT);
        const { x, y } = body.getLinearVelocity();
        assert.ok(Math.abs(x - 9) < 0.01 && Math.abs(y) < 0.05, `a ${kind} on ${floor} moves at ${x}, ${y}`);
      }
    }
  }
});

test("a chain's front is where (dy, -dx) points, unless it is double-sided", (t) => {
  const world = createPlane(t);
  const chains = [{ points: [1, 0, -1, 0] }, { points: [-1, 0, 1, 0] }, { points: [-1, 0, 1, 0], doubleSided: true }];
  const balls = chains.map((chain, i) => {
    fix(world, { type: 'chain', ...chain }, [5 * i, 0]);
    return add(world, DISC, [5 * i, 1]);
  });
  step(world, SECOND);
  assert.deepEqual(
    balls.map((ball) => ball.getPosition().y > 0.49),
    [true, false, true],
  );
});

test('nothing escapes from a jagged loop, or sinks into it', (t) => {
  const world = createPlane(t);
  const random = createRandom(4);
  const points = Array.from({ length: 24 }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => (i % 2 ? 5 : 6) * wave((-i * Math.PI) / 12)),
  );
  const loop = fix(world, { type: 'chain', points, isLoop: true });
  const kinds = [DISC, SQUARE, LYING.polygon, LYING.capsule];
  const bodies = Array.from({ length: 12 }, (_, i) =>
    add(world, kinds[i % 4], [2 * (i % 4) - 3, 2 * Math.floor(i / 4) - 2], {
      linearVelocity: [40 * random() - 20, 40 * random() - 20],
      angularVelocity: 5,
    }),
  );
  step(world, 8 * SECOND);
  for (const body of bodies) assert.ok(Math.hypot(...body.getPosition([])) < 6 && !body.isAwake());
  for (const body of bodies) {
    for (const [i, point1] of points.entries()) {
      const link = { type: 'segment', point1, point2: points[(i + 1) % points.length] };
      const shrunk = { type: 'circle', radius: 0.48 };
      assert.ok(world.closestPoints(link, loop.getTransform(), shrunk, body.getTransform()).distance > 0);
    }
  }
});

test('a pyramid of base 40 stands and sleeps', (t) => {
  const world = createPlane(t);
  addFloor(world);
  const boxes = [];
  for (let row = 0; row < 40; row++) {
    for (let i = 0; i < 40 - row; i++) boxes.push(add(world, SQUARE, [i - (39 - row) / 2, row + 0.5]));
  }
  const start = world.readPoses(boxes);
  let steps = 0;
  for (; world.getCounters().awakeBodyCount > 0 && steps < 10 * SECOND; steps++) world.step(DT);
  const moves = world.readPoses(boxes).map((value, i) => Math.abs(value - start[i]));
  const [spread, sag] = [0, 1].map((axis) => Math.max(...moves.filter((_, i) => i % 3 === axis)));
  t.diagnostic(`asleep after ${steps} steps, having spread ${spread.toFixed(3)} m and sunk ${sag.toFixed(3)} m`);
  assert.equal(world.getCounters().awakeBodyCount, 0);
  assert.ok(spread < 0.05);
  // A box stands on four springs. Each is at a corner of one box and the middle of another, which gives its mass.
  const stiffness = (4 / (2 + 6 * 0.5 ** 2)) * (2 * Math.PI * world.getContactTuning().hertz) ** 2;
  const column = (10 * ((40 * 39) / 2)) / stiffness;
  assert.ok(sag > column / 2, 'the middle of a row bears more than an even share of the rows above');
  assert.ok(sag < 0.75 * column, 'and well under the whole column over it');
});

test('islands sleep, wake on contact, and can be forced either way', (t) => {
  const world = createPlane(t);
  addFloor(world);
  const [lower, upper, apart] = [
    [0, 0.5],
    [0, 1.5],
    [5, 0.5],
  ].map((position) => add(world, SQUARE, position));
  const awake = () => [lower, upper, apart].map((body) => body.isAwake());
  step(world, 3);
  upper.setAwake(false);
  assert.deepEqual(awake(), [false, false, true]);
  lower.setAwake(true);
  assert.deepEqual(awake(), [true, true, true]);
  step(world, SECOND);
  assert.deepEqual(awake(), [false, false, false]);
  add(world, DISC, [0, 2.6]);
  step(world, 15);
  assert.deepEqual(awake(), [true, true, false]);
});

test('a fast body stops at a segment, a chain or a thin box, and a bullet at a moving one', (t) => {
  const thin = { type: 'box', halfExtents: [0.01, 3] };
  const walls = [
    { type: 'segment', point1: [0, -3], point2: [0, 3] },
    { type: 'chain', points: [0, 3, 0, 0.01, 0, -3] },
    thin,
  ];
  for (const kind of ['circle', 'box', 'polygon', 'capsule']) {
    for (const wall of walls) {
      const world = createPlane(t, NO_GRAVITY);
      fix(world, wall, [10, 0]);
      const body = add(world, LYING[kind], [0, 0], { linearVelocity: [330, 0], angularVelocity: 3 });
      step(world, 5);
      assert.ok(body.getPosition().x < 10, `a ${kind} passed a ${wall.type}`);
    }
  }
  const world = createPlane(t, NO_GRAVITY);
  const plate = add(world, { ...thin, density: 1000 }, [10, 0]);
  const bullet = add(world, { type: 'circle', radius: 0.05 }, [0, 0], { linearVelocity: [330, 0], isBullet: true });
  step(world, 10);
  assert.ok(bullet.getPosition().x < plate.getPosition().x);
});

/** Shapes of every kind fall, slide, swing and stop. Returns where they end, in metres with y up. */
function runInUnits(t, unitsPerMeter, up, options) {
  const world = createPlane(t, { unitsPerMeter, ...(up < 0 && { gravity: [0, 10 * unitsPerMeter] }), ...options });
  const at = (x, y) => [x * unitsPerMeter, up * y * unitsPerMeter];
  const size = (length) => length * unitsPerMeter;
  const ground = [at(30, 0), at(0, 0), at(-8, 3)];
  const earth = fix(world, { type: 'chain', points: up > 0 ? ground : ground.reverse() });
  const bodies = [
    add(world, { type: 'box', halfExtents: [size(0.5), size(0.3)], friction: 0.05 }, at(-5, 2.6), { angle: up * -0.3 }),
    add(world, { type: 'circle', radius: size(0.4), restitution: 0.5 }, at(12, 4), { linearVelocity: at(1, 0) }),
    add(world, { type: 'polygon', points: [at(-0.6, 0), at(0.6, 0), at(0, 0.7)] }, at(20, 1), { angle: up * 0.2 }),
    add(world, { type: 'capsule', radius: size(0.2), halfHeight: size(0.5) }, at(4, 9)),
  ];
  world.createJoint({ type: 'revolute', bodyA: earth, bodyB: bodies[3], anchor: at(2, 9) });
  step(world, 3 * SECOND);
  return {
    world,
    ends: bodies.map((body) => [
      body.getPosition().x / unitsPerMeter,
      (up * body.getPosition().y) / unitsPerMeter,
      body.getMass(),
    ]),
  };
}

test('a scene at 100 pixels a metre, with y up or down, ends within 1% of the same scene in metres', (t) => {
  const { ends } = runInUnits(t, 1, 1);
  for (const up of [1, -1]) {
    const errors = runInUnits(t, 100, up).ends.flatMap(([x, y, mass], i) => [
      Math.hypot(x - ends[i][0], y - ends[i][1]) / Math.hypot(ends[i][0], ends[i][1]),
      Math.abs(mass / ends[i][2] - 1),
    ]);
    t.diagnostic(`y ${up > 0 ? 'up' : 'down'}: ${(100 * Math.max(...errors)).toPrecision(2)}%`);
    assert.ok(Math.max(...errors) < 0.01);
  }
});

test('defaults and settings are in the units of the world', (t) => {
  const world = createPlane(t, { unitsPerMeter: 100 });
  assert.deepEqual([world.getUnitsPerMeter(), world.getDimension(), world.getGravity()], [100, 2, { x: 0, y: -1000 }]);
  const settings = { RestitutionThreshold: 100, HitEventThreshold: 100, MaximumLinearSpeed: 40000, CellSize: 200 };
  for (const [name, value] of Object.entries(settings)) {
    assert.equal(world[`get${name}`](), value);
    world[`set${name}`](value / 2);
    assert.equal(world[`get${name}`](), value / 2);
  }
  assert.deepEqual(world.getContactTuning(), { hertz: 30, dampingRatio: 10, speed: 300 });
  const body = add(world, { type: 'box', halfExtents: [50, 50] });
  assertNear([body.getMass(), body.getLocalRotationalInertia(), body.getSleepThreshold()], [1, 10000 / 6, 5], 1e-3);
  assertNear(add(world, { type: 'box', halfExtents: [50, 50], material: 'wood' }).getMass(), 0.6);
});

test('either broad phase gives the same bits, and may be changed on the way', (t) => {
  const tree = runInUnits(t, 100, 1).world;
  const grid = runInUnits(t, 100, 1, { broadPhase: 'spatialHash', cellSize: 128 }).world;
  assert.equal(grid.hash(), tree.hash());
  tree.setBroadPhase('spatialHash');
  grid.setBroadPhase('tree');
  for (const world of [tree, grid]) step(world, SECOND);
  assert.equal(grid.hash(), tree.hash());
});
