// 2D worlds: queries, events, callbacks, drawing, sprites, storage and refusals.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as space from 'cairn-physics';
import { Body, Joint, Player, Shape, World } from 'cairn-physics/2d';
import { add, addFloor, createPlane, DISC, fix, NO_GRAVITY, SQUARE } from './2d-support.js';
import { assertNear, assertRefused, assertSameObjects, DT, record, SECOND, step, trace } from './support.js';

const PIXELS = { unitsPerMeter: 100 };
const at = (x, y, angle) => ({ position: [x, y], angle });

/** Fails if a value has a z, a quaternion or anything of the main entry point's in it. */
function assertFlat(value) {
  if (typeof value !== 'object' || value === null || [Body, Shape, Joint].some((Kind) => value instanceof Kind)) return;
  assert.ok(Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype);
  for (const [name, part] of Object.entries(value)) {
    assert.doesNotMatch(name, /^[zw]$|rotation|triangle|child/);
    assertFlat(part);
  }
}

/** In pixels: a circle, a diamond, a triangle, a segment and a chain along the x axis. */
function createRow(t) {
  const world = createPlane(t, PIXELS);
  const shapes = [
    { type: 'circle', radius: 50, position: [200, 0], layer: 'round' },
    { type: 'box', halfExtents: [50, 50], position: [400, 0], angle: Math.PI / 4 },
    { type: 'polygon', points: [600, -50, 700, -50, 700, 50] },
    { type: 'segment', point1: [800, -50], point2: [800, 50] },
    { type: 'chain', points: [900, 150, 900, 50, 900, -50] },
  ].map((shape) => world.createBody().addShape(shape));
  return { world, shapes };
}

test('rays hit every kind of shape, nearest first', (t) => {
  const { world, shapes } = createRow(t);
  const hits = world.castRayAll([0, 10], [1000, 0]);
  assertSameObjects(
    hits.map(({ shape }) => shape),
    shapes,
  );
  assertNear(
    hits.map(({ point }) => point.x),
    [200 - Math.sqrt(2400), 410 - 50 * Math.SQRT2, 660, 800, 900],
    0.02,
  );
  assertNear(hits[2].normal, [-Math.SQRT1_2, Math.SQRT1_2]);
  assert.deepEqual(
    hits.map(({ linkIndex }) => linkIndex),
    [-1, -1, -1, -1, 1],
  );
  assertFlat(hits);
  assert.equal(world.castRay([0, 0], [1000, 0]).fraction, Math.fround(0.15));
  assert.equal(world.castRay([0, 0], [1000, 0], { layers: 'default' }).shape, shapes[1]);
  assert.equal(world.castRay([1000, 100], [-150, 0]), null);
  assert.equal(world.castRayAny([850, 50], [100, 0]), true);
});

test('points, boxes and shapes find what they overlap, and shapes are cast', (t) => {
  const { world, shapes } = createRow(t);
  assertSameObjects(world.overlapPoint([690, 30]), [shapes[2]]);
  assertSameObjects(world.overlapPoint([440, 40]), []);
  assertSameObjects(world.overlapAabb({ lower: [450, 0], upper: [950, 10] }), shapes.slice(1));
  assertSameObjects(
    world.overlapShape({ type: 'capsule', radius: 5, halfHeight: 60 }, at(850, 0, Math.PI / 2)),
    shapes.slice(3),
  );
  const hits = world.castShapeAll({ type: 'polygon', points: [-10, -10, 10, 0, -10, 10] }, at(0, 0), [1000, 0]);
  assertNear(
    hits.map(({ fraction }) => 1000 * fraction),
    [140, 390 - 50 * Math.SQRT2, 640, 790, 890],
    0.05,
  );
  const hit = world.castShape({ type: 'circle', radius: 20 }, at(200, 170), [0, -200]);
  assertNear([hit.fraction, hit.point.y / 100, hit.normal.y], [0.5, 0.5, 1], 1e-3);
  const nearest = world.closestPoint([930, 100]);
  assertNear([nearest.distance, nearest.point.x, nearest.point.y], [30, 900, 100], 1e-3);
  assertFlat([hits, nearest]);
});

test('distance and time of impact need no bodies', (t) => {
  const world = createPlane(t, PIXELS);
  const [ball, bar] = [
    { type: 'circle', radius: 10 },
    { type: 'segment', point1: [0, 0], point2: [100, 0] },
  ];
  const gap = world.closestPoints(bar, at(0, 0), ball, at(130, 40));
  assertNear([gap.distance, gap.pointA.x, gap.pointB.y, gap.normal.x], [40, 100, 32, 0.6], 0.02);
  assert.equal(world.closestPoints(bar, at(0, 0), ball, at(50, 5)).distance, 0);
  const meeting = world.timeOfImpact(ball, { start: at(0, 0), end: at(100, 0) }, ball, {
    start: at(200, 0),
    end: at(100, 0),
  });
  assertNear([meeting.fraction, meeting.normal.x], [0.9, 1], 1e-3);
  const swing = { start: at(0, 0, 0), end: at(0, 0, 2) };
  assertNear(2 * world.timeOfImpact(bar, swing, ball, { start: at(0, 50) }).fraction, Math.acos(0.2), 1e-3);
  assert.equal(world.timeOfImpact(bar, swing, ball, { start: at(0, 111) }), null);
});

test('named layers say what collides, and may be changed', (t) => {
  const world = createPlane(t);
  addFloor(world, { layer: 'terrain' });
  const solid = add(world, { ...DISC, layer: 'player', collidesWith: ['terrain'] }, [0, 0.5]);
  const ghost = add(world, { ...DISC, layer: 'ghost', collidesWith: ['player'] }, [0, 0.5]);
  step(world, SECOND);
  assert.ok(solid.getPosition().y > 0.49 && ghost.getPosition().y < -4);
  solid.getShapes()[0].setFilter({ maskBits: 0 });
  step(world, SECOND);
  assert.ok(solid.getPosition().y < -4);
});

test('the world and its bodies hear of touches, hits, sensors and sleep', (t) => {
  const world = createPlane(t, PIXELS);
  const floor = fix(world, { type: 'box', halfExtents: [500, 50] }, [0, -50]);
  const gate = fix(world, { type: 'polygon', points: [-50, 0, 50, 0, 0, 20], isSensor: true }, [0, 120]);
  const ball = add(world, { type: 'circle', radius: 25 }, [0, 225]);
  const names = ['contactBegin', 'contactPersist', 'contactEnd', 'hit', 'sensorBegin', 'sensorEnd', 'sleep'];
  const [onWorld, onBall] = [world, ball].map((target) =>
    Object.fromEntries(names.map((name) => [name, record(target, name)])),
  );
  step(world, 2 * SECOND);
  ball.setTransform([900, 0]);
  world.step(DT);
  for (const heard of [onWorld, onBall]) {
    assertFlat(heard);
    for (const name of names)
      assert.ok(name === 'contactPersist' ? heard[name].length > 20 : heard[name].length === 1, name);
    assertNear(heard.hit[0].approachSpeed, Math.sqrt(2 * 1000 * 200), 20);
    assertSameObjects([heard.sensorBegin[0].sensorBody, heard.sensorEnd[0].visitorBody], [gate, ball]);
  }
  const [{ body, otherBody, normal, point }] = onBall.contactBegin;
  assertSameObjects([body, otherBody, onWorld.contactEnd[0].bodyA], [ball, floor, floor]);
  assertNear([normal.y, point.x], [-1, 0]);
  assertFlat(world.getBodyEvents());
  assertNear(world.getBodyEvents()[0].transform.position.x, 900, 1e-3);
});

test('pre-solve makes a one-way platform, for slow bodies and for swept ones', (t) => {
  for (const speed of [8, 120]) {
    const world = createPlane(t, {
      preSolveCallback: (_, rider, point, normal) => {
        assertFlat([rider, point, normal]);
        return normal.y > 0.95 && rider.getBody().getLinearVelocity().y <= 0;
      },
    });
    fix(world, { type: 'box', halfExtents: [3, 0.05], enablePreSolveEvents: true }, [0, 2]);
    const jumper = add(world, { type: 'circle', radius: 0.2 }, [0, 0.9], { linearVelocity: [0, speed] });
    step(world, SECOND / 2);
    assertNear(jumper.getPosition().y, 0.9 + speed / 2 - 1.25, 0.02);
    jumper.setLinearVelocity([0, -speed]);
    step(world, SECOND);
    assertNear(jumper.getPosition().y, 2.25, 0.01);
  }
});

test('a custom filter is given 2D shapes, and is given back as it was set', (t) => {
  const world = createPlane(t);
  const filter = (a, b) => !(a instanceof Shape && b.getType() === 'circle');
  world.setCustomFilterCallback(filter);
  addFloor(world, { enableCustomFiltering: true });
  const bodies = [add(world, DISC, [0, 0.5]), add(world, SQUARE, [3, 0.5])];
  step(world, SECOND);
  assert.deepEqual(
    bodies.map((body) => body.getPosition().y > 0),
    [false, true],
  );
  assert.equal(world.getCustomFilterCallback(), filter);
});

test('debug drawing shows outlines, contacts, bounds, joints and sleep', (t) => {
  const world = createPlane(t, PIXELS);
  const floor = fix(world, { type: 'chain', points: [300, 0, 0, 0, -300, 0] });
  const crate = add(world, { type: 'box', halfExtents: [50, 50] }, [150, 50], { name: 'crate' });
  add(world, { type: 'circle', radius: 20 }, [-100, 20]);
  add(world, { type: 'capsule', radius: 10, halfHeight: 30 }, [-200, 10], { angle: Math.PI / 2 });
  world.createJoint({ type: 'revolute', bodyA: floor, bodyB: crate, collideConnected: true });
  const draw = (switches) => {
    const calls = { drawSegment: [], drawCircle: [], drawCapsule: [], drawPoint: [], drawString: [] };
    const renderer = Object.entries(calls).map(([name, list]) => [
      name,
      (...values) => list.push(structuredClone(values)),
    ]);
    world.draw({ ...Object.fromEntries(renderer), ...switches });
    assertFlat(calls);
    return calls;
  };
  world.step(DT);
  const awake = draw();
  assert.equal(awake.drawSegment.length, 2 + 4 + 1);
  assertNear([awake.drawCircle[0][0].x, awake.drawCircle[0][1], awake.drawCapsule[0][2]], [-100, 20, 10], 1e-3);
  assert.equal(draw({ drawContacts: true }).drawPoint.length, 5);
  const normals = draw({ drawShapes: false, drawContacts: true, drawContactNormals: true }).drawSegment;
  assert.ok(normals.length === 5 && normals.every(([from, to]) => Math.abs(to.x - from.x) < 0.01 && to.y > from.y));
  assert.equal(draw({ drawShapes: false, drawBounds: true }).drawSegment.length, 4 * 4);
  assert.ok(draw({ drawShapes: false, drawJoints: true }).drawSegment.length >= 4);
  assert.equal(draw({ drawBodyNames: true }).drawString[0][1], 'crate');
  step(world, SECOND);
  assert.notEqual(draw().drawCircle[0][2], awake.drawCircle[0][2]);
});

test('a sprite follows its body, through a restore, until it is detached', (t) => {
  const world = createPlane(t, { ...PIXELS, gravity: [0, 1000] });
  world.simulateSprite({ x: 0, y: 500, w: 900, h: 50, anchor: [0, 0] }, { body: { type: 'static' } });
  const crate = { x: 100, y: 300, w: 80, h: 40, anchorX: 0, anchorY: 0, angle: 10, image: 'crate.png' };
  const ball = { x: 400, y: 100, radius: 25 };
  const coin = { x: 600, y: 100, w: 30, h: 30 };
  assertNear(world.simulateSprite(crate, { density: 2.5, degrees: true }).getMass(), 0.8);
  const body = world.simulateSprite(ball);
  assert.equal(world.simulateSprite(coin, { shape: 'circle' }).getShapes()[0].getType(), 'circle');
  const start = world.snapshot();
  step(world, 2 * SECOND);
  assertNear([crate.y, crate.angle, ball.y, coin.y], [460, 0, 475, 485], 0.2);
  world.restore(start);
  assertNear([crate.x, crate.y, crate.angle, ball.y], [100, 300, 10, 100], 1e-3);
  assertRefused(() => world.simulateSprite(ball), 'invalid-argument', /simulated already/);
  assertRefused(() => world.simulateSprite({ x: 0, y: 0, w: -2, h: 5 }), 'invalid-argument', /^simulateSprite: /);
  assert.deepEqual([world.detachSprite(ball), world.detachSprite(ball), body.isValid()], [true, false, false]);
  step(world, SECOND);
  assert.deepEqual([ball.y, crate.image, world.getBodies().length], [100, 'crate.png', 3]);
});

test('a restore undoes a detachment, and gives a sprite the body that it had then', (t) => {
  const world = createPlane(t, NO_GRAVITY);
  const sprite = { x: 0, y: 0, radius: 1 };
  const empty = world.snapshot();
  const first = world.simulateSprite(sprite, { body: { linearVelocity: [6, 0] } });
  const start = world.snapshot();
  for (const replace of [false, true]) {
    step(world, 5);
    assert.equal(world.detachSprite(sprite), true);
    if (replace) world.simulateSprite(sprite);
    world.restore(start);
    step(world, 10);
    assertNear(sprite.x, 1);
    assertRefused(() => world.simulateSprite(sprite), 'invalid-argument', /simulated already/);
  }
  assert.deepEqual([world.detachSprite(sprite), first.isValid()], [true, false]);
  world.simulateSprite(sprite);
  world.restore(empty);
  assert.equal(world.detachSprite(sprite), false);
});

test('a sprite goes with a teleport, whatever its body', (t) => {
  const world = createPlane(t, PIXELS);
  for (const body of [{ type: 'static' }, { isEnabled: false }, {}]) {
    const sprite = { x: 0, y: 0, radius: 10 };
    world.simulateSprite(sprite, { body }).setTransform([50, 70], 1);
    assertNear([sprite.x, sprite.y, sprite.angle], [50, 70, 1], 1e-4);
  }
});

test('a refusal names the call that was made, and quotes the units of the world', (t) => {
  const world = createPlane(t, PIXELS);
  const [bodyA, bodyB] = [fix(world, DISC), add(world, DISC, [90, 0])];
  const join = (type, options) => world.createJoint({ type, bodyA, bodyB, ...options });
  const joints = ['distance', 'revolute', 'prismatic', 'weld', 'wheel', 'motor'].map((type) => join(type));
  const wild = -3e30;
  const calls = [
    () => new World({ ...PIXELS, contactSpeed: wild }),
    () => world.createBody({ sleepThreshold: wild }),
    () => world.closestPoint([0, 0], wild),
    () => world.castRay([0, 0], [wild, 0]),
    () => world.setContactTuning(30, 1, wild),
    ...['distance', 'revolute', 'prismatic'].map((type) => () => join(type, { motorSpeed: wild })),
    () => join('wheel', { spinSpeed: wild }),
  ];
  for (const call of calls) assert.throws(call, /got -3e\+30$/);
  let count = 0;
  for (const target of [world, bodyB, bodyB.getShapes()[0], ...joints]) {
    const names = [];
    for (let kind = target; kind; kind = Object.getPrototypeOf(kind)) names.push(...Object.getOwnPropertyNames(kind));
    for (const name of names.filter((each) => /^(set|apply)/.test(each))) {
      for (const values of [
        [wild],
        [wild, wild],
        [[wild, 0]],
        [
          [0, 0],
          [wild, 0],
        ],
      ]) {
        try {
          target[name](...values);
        } catch ({ message }) {
          if (!/got -\d/.test(message)) continue;
          assert.match(message, /got -3e\+30$/);
          count++;
        }
      }
    }
  }
  assert.ok(count > 100);
  assert.throws(() => joints[2].setLimits(50, -50), /which is 50, got -50$/);
  assert.throws(() => world.setHitEventThreshold(-7), /from 0 to 1e\+8, got -7$/);
  bodyB.destroy();
  assertRefused(() => bodyB.getAngle(), 'stale-handle', /^getAngle: /);
});

test('the game loop moves sprites in each of its steps, and interpolates in 2D', (t) => {
  const world = createPlane(t, { ...PIXELS, ...NO_GRAVITY });
  const sprite = { x: 0, y: 0, radius: 20 };
  const body = world.simulateSprite(sprite, { body: { linearVelocity: [60, 0], angularVelocity: 6 } });
  const seen = [];
  assertNear(world.advance(2.5 * DT, { afterStep: () => seen.push(sprite.x) }), 0.5);
  assertNear(seen, [1, 2]);
  assertNear(world.readInterpolatedPoses([body]), [1.5, 0, 0.15], 1e-3);
  assertNear(body.getInterpolatedTransform().angle, 0.15, 1e-3);
});

function createTumble(t) {
  const { world } = createRow(t);
  world.startRecording();
  const bodies = Array.from({ length: 12 }, (_, i) =>
    add(world, { type: 'polygon', points: [-30, 0, 30, 0, i, 40] }, [180 + 60 * i, 120]),
  );
  step(world, 20);
  bodies[3].applyAngularImpulse(10);
  step(world, 20);
  return { world, bodies };
}

test('snapshots, rings, saves and recordings go on bit for bit, in the same units', (t) => {
  const { world, bodies } = createTumble(t);
  const [snapshot, ring, save] = [world.snapshot(), world.createSnapshotRing(2), world.save()];
  ring.snapshot(0);
  const future = trace(world, 30);
  bodies[0].destroy();
  world.restore(snapshot);
  assert.equal(world.getBody(bodies[0].id), bodies[0]);
  assert.deepEqual(trace(world, 30), future);
  ring.restore(0);
  assert.deepEqual(trace(world, 30), future);

  const loaded = World.load(save);
  t.after(() => loaded.destroy());
  assert.deepEqual(trace(loaded, 30), future);
  const player = new Player(world.stopRecording());
  while (player.stepFrame());
  assert.equal(player.hasDiverged(), false);
  for (const twin of [loaded, player.getWorld()])
    assert.deepEqual(twin.getBody(bodies[5].id).getTransform(), bodies[5].getTransform());
  player.dispose();
});

test('bad input is refused in 2D terms, and changes nothing', (t) => {
  const world = createPlane(t, { ...PIXELS, ...NO_GRAVITY });
  const body = add(world, { type: 'circle', radius: 10 });
  const before = world.save();
  const ring = Array.from({ length: 65 }, (_, i) =>
    [Math.cos, Math.sin].map((wave) => 100 * wave((2 * Math.PI * i) / 65)),
  );
  const cases = [
    [() => world.createBody({ position: [0, 0, 0] }), /^createBody: position must be 2 numbers/],
    [() => world.createBody({ rotation: 1 }), /unknown option 'rotation'/],
    [() => world.createBody({ angle: NaN }), /angle must be from/],
    [() => world.createBody({ angularVelocity: Infinity }), /^createBody: angularVelocity must be finite/],
    [() => body.setLinearVelocity([0, NaN]), /velocity\.y must be finite/],
    [() => body.applyTorque(NaN), /^applyTorque: torque must be finite/],
    [() => body.setMotionLocks({ angular: 1 }), /angular must be true or false/],
    [() => body.addShape({ type: 'sphere', radius: 1 }), /type must be one of 'circle'/],
    [() => body.addShape({ type: 'circle', radius: -1 }), /^addShape: radius must be greater than 0 .*got -1$/],
    [() => body.addShape({ type: 'circle', radius: 1, frction: 1 }), /did you mean 'friction'/],
    [() => body.addShape({ type: 'box' }), /halfExtents must be 2 numbers/],
    [() => body.addShape({ type: 'polygon', points: [0, 0, 1, 1, 2, 2] }), /points must enclose an area/],
    [() => body.addShape({ type: 'polygon', points: [0, 0, 1, NaN, 2, 0] }), /got \(1, NaN\)$/],
    [() => body.addShape({ type: 'polygon', points: ring }), /at most 64 corners/, 'limit-exceeded'],
    [() => body.addShape({ type: 'chain', points: [0, 0, 9, 0] }), /a chain cannot be on a dynamic body/],
    [() => body.addShape({ type: 'chain', points: [0, 0, 0, 0] }), /points\[0\] and points\[1\] must be/],
    [() => world.overlapShape({ type: 'chain', points: [0, 0, 9, 0] }, at(0, 0)), /must be convex/],
    [() => world.closestPoints(DISC, { position: [0, 0], rotation: 1 }, DISC, at(9, 0)), /unknown option 'rotation'/],
    [() => world.timeOfImpact(DISC, { start: at(0, 0), ned: at(9, 0) }, DISC, { start: at(9, 0) }), /'ned'/],
    [() => world.simulateSprite({ x: 0, y: 0, radius: 9 }, { body: 5 }), /body must be an object/],
    [() => world.simulateSprite({ x: 0, y: 0, radius: 9 }, { body: at(1, 1) }), /body\.position cannot be given/],
    [() => world.simulateSprite({ x: 0, y: 0, radius: 9 }, { radius: 5 }), /radius cannot be given/],
    [() => world.simulateSprite(Object.seal({ x: 0, y: 0, radius: 9 })), /x, y and angle can be written/],
    [() => world.castRay([0, 0]), /translation must be 2 numbers/],
    [() => new World({ unitsPerMeter: 0 }), /unitsPerMeter must be/],
    [() => new World({ unitsPerMeter: 1e9 }), /unitsPerMeter must be from/],
  ];
  for (const [call, message, code = 'invalid-argument'] of cases) {
    assertRefused(call, code, message);
    assert.throws(call, (error) => !/\bz\b|quaternion/.test(error.message));
  }
  assert.deepEqual(world.save(), before);
});

test('a blank world of the main entry point can hold a 2D save, and then refuses all that is 3D', (t) => {
  const world = new space.World();
  t.after(() => world.destroy());
  assertRefused(
    () => World.from(world),
    'invalid-argument',
    'World.from: this is only for 2D worlds, and the world is 3D',
  );
  assertRefused(() => World.load(world.save()), 'invalid-argument', /the save is of a 3D world/);
  assert.equal(world.getDimension(), 3);
  world.load(createPlane(t, PIXELS).save());
  const { id } = add(World.from(world), { type: 'circle', radius: 50 }, [200, 0]);
  const body = world.getBody(id);
  assert.deepEqual(body.getPosition(), { x: 2, y: 0, z: 0 });
  assertRefused(
    () => world.createRagdoll(),
    'invalid-argument',
    'createRagdoll: this is only for 3D worlds, and the world is 2D',
  );
  assertRefused(() => body.setLinearVelocity([0, 0, 1]), 'invalid-argument', /velocity must keep to the plane/);
  for (const call of ['createCharacter', 'createVehicle', 'createCloth', 'setWater', 'setWind']) {
    assertRefused(
      () => world[call]({}),
      'invalid-argument',
      `${call}: this is only for 3D worlds, and the world is 2D`,
    );
  }
  assertRefused(() => body.fracture({ point: [2, 0, 0] }), 'invalid-argument', /^fracture: this is only for 3D/);
  const solid = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };
  assertRefused(() => world.createConcaveBody(solid), 'invalid-argument', /^createConcaveBody: this is only for 3D/);
  assert.equal(world.getBodies().length, 1);
  const mesh = space.createGridMesh(2, 2, 1, 1);
  assertRefused(() => world.createBody().addShape({ type: 'mesh', mesh }), 'invalid-argument', /no mesh/);
});

test('an explosion pushes a shape by the width that it shows, in the units of the world', (t) => {
  const world = createPlane(t, { unitsPerMeter: 100, gravity: [0, 0] });
  const plank = add(world, { type: 'box', halfExtents: [10, 100] }, [410, 0]);
  world.explode({ radius: 300, falloff: 200, impulsePerLength: 2 });
  assertNear(plank.getLinearVelocity(), [(0.5 * 2 * 200) / plank.getMass(), 0], 0.01);
  assertRefused(() => world.explode({ impulsePerLength: NaN }), 'invalid-argument', /^explode: impulsePerLength/);

  const out = [];
  world.step(1 / 60);
  assert.ok(world.getMovedBodies(out) === out && out.length === 1 && out[0] === plank);
});

test('rays are cast in a batch, and one body is queried at a pose of choice', (t) => {
  const world = createPlane(t, { unitsPerMeter: 100 });
  const ball = add(world, { type: 'circle', radius: 50 }, [200, 0]);
  const [shape] = ball.getShapes();
  assert.ok(shape.getWorld() === world);
  const hits = world.castRays([0, 0, 0, 60], [[300, 0], { x: 300, y: 0 }]);
  assert.ok(hits.hitCount === 1 && hits.shapes[0] === shape && hits.shapes[1] === null);
  assertNear([...hits.points, ...hits.normals, hits.fractions[0]], [150, 0, 0, 0, -1, 0, 0, 0, 0.5], 1e-3);
  assert.ok(world.castRays([0, 60, 0, 0], [300, 0, 300, 0], undefined, hits) === hits && hits.shapes[1] === shape);

  const [above, origin, probe] = [{ position: [0, 200] }, { position: [0, 0] }, { type: 'circle', radius: 50 }];
  assertNear(ball.castRay(above, [0, 0], [0, 300]).point, [0, 150], 1e-3);
  assertNear(ball.castShape(above, probe, origin, [0, 400]).fraction, 0.25, 0.005);
  assert.equal(ball.overlapShape(above, probe, { position: [0, 110] }), true);
  assert.equal(ball.overlapShape(above, probe, { position: [200, 0] }), false);
});
