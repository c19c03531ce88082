// Characters through the wrapper. The native tests cover how they move.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Character, createMesh, init, Player, World } from 'cairn-physics';
import { loadProp, WITHOUT_PROPS } from '../support/props.js';
import { addGround, addStatic, assertNear, assertRefused, assertSameObjects, createWorld } from './support.js';
import { record, SECOND, step, trace } from './support.js';

await init();

const NEARLY = 0.005;

function addWalker(t, options) {
  const world = createWorld(t);
  addGround(world, { userMaterialId: 7 });
  return { world, walker: world.createCharacter(options) };
}

test('a character walks, reports its ground, and jumps v^2 / 2g', (t) => {
  const { world, walker } = addWalker(t, { position: [0, 0, 0], radius: 0.3, height: 1.8, stepHeight: 0.3 });
  const [ground] = world.getBodies();
  walker.move({ x: 2, y: 0, z: 0 });
  step(world, SECOND);
  assert.ok(walker instanceof Character && walker.isGrounded());
  assertNear(walker.getPosition(), [2, 0, 0], NEARLY);
  assertNear(walker.getVelocity(), [2, 0, 0], NEARLY);
  assertNear(walker.getMoveVelocity(), [2, 0, 0]);
  assertSameObjects([walker.getGroundBody(), walker.getGroundShape()], [ground, ground.getShapes()[0]]);
  assertNear(walker.getGroundPoint(), [2, 0, 0], NEARLY);
  assertNear(walker.getGroundNormal(), [0, 1, 0]);
  assertNear(walker.getGroundVelocity(), [0, 0, 0]);
  assert.equal(walker.getGroundMaterial().userMaterialId, 7);

  walker.jump(5);
  step(world, SECOND / 2);
  assertNear(walker.getPosition(), [3, 1.25, 0], NEARLY);
  const inAir = [walker.isGrounded(), walker.getGroundBody(), walker.getGroundShape(), walker.getGroundMaterial()];
  assert.deepEqual(inAir, [false, null, null, null]);
});

test('every option and setter has its getter', (t) => {
  const settings = { stepHeight: 0.5, snapDistance: 0.25, maxSlope: 1, mass: 60, pushForce: 100, gravityScale: 2 };
  const { walker } = addWalker(t, { ...settings, radius: 0.5, up: [0, 0, 3], name: 'hero', userId: 4, userData: t });
  const read = () => [
    ...[walker.getStepHeight(), walker.getSnapDistance(), walker.getMaxSlope()],
    ...[walker.getMass(), walker.getPushForce(), walker.getGravityScale()],
  ];
  assert.deepEqual(read(), Object.values(settings));
  assert.deepEqual([walker.getRadius(), walker.getBody().getName(), walker.getBody().getUserId()], [0.5, 'hero', 4]);
  assert.equal(walker.userData, t);
  assertNear(walker.getUp(), [0, 0, 1]);

  walker.setStepHeight(1);
  walker.setSnapDistance(2);
  walker.setMaxSlope(0.5);
  walker.setMass(4);
  walker.setPushForce(5);
  walker.setGravityScale(6);
  assert.deepEqual(read(), [1, 2, 0.5, 4, 5, 6]);
  walker.setUp([0, 1, 0]);
  walker.setPosition([1, 2, 3]);
  walker.setVelocity([4, 5, 6]);
  walker.setHeight(1.5);
  assertNear(walker.getPosition(), [1, 2, 3]);
  assertNear(walker.getVelocity(), [4, 5, 6]);
  assert.deepEqual([walker.getHeight(), walker.getTargetHeight()], [1.5, 1.5]);
});

test('hits and sensor events lead back to it, and layers choose what stops it', (t) => {
  const { world, walker } = addWalker(t, { layer: 'players', collidesWith: ['default'] });
  addStatic(world, { type: 'box', halfExtents: [0.1, 1, 1], layer: 'glass' }, [1, 1, 0]);
  addStatic(world, { type: 'sphere', radius: 0.1, isSensor: true }, [2, 1, 0]);
  const visits = record(world, 'sensorBegin');
  walker.move([3, 0, 0]);
  step(world, SECOND);
  assertSameObjects(
    visits.map(({ visitorBody }) => visitorBody.getCharacter()),
    [walker],
  );
  assert.equal(world.castRay([3, 5, 0], [0, -5, 0]).shape, walker.getShape());
  assert.equal(world.getBodies()[0].getCharacter(), null);
});

test('a rollback in mid-jump repeats the same bits, and brings back the same object', (t) => {
  const { world, walker } = addWalker(t);
  walker.move([1, 0, 2]);
  walker.jump(5);
  step(world, 20);
  const body = walker.getBody();
  const snapshot = world.snapshot();
  const future = trace(world, SECOND);
  walker.destroy();
  const usurper = world.createCharacter();
  assert.deepEqual([walker.isValid(), body.isValid(), world.getCharacter(walker.id)], [false, false, null]);

  world.restore(snapshot);
  assertSameObjects([...world.getCharacters(), world.getCharacter(walker.id)], [walker, walker]);
  assert.ok(walker.getBody() === body && !usurper.isValid() && !walker.isGrounded());
  assert.deepEqual(trace(world, SECOND), future);
});

test('a save goes on from mid-jump, and a recording replays it', (t) => {
  const { world, walker } = addWalker(t);
  world.startRecording();
  world.createCharacter({ position: [2, 0, 0] }).move([-1, 0, 0]);
  walker.jump(5);
  step(world, 20);
  const copy = World.load(world.save());
  t.after(() => copy.destroy());
  assert.deepEqual(copy.getCharacter(walker.id).getPosition(), walker.getPosition());
  assert.deepEqual(trace(copy, SECOND), trace(world, SECOND));

  const player = new Player(world.stopRecording());
  t.after(() => player.dispose());
  while (player.stepFrame());
  assert.equal(player.getWorld().hash(), world.hash());
});

test('bad input is refused, and changes nothing', (t) => {
  const { world, walker } = addWalker(t);
  const hash = world.hash();
  assertRefused(() => world.createCharacter({ stepheight: 1 }), 'invalid-argument', /stepHeight/);
  assertRefused(() => world.createCharacter({ maxSlope: 45 }), 'invalid-argument', /maxSlope.*1\.5.*45/);
  assertRefused(() => world.createCharacter({ height: 0.5 }), 'invalid-argument', /twice the radius/);
  assertRefused(() => walker.move([NaN, 0, 0]), 'invalid-argument', /velocity/);
  assertRefused(() => walker.jump(), 'invalid-argument', /speed/);
  assertRefused(() => walker.getBody().setLinearVelocity([1, 0, 0]), 'invalid-argument', /belongs to a character/);
  assertRefused(() => walker.getShape().destroy(), 'invalid-argument', /belongs to a character/);
  assert.equal(world.hash(), hash);

  walker.getBody().destroy();
  assertRefused(() => walker.getPosition(), 'stale-handle', /character has been destroyed/);
  assertRefused(() => walker.destroy(), 'stale-handle', /character has been destroyed/);
});

test('it climbs a real staircase at half scale to the top, and comes down', { skip: WITHOUT_PROPS }, async (t) => {
  const mesh = createMesh(await loadProp('stairs'));
  for (const speed of [1, 3, 6]) {
    const { world, walker } = addWalker(t, { position: [0, 0, 3] });
    addStatic(world, { type: 'mesh', mesh, scale: [0.5, 0.5, 0.5] });
    const top = world.castRay([0, 10, 0.15], [0, -10, 0]).point.y;
    assert.ok(top > 1.9, `the top is at ${top}`);
    for (const [direction, height] of [
      [-1, top],
      [1, 0],
    ]) {
      walker.move([0, 0, direction * speed]);
      for (let i = 0; i < (2.85 / speed) * SECOND; i++) {
        step(world, 1);
        assert.ok(walker.isGrounded(), `it left the ground at ${JSON.stringify(walker.getPosition())}`);
      }
      assertNear(walker.getPosition().y, height, 0.02);
    }
  }
});
