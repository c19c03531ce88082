// Vehicles through the wrapper. How they drive is tested in C, against worked values.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CairnError, init, rotateVector, Vehicle, World } from 'cairn-physics';
import { addBody, addGround, createWorld, DT, GRAVITY, SECOND } from './support.js';

await init();

function run(world, count) {
  for (let i = 0; i < count; i++) world.step(DT);
}

function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

function onGround(t, options, surface) {
  const world = createWorld(t);
  const ground = addGround(world, surface);
  return { world, ground, vehicle: world.createVehicle({ position: [0, 1.2, 0], ...options }) };
}

for (const [preset, wheelCount] of Object.entries({ car: 4, truck: 6, tank: 12, motorcycle: 2 })) {
  test(`the ${preset} sags by g / omega^2, drives along +Z, and steers right towards -X`, (t) => {
    const { world, ground, vehicle } = onGround(t, { preset }, { userMaterialId: 9 });
    run(world, 3 * SECOND);
    assert.equal(vehicle.getWheelCount(), wheelCount);
    const { hertz, radius } = vehicle.getWheel(1);
    const wheel = vehicle.getWheelState(1);
    near(wheel.compression, GRAVITY / (2 * Math.PI * hertz) ** 2, 0.003);
    near(wheel.load / ((vehicle.chassis.getMass() * GRAVITY) / wheelCount), 1, 0.03);
    near(vehicle.getWheelTransform(1).position.y, radius, 0.001);
    assert.deepEqual([wheel.ground.getBody(), wheel.userMaterialId, wheel.normal.y], [ground, 9, 1]);

    vehicle.setInput({ throttle: 0.5 });
    run(world, 3 * SECOND);
    const { speed, touchingWheelCount } = vehicle.getState();
    assert.ok(speed > 3 && touchingWheelCount === wheelCount);
    near(vehicle.chassis.getLinearVelocity().z, speed, 0.05);
    near((vehicle.getWheelState(0).spinSpeed * radius) / speed, 1, 0.05);
    vehicle.setInput({ throttle: 0.2, steer: 1 });
    run(world, SECOND);
    assert.ok(rotateVector(vehicle.chassis.getRotation(), [0, 0, 1]).x < -0.2);
  });
}

test('a car with grip 0.8 and locked wheels stops from 20 m/s in 25 m', (t) => {
  const { world, vehicle } = onGround(t, { wheel: { grip: 0.8 } }, { friction: 0.8 });
  vehicle.setInput({ brake: 1, handbrake: true });
  assert.deepEqual(vehicle.getInput(), { throttle: 0, brake: 1, steer: 0, handbrake: 1 });
  run(world, 2 * SECOND);
  vehicle.chassis.setLinearVelocity([0, 0, 20]);
  run(world, 5 * SECOND);
  near(vehicle.chassis.getPosition().z, 25, 0.5);
});

test('every setting and every value of a wheel can be given, read back and changed', (t) => {
  const { world, vehicle: tank } = onGround(t, { preset: 'tank' });
  const wheels = Array.from({ length: 12 }, (_, i) => tank.getWheel(i));
  const copy = world.createVehicle({ ...tank.getSettings(), wheels, mass: 500, position: [9, 2, 0] });
  assert.deepEqual(copy.getSettings(), tank.getSettings());
  assert.deepEqual(copy.getWheel(11), wheels[11]);
  assert.equal(copy.chassis.getMass(), 500);

  const changes = { gearRatios: [2, 1], torqueCurve: [0.5], transmission: 'manual', axleLock: Infinity };
  copy.setSettings(changes);
  assert.deepEqual(copy.getSettings(), { ...tank.getSettings(), ...changes });
  copy.setGear(2);
  assert.deepEqual([copy.getGear(), copy.getState().isShifting], [2, true]);
  copy.setWheel(1, { radius: 0.25 });
  copy.removeWheel(0);
  copy.addWheel({ axle: 7 });
  assert.deepEqual(copy.getWheel(0), { ...wheels[1], radius: 0.25 });
  assert.deepEqual(copy.getWheel(11), { ...wheels[11], axle: 7 });
});

test("a body of one's own can be a chassis, and can outlive its vehicle", (t) => {
  const world = createWorld(t);
  const chassis = addBody(world, {});
  const vehicle = world.createVehicle({ chassis, wheels: [], userData: 'mine' });
  vehicle.addWheel({ radius: 0.5 });
  assert.ok(vehicle instanceof Vehicle && vehicle.chassis === chassis && chassis.getVehicle() === vehicle);
  assert.equal(world.getVehicle(vehicle.id).userData, 'mine');
  vehicle.destroy({ keepChassis: true });
  assert.deepEqual([vehicle.isValid(), chassis.getVehicle(), world.getVehicles()], [false, null, []]);
  world.createVehicle({ chassis }).destroy();
  assert.equal(chassis.isValid(), false);
});

test('a restore and a load in mid-skid repeat the same bits, and a restore brings back the same objects', (t) => {
  const { world, vehicle } = onGround(t);
  vehicle.setInput({ throttle: 1 });
  run(world, 3 * SECOND);
  vehicle.setInput({ steer: 1, handbrake: 1 });
  run(world, 20);
  assert.ok(vehicle.getWheelState(2).slipRatio < -0.9);
  const { chassis } = vehicle;
  const snapshot = world.snapshot();
  const loaded = World.load(world.save());
  t.after(() => loaded.destroy());
  run(world, SECOND);
  const expected = world.hash();

  chassis.destroy();
  assert.throws(() => vehicle.setInput({}), { code: 'stale-handle' });
  world.restore(snapshot);
  assert.ok(world.getVehicles()[0] === vehicle && vehicle.chassis === chassis);
  for (const each of [world, loaded]) {
    run(each, SECOND);
    assert.equal(each.hash(), expected);
  }
  assert.deepEqual(loaded.getVehicles()[0].getState(), vehicle.getState());
});

test('bad input is refused by name, and changes nothing', (t) => {
  const { world, vehicle } = onGround(t);
  const before = world.save();
  for (const [call, words] of [
    [() => world.createVehicle({ preset: 'boat' }), /preset must be one of 'car'/],
    [() => world.createVehicle({ maxTorqe: 1 }), /did you mean 'maxTorque'/],
    [() => world.createVehicle({ wheels: [{}, { radius: -1 }] }), /wheels\[1\].*radius/],
    [() => world.createVehicle({ wheels: [null] }), /wheels\[0\] must be an object/],
    [() => world.createVehicle({ wheels: 4 }), /wheels must be an array/],
    [() => world.createVehicle({ gearRatios: Array(13).fill(1) }), /gearRatios must be an array of 1 to 12/],
    [() => world.createVehicle({ position: [0, NaN, 0] }), /position/],
    [() => world.createVehicle({ chassis: vehicle.chassis }), /another vehicle/],
    [() => world.createVehicle({ chassis: vehicle.chassis, mass: 1 }), /mass cannot be given with chassis/],
    [() => vehicle.setInput({ throttle: 2 }), /setInput: throttle must be from -1 to 1, got 2/],
    [() => vehicle.setInput({ steer: '1' }), /steer must be a number/],
    [() => vehicle.setSettings({ maxRpm: 100 }), /maxRpm must be at least 1 above idleRpm/],
    [() => vehicle.setGear(9), /gear must be from -1 to 5/],
    [() => vehicle.getWheelState(4), /index/],
  ]) {
    assert.throws(call, (error) => error instanceof CairnError && (assert.match(error.message, words), true));
  }
  assert.deepEqual(world.save(), before);
});

test('wheels are outlined by debug drawing', (t) => {
  const world = createWorld(t);
  world.createVehicle({ preset: 'motorcycle', wheel: { radius: 2 } });
  let lowest = Infinity;
  world.draw({ drawSegment: (from) => void (lowest = Math.min(lowest, from.y)) });
  near(lowest, -0.25 - 0.2 - 2, 0.05);
});
