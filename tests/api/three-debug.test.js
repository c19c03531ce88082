// The debug renderer's objects, with no GPU. The browser tests look at what it draws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DebugRenderer, init } from 'cairn-physics/three';
import { Box3, Color, Scene, Vector3 } from 'three';
import { addBody, assertNear, assertRefused, BALL, createWorld } from './support.js';

await init();

test('shapes are drawn where they are, from the origin, with one mesh for each kind', (t) => {
  const scene = new Scene();
  const debug = new DebugRenderer(scene);
  const world = createWorld(t, debug.worldHooks);
  for (const x of [0, 4]) addBody(world, { position: [1e7 + x, 0.25, 0], name: 'crate' });
  const ball = addBody(world, {}, BALL);
  const meshes = () => debug.object.children.filter((child) => child.isInstancedMesh);
  debug.origin.set(1e7, 0, 0);
  debug.paint(world, { drawBodyNames: true });
  assert.deepEqual(
    meshes()
      .map(({ count }) => count)
      .sort(),
    [1, 2],
  );

  ball.destroy();
  debug.paint(world);
  assert.equal(meshes().length, 1);
  const { min, max } = new Box3().setFromObject(meshes()[0]);
  assertNear([...min, ...max], [-0.5, -0.25, -0.5, 4.5, 0.75, 0.5]);
  debug.dispose();
  assert.equal(scene.children.length, 0);
});

test('colorByState gives each state its colour over any other, and include leaves shapes out', (t) => {
  const debug = new DebugRenderer(new Scene());
  const world = createWorld(t, debug.worldHooks);
  const bodies = {
    static: [{ type: 'static' }],
    kinematic: [{ type: 'kinematic' }],
    awake: [{}],
    asleep: [{ isAwake: false }],
    bullet: [{ isBullet: true }],
    sensor: [{}, { isSensor: true }],
  };
  for (const [name, [body, shape]] of Object.entries(bodies)) {
    world.createBody({ type: 'dynamic', name, ...body }).addShape({ ...BALL, ...shape, customColor: 0x123456 });
  }
  const colorsOf = (name, colorByState) => {
    debug.paint(world, { colorByState, include: (shape) => shape.getBody().getName() === name });
    const meshes = debug.object.children.filter((child) => child.isInstancedMesh && child.count > 0);
    return meshes.map((mesh) => [mesh.count, new Color().fromArray(mesh.instanceColor.array).getHex()]);
  };
  for (const name of Object.keys(bodies)) {
    assert.deepEqual(colorsOf(name, true), [[1, DebugRenderer.stateColors[name]]], name);
    assert.deepEqual(colorsOf(name, false), [[1, 0x123456]], name);
  }
  assert.equal(new Set(Object.values(DebugRenderer.stateColors)).size, 6);
  assertRefused(() => debug.paint(world, { include: 1 }), 'invalid-argument', /^paint: include must be/);
});

test('the meshes of wheels go with their vehicle', (t) => {
  const debug = new DebugRenderer(new Scene());
  const world = createWorld(t, debug.worldHooks);
  const emptyCount = debug.object.children.length;
  const { chassis } = world.createVehicle({ preset: 'car' });
  debug.paint(world);
  assert.ok(debug.object.children.length > emptyCount + 1);
  chassis.destroy();
  debug.paint(world);
  assert.equal(debug.object.children.length, emptyCount);
});

test('a world without the hooks is drawn in outline', (t) => {
  const debug = new DebugRenderer(new Scene());
  const world = createWorld(t);
  addBody(world, {}, BALL);
  debug.paint(world);
  const { drawRange, attributes } = debug.object.children.find((child) => child.isLineSegments).geometry;
  assert.ok(drawRange.count > 20);
  for (let i = 0; i < drawRange.count; i++)
    assertNear(new Vector3().fromBufferAttribute(attributes.position, i).length(), 0.5, 0.01);
  assertRefused(() => debug.paint({}), 'invalid-argument', /^paint: world must be a World/);
});
