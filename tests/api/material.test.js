// Surfaces, named materials and named layers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getMaterialPresetNames, init } from 'cairn-physics';
import { addBody, addGround, addStatic, assertNear, assertRefused, BALL, castDown, createWorld } from './support.js';
import { CUBE, GRAVITY, SECOND, step } from './support.js';

await init();

/** What each rule makes of 0.2 and 0.8. */
const COMBINED = { average: 0.5, minimum: 0.2, maximum: 0.8, multiply: 0.16 };

for (const [rule, expected] of Object.entries(COMBINED)) {
  test(`'${rule}' on one shape combines friction and restitution`, (t) => {
    const world = createWorld(t);
    addGround(world, { friction: 0.2, restitution: 0.2 });
    const sliding = { ...CUBE, halfExtents: [1, 0.25, 1], friction: 0.8, frictionCombine: rule };
    const slab = addBody(world, { position: [0, 0.25, 0], linearVelocity: [10, 0, 0] }, sliding);
    const falling = { position: [0, 2, 9], linearVelocity: [0, -5, 0], gravityScale: 0 };
    const ball = addBody(world, falling, { ...BALL, restitution: 0.8, restitutionCombine: rule });
    step(world, SECOND);
    assertNear(slab.getLinearVelocity().x, 10 - expected * GRAVITY, 0.05);
    assertNear(ball.getLinearVelocity().y, 5 * expected, 0.05);
    assert.equal(slab.getShapes()[0].getSurfaceMaterial().frictionCombine, rule);
  });
}

test('rolling resistance slows a ball by 5/7 of it times gravity', (t) => {
  const world = createWorld(t);
  addGround(world);
  const rolling = { position: [0, 0.5, 0], linearVelocity: [4, 0, 0], angularVelocity: [0, 0, -8] };
  const ball = addBody(world, rolling, { ...BALL, rollingResistance: 0.14 });
  step(world, SECOND);
  assertNear(ball.getLinearVelocity().x, 4 - (5 / 7) * 0.14 * GRAVITY, 0.05);
});

test("a conveyor carries a cube at its surface's velocity", (t) => {
  const world = createWorld(t);
  const [belt] = addGround(world, { tangentVelocity: [2, 0, -1] }).getShapes();
  const cube = addBody(world, { position: [0, 0.5, 0] });
  step(world, SECOND);
  assertNear(cube.getLinearVelocity(), [2, 0, -1], 0.01);
  assertNear(belt.getSurfaceMaterial().tangentVelocity, [2, 0, -1]);
});

test('a preset gives a shape its surface and density, and explicit options win', (t) => {
  const world = createWorld(t);
  for (const name of ['ice', 'concrete', 'rubber', 'wood', 'metal', 'glass']) {
    assert.ok(getMaterialPresetNames().includes(name), name);
  }
  const body = world.createBody({ type: 'dynamic' });
  const read = (shape) => [shape.getFriction(), shape.getRestitution(), shape.getDensity()];
  assertNear(read(body.addShape({ ...CUBE, material: 'ice' })), [0.03, 0.05, 917]);
  assertNear(read(body.addShape({ ...CUBE, friction: 0.5, material: 'ice', density: 1 })), [0.5, 0.05, 1]);
});

test("a registered material is its world's own, and brings its damping to a body that has none", (t) => {
  const world = createWorld(t);
  world.registerMaterial('ice', { friction: 0.25, density: 50, linearDamping: 2, angularDamping: 3 });
  assert.equal(createWorld(t).getMaterial('ice').density, 917);
  world.registerMaterial('wet ice', { ...world.getMaterial('ice'), friction: 0 });

  const body = addBody(world, { angularDamping: 1 }, { ...CUBE, material: 'ice' });
  const [shape] = body.getShapes();
  const read = () => [shape.getFriction(), body.getMass(), body.getLinearDamping(), body.getAngularDamping()];
  assertNear(read(), [0.25, 50, 2, 1], 1e-4);
  shape.applyMaterial('wet ice');
  assertNear(read(), [0, 50, 2, 3], 1e-4);
});

test('a body collides only with the layers that it names, and a query sees only those that it names', (t) => {
  const world = createWorld(t);
  const [terrain] = addGround(world, { layer: 'terrain' }).getShapes();
  const unnamed = addStatic(world, CUBE, [0, 1.5, 0]);
  const player = addBody(
    world,
    { position: [0, 3, 0] },
    { ...BALL, layer: 'player', collidesWith: ['terrain', 'enemy'] },
  );
  step(world, 2 * SECOND);
  assertNear(player.getPosition().y, 0.5, 0.01);

  assert.equal(castDown(world, 0, 0, { layers: ['terrain'] }).shape, terrain);
  assert.equal(castDown(world, 0, 0, { layers: ['terrain', 'player'] }).body, player);
  assert.equal(castDown(world, 0, 0, { layers: 'default' }).shape, unnamed);
  assert.equal(castDown(world, 0, 0, { layers: ['unheard of'] }), null);
  assert.deepEqual([world.getLayerBits('terrain', 'enemy'), world.getLayerBits('next')], [0b1010n, 0b10000n]);

  player.getShapes()[0].setFilter({ layer: ['player', 'ghost'], collidesWith: [] });
  step(world, SECOND);
  assert.ok(player.getPosition().y < -4);
});

test('a world has 64 layers, and a refused call uses none up', (t) => {
  const world = createWorld(t);
  const body = world.createBody();
  assertRefused(() => body.addShape({ ...BALL, layer: 'lost', radius: -1 }), 'invalid-argument', /radius/);
  world.getLayerBits(...Array.from({ length: 62 }, (_, i) => `layer ${i}`));
  const message = "addShape: no bit is left for 'b': a world has 64 layers, counting 'default'";
  assertRefused(() => body.addShape({ ...BALL, layer: 'a', collidesWith: ['b'] }), 'limit-exceeded', message);
  assert.equal(body.addShape({ ...BALL, layer: 'last' }).getFilter().categoryBits, 1n << 63n);
  assert.equal(body.getShapes().length, 1);
});
