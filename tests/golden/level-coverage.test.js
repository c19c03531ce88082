// As coverage.test.js, for the scenes of meshes, terrain, materials, callbacks, sensors and queries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Body, init, World } from 'cairn-physics';
import { TIME_STEP } from '../../web/scenes/scene.js';
import { readTrace } from './trace.js';
import { assertAtLeast, isTouching, length, watch } from './watch.js';

await init();

function movers(world) {
  return world.getBodies().filter((body) => body.getType() === 'dynamic');
}

function allShapes(world) {
  return world.getBodies().flatMap((body) => body.getShapes());
}

function named(world, name) {
  return world.getBodies().find((body) => body.getName() === name);
}

function typeOf(body) {
  return body.getShapes()[0].getType();
}

/** The contacts of a body, each with what the body touches. */
function touches(body) {
  return body.getContactData().map((contact) => {
    const isA = contact.shapeA.getBody() === body;
    return { other: isA ? contact.shapeB : contact.shapeA, material: contact[`userMaterialId${isA ? 'B' : 'A'}`] };
  });
}

/** Undoes one feature after each step, and expects other state hashes than the trace's. */
function assertMatters(name, what, undo) {
  const hashes = (lines) => lines.map((line) => line.split(' ')[2]);
  const golden = hashes(readTrace(name));
  const departure = new Error('left the trace');
  const look = (world, step) => {
    if (step === 1) assert.equal(world.hash(), golden[0]);
    if (world.hash() !== golden[step - 1]) throw departure;
    undo(world, step);
  };
  assert.throws(() => watch(name, look), departure, `${what} made no difference to ${name}`);
}

test('terrain rolls bodies over its tiles and materials, and they fall only through its holes', () => {
  const pondRadius = 4.5;
  const [tiles, materials, fallen, straddling] = [new Set(), new Set(), new Set(), new Set()];
  watch('terrain', (world) => {
    for (const body of movers(world)) {
      const ground = touches(body).filter(({ other }) => other.getType() === 'heightField');
      for (const { other, material } of ground) {
        tiles.add(other);
        materials.add(material);
      }
      if (new Set(ground.map(({ other }) => other)).size > 1) straddling.add(body);

      const { x, y, z } = body.getPosition();
      if (y > -0.5 || fallen.has(body)) continue;
      assert.ok(Math.hypot(x, z) < pondRadius, `a body fell through the ground at ${x}, ${z}`);
      fallen.add(body);
    }
  });
  assert.equal(tiles.size, 9);
  assertAtLeast(materials.size, 4, 'materials touched');
  assertAtLeast(straddling.size, 5, 'bodies on two tiles at once');
  assertAtLeast(fallen.size, 5, 'bodies through the holes');
});

test("terrain's rolling resistance acts", () => {
  assertMatters('terrain', 'rolling resistance', (world, step) => {
    if (step > 1) return;
    for (const tile of allShapes(world).filter((shape) => shape.getType() === 'heightField')) {
      for (let i = 0; i < tile.getMaterialCount(); i++) {
        tile.setMeshMaterial(i, { ...tile.getMeshMaterial(i), rollingResistance: 0 });
      }
    }
  });
});

test('level brings meshes, compounds, cylinders and cones together, and no seam of its floor trips the puck', () => {
  const pairs = new Set();
  const [halves, tiles] = [new Set(), new Set()];
  watch('level', (world, step) => {
    for (const body of movers(world)) {
      for (const { other } of touches(body)) {
        pairs.add(`${typeOf(body)} on ${other.getBody().getType()} ${other.getType()}`);
        if (other.getType() === 'mesh') halves.add(other);
      }
    }
    if (step > 180) return;
    const puck = named(world, 'Puck');
    for (const { other } of touches(puck)) tiles.add(other);
    const { x, y } = puck.getLinearVelocity();
    assert.ok(Math.abs(x - 6) < 0.01 && Math.abs(y) < 0.1, `the puck's velocity is ${x}, ${y} at step ${step}`);
  });
  const expected = [
    'sphere on static mesh',
    'cylinder on static mesh',
    'cylinder on static compound',
    'compound on static box',
    'sphere on dynamic compound',
    'cylinder on dynamic compound',
    'cone on static box',
    'cylinder on dynamic cone',
  ];
  for (const pair of expected) assert.ok(pairs.has(pair), `no ${pair}`);
  assert.equal(halves.size, 2, 'the mesh and its mirror image');
  assertAtLeast(tiles.size, 9, 'tiles under the puck');
});

test('bullets hit panes, the wall and each other, pass none of them, and set off an explosion', (t) => {
  const explode = t.mock.method(World.prototype, 'explode');
  const wall = { radius: 11, height: 2.2 };
  const struck = new Set();
  const wasInside = new Set();
  let thrown = 0;
  let restsOnPlane = false;
  watch('bullets', (world, step) => {
    if (step === 1) {
      world.on('hit', ({ bodyA, bodyB, approachSpeed }) => {
        if (approachSpeed < 100 || !bodyA.isValid() || !bodyB.isValid()) return;
        struck.add(bodyA.isBullet() && bodyB.isBullet() ? 'bullet' : typeOf(bodyA.isBullet() ? bodyB : bodyA));
      });
    }
    const bodies = movers(world);
    restsOnPlane ||= bodies.some((body) => touches(body).some(({ other }) => other.getType() === 'plane'));
    const isFlying = (body) => !body.isBullet() && body.getLinearVelocity().y > 2;
    thrown = Math.max(thrown, bodies.filter(isFlying).length);
    for (const bullet of bodies.filter((body) => body.isBullet())) {
      const { x, y, z } = bullet.getPosition();
      const isInside = Math.hypot(x, z) < wall.radius;
      const isLow = y < wall.height - 0.5;
      assert.ok(y > 0, 'a bullet passed into the plane');
      assert.ok(isInside || !isLow || !wasInside.has(bullet), `a bullet passed the wall at step ${step}`);
      if (isInside && isLow) wasInside.add(bullet);
      else wasInside.delete(bullet);
    }
  });
  for (const kind of ['bullet', 'box', 'mesh']) assert.ok(struck.has(kind), `no bullet struck a ${kind}`);
  assert.ok(restsOnPlane);
  assert.equal(explode.mock.callCount(), 1);
  assertAtLeast(thrown, 8, 'crates in the air at once');
});

test('conveyors carry parcels of named materials, over the spatial hash, and each rule gives its own bounce', () => {
  const beltSpeed = 2.5;
  const [carrying, densities] = [new Set(), new Set()];
  const impacts = new Map();
  watch('conveyors', (world, step) => {
    assert.equal(world.getBroadPhase(), 'spatialHash');
    for (const body of movers(world)) {
      const [shape] = body.getShapes();
      const velocity = body.getLinearVelocity();
      const { restitutionCombine } = shape.getSurfaceMaterial();
      if (restitutionCombine !== 'default' && step < 70) {
        const { down = 0, up = 0 } = impacts.get(restitutionCombine) ?? {};
        impacts.set(restitutionCombine, { down: Math.max(down, -velocity.y), up: Math.max(up, velocity.y) });
      }
      if (Math.abs(length(velocity) - beltSpeed) > 0.02) continue;
      for (const { other } of touches(body)) {
        const { tangentVelocity, frictionCombine } = other.getSurfaceMaterial();
        if (length(tangentVelocity) === 0) continue;
        carrying.add(frictionCombine);
        densities.add(shape.getDensity());
      }
    }
  });
  const restitutions = { average: 0.7, maximum: 0.8, minimum: 0.6, multiply: 0.48 };
  assert.deepEqual([...carrying].sort(), Object.keys(restitutions));
  assert.deepEqual(densities, new Set([150, 600, 1100, 2400, 7800]));
  for (const [rule, restitution] of Object.entries(restitutions)) {
    const { down, up } = impacts.get(rule);
    assert.ok(Math.abs(up / down - restitution) < 0.03, `${rule} gave a restitution of ${up / down}`);
  }
});

test('the tree gives conveyors the same trace as the spatial hash, and may replace it at any step', () => {
  const swap = (world, step) => world.setBroadPhase(step % 100 < 50 ? 'tree' : 'spatialHash');
  assert.deepEqual(watch('conveyors', swap).lines, readTrace('conveyors'));
});

test('platforms let jumpers up and hold them, and each tray holds only its own balls', () => {
  const standings = new Set();
  const caught = new Set();
  watch('platforms', (world) => {
    for (const body of movers(world)) {
      const isStill = Math.abs(body.getLinearVelocity().y) < 0.01;
      for (const { other } of touches(body)) {
        const gap = body.getShapes()[0].getAabb().lower.y - other.getAabb().upper.y;
        if (other.arePreSolveEventsEnabled() && isStill && Math.abs(gap) < 0.01)
          standings.add(`${body.id} ${other.id}`);
        if (!other.isCustomFilteringEnabled()) continue;
        assert.equal(body.getShapes()[0].getUserId(), other.getUserId());
        if (other.getBody().getType() === 'static') caught.add(other.getBody());
      }
    }
  });
  assert.equal(standings.size, 5 * 3, 'each jumper should stand on each platform');
  assert.equal(caught.size, 3);
});

test('each of the four callbacks of platforms acts', () => {
  for (const setter of [
    'setPreSolveCallback',
    'setCustomFilterCallback',
    'setFrictionCallback',
    'setRestitutionCallback',
  ]) {
    assertMatters('platforms', setter, (world, step) => step === 1 && world[setter](null));
  }
});

test('sensors on every type of body see visitors, one sees each shot pass, and shapes change in motion', () => {
  const entered = new Map();
  const forms = new Set();
  let left = 0;
  watch('sensors', (world, step) => {
    if (step === 1) {
      world.on('sensorBegin', ({ sensorBody }) => entered.set(sensorBody, (entered.get(sensorBody) ?? 0) + 1));
      world.on('sensorEnd', () => left++);
    }
    const changed = movers(world).filter((body) => body.getShapes()[0].getDensity() === 400);
    for (const body of changed.filter(isTouching)) forms.add(typeOf(body));
    if (step < 360) return;
    assert.deepEqual(
      new Set([...entered.keys()].map((body) => body.getType())),
      new Set(['static', 'kinematic', 'dynamic']),
    );
    assert.equal(entered.get(named(world, 'Tripwire')), 6);
  });
  assertAtLeast(left, 40, 'visitors that left');
  assert.deepEqual([...forms].sort(), ['box', 'cone', 'cylinder']);
});

test('queries asks every question that a recording holds, finds something by each, and is stirred by a blast', (t) => {
  const ofBoth = ['castRay', 'castShape', 'overlapShape', 'collideMover', 'castMover'];
  const ofWorld = [
    'castRayAny',
    'castRayAll',
    'castRays',
    'castShapeAll',
    'overlapPoint',
    'overlapAabb',
    'closestPoint',
  ];
  const spyOn = (type, names) => names.map((name) => [`${type.name}.${name}`, t.mock.method(type.prototype, name)]);
  const spies = [...spyOn(World, [...ofBoth, ...ofWorld]), ...spyOn(Body, ofBoth)];
  const isFind = (answer) => (typeof answer === 'number' ? answer < 1 : (answer?.hitCount ?? answer?.length ?? answer));

  let thrown = 0;
  watch('queries', (world) => {
    thrown = Math.max(thrown, movers(world).filter((body) => body.getLinearVelocity().y > 2).length);
  });
  for (const [name, spy] of spies) {
    assertAtLeast(spy.mock.calls.filter(({ result }) => isFind(result)).length, 10, `finds of ${name}`);
  }
  assertAtLeast(thrown, 15, 'props thrown at once');
});

test('each of the three options of batting acts', () => {
  for (const setter of ['enableKinematicSpeculation', 'enableTravelSpeculation', 'enableKinematicStaticSoftness']) {
    assertMatters('batting', setter, (world) => world[setter](false));
  }
});

test("batting's bat throws the balls, and its scale feels the weight of its crates and then lets them through", () => {
  const scale = { x: 2.5, z: 4.5, radius: 1.7 };
  const [struck, weighed, dropped] = [new Set(), new Set(), new Set()];
  const masks = [];
  let trueReadings = 0;
  watch('batting', (world) => {
    const [pan] = named(world, 'Scale').getShapes();
    const isSolid = Boolean(pan.getFilter().maskBits);
    if (masks.at(-1) !== isSolid) masks.push(isSolid);

    for (const { bodyA, bodyB, normalImpulse } of world.getContactPersistEvents()) {
      assert.ok(isSolid, 'a contact persisted with the open pan');
      const crate = bodyA === pan.getBody() ? bodyB : bodyA;
      weighed.add(crate);
      const weight = crate.getMass() * length(world.getGravity());
      if (Math.abs(normalImpulse / TIME_STEP / weight - 1) < 0.15) trueReadings++;
    }
    for (const body of movers(world)) {
      const { x, y, z } = body.getPosition();
      if (body.getName() === 'Ball' && length(body.getLinearVelocity()) > 9) struck.add(body);
      if (weighed.has(body) && y < 1.5 && Math.hypot(x - scale.x, z - scale.z) < scale.radius) dropped.add(body);
    }
  });
  assert.deepEqual(masks.slice(0, 3), [true, false, true]);
  assertAtLeast(struck.size, 20, 'balls struck');
  assertAtLeast(trueReadings, 300, "readings of a crate's weight");
  assertAtLeast(dropped.size, 5, 'crates through the pan');
});
