// Sensors, lasting touches, and the callbacks that switch contacts off.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { addBody, addGround, addRestingCube, addStatic, assertNear, assertRefused, BALL } from './support.js';
import { assertSameObjects, createSpace, createWorld, CUBE, DT, GRAVITY, record, SECOND, step } from './support.js';
import { stepUntilAsleep, trace } from './support.js';

await init();

const SENSOR = { ...CUBE, isSensor: true };

test('a ball falls freely through a sensor, and the world and both bodies hear it come and go', (t) => {
  const world = createWorld(t);
  const sensor = addStatic(world, SENSOR);
  const ball = addBody(world, { position: [0, 1.5, 0] }, BALL);
  const [visitor] = ball.getShapes();
  assert.deepEqual([sensor.isSensor(), visitor.isSensor()], [true, false]);
  const lists = [world, ball, sensor.getBody()].flatMap((each) => [
    record(each, 'sensorBegin'),
    record(each, 'sensorEnd'),
  ]);

  step(world, SECOND / 2);
  assertSameObjects(sensor.getSensorOverlaps(), [visitor]);
  step(world, SECOND / 2);
  assert.deepEqual(sensor.getSensorOverlaps(), []);
  assertNear(ball.getLinearVelocity().y, -GRAVITY, 1e-3);
  for (const events of lists) {
    assert.equal(events.length, 1);
    const [event] = events;
    assertSameObjects(
      [event.sensor, event.sensorBody, event.visitor, event.visitorBody],
      [sensor, sensor.getBody(), visitor, ball],
    );
  }
});

for (const [verb, leave] of Object.entries({
  teleported: (body) => body.setTransform([20, 0.5, 0]),
  disabled: (body) => body.disable(),
  destroyed: (body) => body.destroy(),
})) {
  test(`a body that sleeps in a sensor sends no exit, and exactly one when ${verb}`, (t) => {
    const { world, cube } = addRestingCube(t);
    addStatic(world, SENSOR, [0, 1, 0]);
    const [begins, ends] = [record(world, 'sensorBegin'), record(world, 'sensorEnd')];
    stepUntilAsleep(world);
    step(world, 10);
    assert.deepEqual([begins.length, ends.length], [1, 0]);
    leave(cube);
    step(world, 10);
    assert.deepEqual([begins.length, ends.length], [1, 1]);
    assert.equal(ends[0].visitorBody, cube);
  });
}

test('a sensor notices a fast body that passes right through, and not one that a wall stopped', (t) => {
  const world = createSpace(t);
  addStatic(world, { ...SENSOR, halfExtents: [0.05, 5, 5] }, [3, 0, 0]);
  addStatic(world, { ...CUBE, halfExtents: [0.05, 1, 1] }, [2, 2, 0]);
  const fire = (y) => addBody(world, { position: [0, y, 0], linearVelocity: [300, 0, 0] }, { ...BALL, radius: 0.1 });
  const [passing] = [fire(-2), fire(2)];
  const lists = [record(world, 'sensorBegin'), record(world, 'sensorEnd')];
  step(world, 5);
  for (const events of lists) {
    assertSameObjects(
      events.map(({ visitorBody }) => visitorBody),
      [passing],
    );
  }
});

test('without listeners, the lists hold the sensor and persist events of flagged shapes', (t) => {
  const { world, cube } = addRestingCube(t);
  addStatic(world, { ...SENSOR, enableSensorEvents: true }, [0, 1, 0]);
  addBody(world, { position: [0.9, 1.9, 0], gravityScale: 0 }, { ...BALL, radius: 0.7 });
  cube.getShapes()[0].enableSensorEvents(true);
  cube.getShapes()[0].enablePersistEvents(true);
  const countsAfterStep = () => {
    world.step(DT);
    return [world.getSensorBeginEvents(), world.getContactPersistEvents(), world.getSensorEndEvents()].map(
      (list) => list.length,
    );
  };
  assert.deepEqual(countsAfterStep(), [1, 0, 0]);
  assert.deepEqual(countsAfterStep(), [0, 1, 0]);
  cube.destroy();
  assert.deepEqual(countsAfterStep(), [0, 0, 1]);
});

test("a lasting touch reports the cube's weight and each side's material, until it sleeps", (t) => {
  const world = createWorld(t);
  const ground = addGround(world, { userMaterialId: 3 });
  const cube = addBody(world, { position: [0, 0.5, 0] }, { ...CUBE, userMaterialId: 4 });
  const [onWorld, onCube, onGround] = [world, cube, ground].map((target) => record(target, 'contactPersist'));
  step(world, 20);
  assert.equal(onWorld.length, 19);
  const { bodyA, userMaterialIdA, userMaterialIdB, normalImpulse } = onWorld.at(-1);
  assertNear(normalImpulse, 1000 * GRAVITY * DT, 1);
  assert.deepEqual([userMaterialIdA, userMaterialIdB], bodyA === ground ? [3, 4] : [4, 3]);
  assert.deepEqual(
    [onCube[0], onGround[0]].flatMap((event) => [event.userMaterialId, event.otherUserMaterialId]),
    [4, 3, 3, 4],
  );

  const contacts = cube.getShapes()[0].getContactData();
  assert.deepEqual(contacts, cube.getContactData());
  assert.deepEqual([contacts.length, contacts[0].userMaterialIdA + contacts[0].userMaterialIdB], [1, 7]);
  assert.deepEqual(cube.addShape({ ...BALL, position: [0, 3, 0], density: 0 }).getContactData(), []);

  stepUntilAsleep(world);
  const count = onWorld.length;
  step(world, 5);
  assert.equal(onWorld.length, count);
});

test('a custom filter lets the shapes that it refuses fall through', (t) => {
  const world = createWorld(t, { customFilterCallback: (a, b) => a.userData !== 'ghost' && b.userData !== 'ghost' });
  addGround(world, { enableCustomFiltering: true });
  const ghost = addBody(world, { position: [0, 1, 0] }, { ...BALL, userData: 'ghost' });
  const solid = addBody(world, { position: [3, 1, 0] }, BALL);
  step(world, SECOND);
  assert.ok(ghost.getPosition().y < -3);
  assertNear(solid.getPosition().y, 0.5, 0.01);
});

for (const speed of [8, 40]) {
  test(`a one-way platform lets a ball up through it at ${speed} m/s, and holds it on the way down`, (t) => {
    const world = createWorld(t);
    const platform = addStatic(world, { ...CUBE, halfExtents: [2, 0.05, 2], enablePreSolveEvents: true });
    const ball = addBody(world, { position: [1, -1, 0], linearVelocity: [0, speed, 0] }, { ...BALL, radius: 0.2 });
    world.setPreSolveCallback((shapeA, shapeB, point, normal) => {
      assertNear([point.x, point.z], [1, 0], 0.01);
      return (shapeA === platform ? normal.y : -normal.y) > 0.7 && ball.getLinearVelocity().y < 1;
    });
    step(world, 10 * SECOND);
    assertNear(ball.getPosition(), [1, 0.25, 0], 0.01);
  });
}

for (const [setter, option] of [
  ['setCustomFilterCallback', 'customFilterCallback'],
  ['setPreSolveCallback', 'preSolveCallback'],
]) {
  test(`a ${option} that throws, answers badly or changes the world counts as true`, (t) => {
    const callbacks = [
      [() => assert.fail('mine'), (call) => assert.throws(call, { message: 'mine' })],
      [
        () => 0,
        (call) => assertRefused(call, 'invalid-argument', `step: the answer of ${option} must be true or false, got 0`),
      ],
      [(shape) => shape.destroy(), (call) => assertRefused(call, 'world-locked', /^destroy: /)],
    ];
    for (const [callback, assertThrown] of callbacks) {
      const [{ world }, twin] = [addRestingCube(t), addRestingCube(t)].map((scene) => {
        scene.cube.getShapes()[0].enableCustomFiltering(true);
        scene.cube.getShapes()[0].enablePreSolveEvents(true);
        return scene;
      });
      world[setter](callback);
      assertThrown(() => world.step(DT));
      world[setter](null);
      twin.world.step(DT);
      assert.deepEqual(trace(world, 5), trace(twin.world, 5));
    }
  });
}

test('a sensor on a moving body sees the static shapes of its layers, and no other sensor', (t) => {
  const world = createSpace(t);
  const [wall] = [{ layer: 'wall' }, { layer: 'fog' }, { layer: 'wall', isSensor: true }].map((settings) =>
    addStatic(world, { ...CUBE, ...settings }, [2, 0, 0]),
  );
  const probe = addBody(world, { type: 'kinematic', linearVelocity: [2, 0, 0] }, { ...SENSOR, collidesWith: 'wall' });
  step(world, SECOND);
  assertSameObjects(probe.getShapes()[0].getSensorOverlaps(), [wall]);
});

test('a callback may query the world, however much, and changes no result by it', (t) => {
  const [asking, quiet] = [addRestingCube(t), addRestingCube(t)];
  asking.cube.getShapes()[0].enablePreSolveEvents(true);
  const counts = new Set();
  asking.world.setPreSolveCallback((_a, _b, point) => {
    for (let i = 0; i < 10; i++) counts.add(asking.world.overlapShape(BALL, { position: point }).length);
    return true;
  });
  assert.deepEqual(trace(asking.world, 10), trace(quiet.world, 10));
  assert.deepEqual([...counts], [2]);
});
