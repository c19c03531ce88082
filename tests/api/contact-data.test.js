// What contact data says of a contact's bodies and surfaces.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, createPlane, fix } from './2d-support.js';
import { addBody, assertNear, BALL, createWorld, step } from './support.js';

const SLICK = { friction: 0.2, restitution: 0.1 };
const ROUGH = { friction: 0.8, restitution: 0.3 };

test('a contact has its bodies, its anchors, and the friction and restitution that were mixed for it', (t) => {
  const world = createWorld(t);
  const floor = addBody(
    world,
    { type: 'static', position: [0, -1, 0] },
    { type: 'box', halfExtents: [9, 1, 9], ...SLICK },
  );
  const ball = addBody(world, { position: [3, 0.5, 2] }, { ...BALL, ...ROUGH });
  step(world, 5);
  const [{ bodyA, bodyB, friction, restitution, points }] = ball.getContactData();
  assert.ok(bodyA === floor && bodyB === ball);
  assertNear([friction, restitution], [Math.sqrt(0.2 * 0.8), 0.3], 1e-6);
  assertNear(points[0].anchorA, [3, 1, 2], 2e-3);
  assertNear(points[0].anchorB, [0, -0.5, 0], 2e-3);

  world.setFrictionCallback((a, _, b) => a + b);
  ball.getShapes()[0].setFriction(0.5);
  step(world, 1);
  assertNear(ball.getContactData()[0].friction, 0.2 + 0.5, 1e-6);
});

test("a 2D contact has the same, in the world's units", (t) => {
  const world = createPlane(t, { unitsPerMeter: 100 });
  const floor = fix(world, { type: 'box', halfExtents: [900, 100], ...SLICK }, [0, -100]);
  const ball = add(world, { type: 'circle', radius: 50, ...ROUGH, frictionCombine: 'average' }, [300, 50]);
  step(world, 5);
  const [{ bodyA, bodyB, friction, restitution, points }] = ball.getShapes()[0].getContactData();
  assert.ok(bodyA === floor && bodyB === ball);
  assertNear([friction, restitution], [0.5, 0.3], 1e-6);
  assertNear(points[0].anchorA, [300, 100], 0.2);
  assertNear(points[0].anchorB, [0, -50], 0.2);
});
