// The scenes with joints, watched as in coverage.test.js.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { JOINT_TYPES } from '../api/support.js';
import { assertAtLeast, length, watch } from './watch.js';

await init();

const isAt = (value, stop) => Math.abs(value - stop) < 0.01;
const named = (world, name) => world.getBodies().find((body) => body.getName() === name);
const worstGap = (world) => Math.max(...world.getJoints().map((joint) => joint.getLinearSeparation()));

/** By kind, what some joint must be seen doing. */
const SIGHTS = {
  distance: {
    'a rod under load': (joint) => !joint.isSpringEnabled() && length(joint.getConstraintForce()) > 500,
    'a stretched spring': (joint) => joint.getSpringHertz() > 0 && joint.getCurrentLength() > joint.getLength() + 0.3,
    'a winch that lifts': (joint) => joint.getMotorSpeed() < 0 && joint.getMotorForce() < -500,
    'a rope at its end': (joint) => joint.isLimitEnabled() && isAt(joint.getCurrentLength(), joint.getMaxLength()),
  },
  motor: {
    'a spinning body, led aside': (joint) =>
      joint.getBodyB().getPosition().x > joint.getBodyA().getPosition().x + 0.7 &&
      length(joint.getBodyB().getAngularVelocity()) > 1.9,
  },
  filter: {
    'a ball inside the shelf': (joint) => {
      const { x, y, z } = joint.getBodyA().getLocalPoint(joint.getBodyB().getPosition());
      return Math.abs(x) < 1 && Math.abs(y) < 0.1 && Math.abs(z) < 0.4;
    },
  },
  parallel: { 'a righting torque': (joint) => length(joint.getConstraintTorque()) > 1000 },
  prismatic: {
    'a motor that lifts': (joint) => joint.getSpeed() > 1 && joint.getMotorForce() > 2000,
    'a lift at its stop': (joint) => isAt(joint.getTranslation(), joint.getUpperLimit()),
  },
  revolute: {
    'a stop past half a turn': (joint) => joint.getUpperLimit() > 4 && isAt(joint.getAngle(), joint.getUpperLimit()),
    'a motor in reverse': (joint) => joint.isLimitEnabled() && joint.getSpeed() < -2,
    'a bent spring': (joint) => joint.isSpringEnabled() && Math.abs(joint.getAngle()) > 0.2,
  },
  spherical: {
    'a swing at its cone': (joint) => joint.getConeLimitY() === 0 && isAt(joint.getConeAngle(), joint.getConeLimit()),
    'a twist at its stop': (joint) => isAt(joint.getTwistAngle(), joint.getUpperTwistLimit()),
    'a motor in an ellipse': (joint) => joint.getConeLimitY() > 0 && length(joint.getMotorTorque()) > 100,
  },
  weld: {
    'a soft weld under load': (joint) => joint.getAngularHertz() > 0 && length(joint.getConstraintTorque()) > 1000,
    'a rigid weld under load': (joint) => joint.getAngularHertz() === 0 && length(joint.getConstraintForce()) > 400,
  },
  wheel: {
    'a spin at its speed': (joint) => isAt(joint.getSpinSpeed(), joint.getSpinMotorSpeed()),
    'steering at its stop': (joint) => isAt(joint.getSteeringAngle(), joint.getUpperSteeringLimit()),
    'suspension at its stop': (joint) => isAt(joint.getTranslation(), joint.getLowerSuspensionLimit()),
  },
  sixDof: {
    'a drive at its stop': (joint) => isAt(joint.getPosition('linearY'), joint.getAxis('linearY').limit.upper),
    'a drift at its circle': (joint) =>
      isAt(
        Math.hypot(joint.getPosition('linearX'), joint.getPosition('linearZ')),
        joint.getDistanceLimit().limit.upper,
      ),
    'a tilt at its cone': (joint) =>
      isAt(Math.hypot(joint.getPosition('angularX'), joint.getPosition('angularZ')), joint.getConeLimit().limit.upper),
  },
  gear: { 'a wheel at half its speed': (joint) => isAt(joint.getBodyB().getAngularVelocity().z, -1) },
};

test('joints shows every kind at work, and destroys and makes one in play', () => {
  assert.deepEqual(Object.keys(SIGHTS), JOINT_TYPES);
  const unseen = new Set(JOINT_TYPES.flatMap((type) => Object.keys(SIGHTS[type]).map((what) => `${type}: ${what}`)));
  const counts = [];
  watch('joints', (world) => {
    for (const joint of world.getJoints()) {
      for (const [what, holds] of Object.entries(SIGHTS[joint.type])) {
        if (holds(joint)) unseen.delete(`${joint.type}: ${what}`);
      }
    }
    const { jointCount } = world.getCounters();
    if (jointCount !== counts.at(-1)) counts.push(jointCount);
  });
  assert.deepEqual([...unseen], []);
  assert.deepEqual(
    counts.map((count) => count - counts[0]),
    [0, -1, 0, -1],
  );
});

test('clockwork runs both ways with its teeth in mesh, its rack in step and its piston moving', () => {
  const travels = [];
  const heights = [];
  watch('clockwork', (world) => {
    const [pinion] = world.getJoints();
    const slide = named(world, 'Rack')
      .getJoints()
      .find((joint) => joint.type === 'prismatic');
    assert.ok(isAt(slide.getTranslation(), 0.5 * pinion.getAngle()), 'the rack slipped');
    assert.ok(world.getJoints().every((joint) => joint.getAngularSeparation() < 0.02));
    travels.push(slide.getTranslation());
    heights.push(named(world, 'Piston').getPosition().y);
  });
  assertAtLeast(Math.min(Math.max(...travels), -Math.min(...travels)), 1.4, 'travel each way');
  assertAtLeast(Math.max(...heights) - Math.min(...heights), 1, 'stroke');
});

test('the bridge bears its crates, breaks under the boulder, and is destroyed and built again', () => {
  const broken = { revolute: 0, distance: 0 };
  let original;
  let isRebuilt = false;
  watch('bridge', (world) => {
    original ??= world.getJoints();
    for (const { joint, hasBroken } of world.getJointEvents()) {
      assert.ok(hasBroken && named(world, 'Boulder'), 'something gave way before the boulder came');
      broken[joint.type]++;
    }
    isRebuilt = !original.some((joint) => joint.isValid()) && world.getJoints().length === original.length;
  });
  assertAtLeast(broken.revolute, 1, 'broken hinges');
  assertAtLeast(broken.distance, 2, 'broken cables');
  assert.ok(isRebuilt);
});

test('the wrecking ball hangs true from light links, by finer sub-steps, and knocks the wall down', () => {
  let refinedSteps = 0;
  let places;
  let displaced = 0;
  watch('wrecking', (world) => {
    const ball = named(world, 'Ball');
    assertAtLeast(ball.getMass() / ball.getJoints()[0].getBodyA().getMass(), 200, 'ratio of masses');
    assert.ok(worstGap(world) < 0.02, `a gap of ${worstGap(world)} m`);
    if (world.getCounters().refinedBodyCount > 0) refinedSteps++;
    const bricks = world.getBodies().filter((body) => body.getJoints().length === 0);
    places ??= bricks.map((brick) => brick.getPosition());
    displaced = bricks.filter((brick, i) => Math.abs(brick.getPosition().x - places[i].x) > 1).length;
  });
  assertAtLeast(refinedSteps, 290, 'refined steps');
  assertAtLeast(displaced, 20, 'bricks knocked away');
});

test('the car steers half way round its track, over logs and a hump, on working suspension', () => {
  const heights = [];
  const travels = [];
  let position;
  watch('car', (world) => {
    const car = named(world, 'Car');
    position = car.getPosition();
    assert.ok(Math.abs(Math.hypot(position.x, position.z) - 8) < 1, 'it left the track');
    assert.ok(car.getWorldVector([0, 1, 0]).y > 0.9, 'it tipped');
    heights.push(position.y);
    const wheels = car.getJoints().filter((joint) => joint.type === 'wheel');
    travels.push(...wheels.map((wheel) => wheel.getTranslation()));
  });
  assert.ok(position.z < -7);
  assertAtLeast(Math.max(...heights) - Math.min(...heights), 0.3, 'climb');
  assertAtLeast(Math.max(...travels) - Math.min(...travels), 0.2, 'travel of the suspension');
});
