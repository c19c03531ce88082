// The debug renderer's objects, with no GPU. The browser tests look at what it draws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DebugRenderer, init } from 'cairn-physics/three';
import { Box3, Scene, Vector3 } from 'three';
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
