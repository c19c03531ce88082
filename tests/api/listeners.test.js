// Listeners on worlds and bodies, and the lists of events behind them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { addBody, addGround, addLayer, addRestingCube, assertNear, BALL, createRandom } from './support.js';
import { createWorld, CUBE, DT, GRAVITY, record, SECOND, step, stepUntilAsleep, trace } from './support.js';

await init();

const NAMES = ['contactBegin', 'contactPersist', 'contactEnd', 'hit', 'sensorBegin', 'sensorEnd', 'sleep'];

function dropBall(t, shape = BALL) {
  const world = createWorld(t);
  return { world, ground: addGround(world), ball: addBody(world, { position: [3, 2.3, 0] }, shape) };
}

test('each body hears a landing from its own side, with no flag on the shapes', (t) => {
  const { world, ground, ball } = dropBall(t);
  const [onWorld, onBall, onGround] = [world, ball, ground].map((target) => record(target, 'contactBegin'));
  const onBystander = record(addBody(world, { type: 'static', position: [0, 50, 0] }), 'contactBegin');
  step(world, SECOND);
  assert.deepEqual([onWorld.length, onBall.length, onGround.length, onBystander.length], [1, 1, 1, 0]);

  const { bodyA, bodyB, shapeA, shapeB, normal } = onWorld[0];
  assert.ok(bodyA !== bodyB && shapeA.getBody() === bodyA && shapeB.getBody() === bodyB);
  assertNear(normal, [0, bodyA === ground ? 1 : -1, 0]);
  for (const [event, body, other, up] of [
    [onBall[0], ball, ground, -1],
    [onGround[0], ground, ball, 1],
  ]) {
    assert.ok(event.body === body && event.shape === body.getShapes()[0]);
    assert.ok(event.otherBody === other && event.otherShape === other.getShapes()[0]);
    assertNear(event.normal, [0, up, 0]);
    assertNear(event.point, [3, 0, 0], 0.06);
  }
});

test('a hit gives the speed of the fall, and is not sent below the threshold', (t) => {
  for (const threshold of [1, 7]) {
    const { world, ball } = dropBall(t);
    world.setHitEventThreshold(threshold);
    const speeds = record(ball, 'hit');
    step(world, SECOND);
    const expected = threshold === 1 ? [Math.sqrt(2 * GRAVITY * 1.8)] : [];
    assertNear(
      speeds.map(({ approachSpeed }) => approachSpeed),
      expected,
      0.25,
    );
  }
});

test('sleep is heard once each time, and ends no contact', (t) => {
  const { world, cube } = addRestingCube(t);
  const [onWorld, onCube, ends] = [record(world, 'sleep'), record(cube, 'sleep'), record(cube, 'contactEnd')];
  step(world, 2 * SECOND);
  cube.setAwake(true);
  stepUntilAsleep(world);
  assert.deepEqual([onWorld.length, onCube.length, ends.length], [2, 2, 0]);
  assert.ok([...onWorld, ...onCube].every(({ body }) => body === cube));
});

test('listening changes no hash', (t) => {
  const [quiet, heard] = [createWorld(t), createWorld(t)];
  for (const world of [quiet, heard]) {
    addGround(world);
    addLayer(world, 3, 1);
    addLayer(world, 3, 3);
  }
  const lists = NAMES.map((name) => record(heard, name));
  assert.deepEqual(trace(heard, 2 * SECOND), trace(quiet, 2 * SECOND));
  assert.ok(lists.flat().length > 18);
});

test('a destroyed body and its neighbour both hear the end, with the same objects', (t) => {
  const { world, ground, cube } = addRestingCube(t);
  const [shape] = cube.getShapes();
  const [onCube, onGround] = [record(cube, 'contactEnd'), record(ground, 'contactEnd')];
  step(world, 2);
  cube.destroy();
  addBody(world, { position: [0, 9, 0] }); // takes the same slots
  step(world, 2);
  assert.deepEqual([onCube.length, onGround.length], [1, 1]);
  assert.ok(onCube[0].otherBody === ground && onGround[0].otherBody === cube && onGround[0].otherShape === shape);
});

test('every begin gets one end, whatever is done to the bodies inside listeners or between steps', (t) => {
  const random = createRandom(5);
  const pick = (list) => list[Math.floor(random(0, list.length))];
  const somewhere = () => [random(-2, 2), random(0.5, 3), random(-2, 2)];
  const world = createWorld(t);
  const ground = addGround(world);
  const changes = [
    (body) => body.destroy(),
    (body) => body.getShapes()[0]?.destroy(),
    (body) => body.setTransform(somewhere()),
    (body) => body.setType(pick(['dynamic', 'kinematic'])),
    (body) => body.setAwake(false),
    (body) => body.disable(),
    (body) => [body.disable(), body.enable()],
  ];
  const changeSomething = () => pick(changes)(pick(world.getBodies().filter((body) => body !== ground)));

  const open = new Set();
  const pairOf = ({ shapeA, shapeB }) => String([shapeA.id, shapeB.id].sort());
  let beginCount = 0;
  world.on('contactBegin', (event) => {
    assert.ok(!open.has(pairOf(event)));
    open.add(pairOf(event));
    if (++beginCount % 10 === 0) changeSomething();
    if (beginCount % 25 === 0) world.step(DT);
  });
  world.on('contactEnd', (event) => assert.ok(open.delete(pairOf(event))));

  for (let i = 0; i < 200; i++) {
    addBody(world, { position: somewhere() }, pick([CUBE, BALL]));
    if (i > 10) changeSomething();
    world.step(DT);
  }
  for (const body of world.getBodies()) body.destroy();
  world.step(DT);
  assert.ok(beginCount > 200);
  assert.equal(open.size, 0);
});

test('unsubscribing takes effect at once, and stops forcing events', (t) => {
  const world = createWorld(t);
  addGround(world);
  addLayer(world, 2, 0.5);
  let callCount = 0;
  const unsubscribe = world.on('contactBegin', () => {
    callCount++;
    unsubscribe();
  });
  assert.deepEqual(world.getForcedEvents(), { contact: true, persist: false, hit: false, sensor: false });
  step(world, 1);
  unsubscribe();
  assert.equal(callCount, 1);
  assert.deepEqual(world.getForcedEvents(), { contact: false, persist: false, hit: false, sensor: false });
  addBody(world, { position: [-5, 0.5, 0] });
  step(world, 1);
  assert.deepEqual(world.getContactBeginEvents(), []);
});

test("a listener's exception comes out of step() after the other listeners have run", (t) => {
  const { world, cube } = addRestingCube(t);
  world.on('contactBegin', () => cube.setMass(-1));
  const events = record(cube, 'contactBegin');
  assert.throws(() => world.step(DT), { name: 'CairnError', message: /^setMass: / });
  assert.equal(events.length, 1);
  world.step(DT);
});

for (const action of ['destroys', 'restores']) {
  test(`a listener that ${action} the world cancels the events still waiting`, (t) => {
    const world = createWorld(t);
    addGround(world);
    addLayer(world, 2, 0.5);
    const snapshot = world.snapshot();
    let callCount = 0;
    world.on('contactBegin', () => {
      callCount++;
      if (action === 'destroys') world.destroy();
      else world.restore(snapshot);
    });
    world.step(DT);
    assert.equal(callCount, 1);
  });
}

test('the lists of events hold what shapes ask for, or all that is forced', (t) => {
  function countEvents(flags, forced) {
    const { world, ball } = dropBall(t, { ...BALL, ...flags });
    world.setForcedEvents(forced);
    const counts = [0, 0, 0];
    for (let i = 0; i <= SECOND; i++) {
      if (i === SECOND) ball.destroy();
      world.step(DT);
      [world.getContactBeginEvents(), world.getContactEndEvents(), world.getContactHitEvents()].forEach(
        (list, kind) => {
          counts[kind] += list.filter(({ bodyA, bodyB }) => bodyA === ball || bodyB === ball).length;
        },
      );
    }
    return counts;
  }
  assert.deepEqual(countEvents({}, {}), [0, 0, 0]);
  assert.deepEqual(countEvents({ enableContactEvents: true }, {}), [1, 1, 0]);
  assert.deepEqual(countEvents({ enableHitEvents: true }, {}), [0, 0, 1]);
  assert.deepEqual(countEvents({}, { contact: true, hit: true }), [1, 1, 1]);
});
