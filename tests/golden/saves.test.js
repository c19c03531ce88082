// Saves pass between wasm and a native build, both ways, with the same bytes from each.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createRock, createWaveMesh, init, World } from 'cairn-physics';
import { startScene } from '../../web/scenes/scene.js';
import { assertSameBytes, resumeNatively } from '../support/resume.js';
import { GOLDEN_SCENES } from './run-scenes.js';

await init();

function advance(world, stepCount) {
  for (let i = 0; i < stepCount; i++) world.step(1 / 60);
  return world.save();
}

function resumeInWasm(bytes, stepCount) {
  const world = World.load(bytes);
  try {
    assert.equal(world.getLoadReport().continuation, 'used');
    return advance(world, stepCount);
  } finally {
    world.destroy();
  }
}

/** A rock on its way to a wall of crates on uneven ground. */
function createSiege() {
  const world = new World();
  world.createBody().addShape({ type: 'mesh', mesh: createWaveMesh(24, 24, 1, 0.02, 0.3, 0.3) });
  for (let i = 0; i < 30; i++) {
    const position = [0, 0.53 + Math.floor(i / 6), 1.01 * (i % 6) - 2.5];
    world.createBody({ type: 'dynamic', position }).addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5] });
  }
  const rock = world.createBody({ type: 'dynamic', position: [-8, 2, 0], linearVelocity: [40, 0, 0], isBullet: true });
  rock.addShape({ type: 'hull', hull: createRock(0.8), density: 3000 });
  return { world, rock };
}

test('a world saved mid-impact on either side goes on bit for bit on the other', async () => {
  const { world, rock } = createSiege();
  const start = world.save();
  let impactStep = 0;
  for (; rock.getLinearVelocity().x > 39 && impactStep < 60; impactStep++) world.step(1 / 60);
  assert.ok(rock.getContactData().some(({ points }) => points.some(({ normalImpulse }) => normalImpulse > 1000)));
  const impact = world.save();
  const end = advance(world, 240);
  world.destroy();

  assertSameBytes(await resumeNatively(impact, 240), end);
  const nativeImpact = await resumeNatively(start, impactStep);
  assertSameBytes(nativeImpact, impact);
  assertSameBytes(resumeInWasm(nativeImpact, 240), end);
});

for (const scene of GOLDEN_SCENES) {
  test(`${scene.name}, saved halfway, goes on alike in wasm and natively`, async () => {
    const world = new World();
    const stepScene = startScene(scene, world);
    for (let step = 0; step < scene.goldenSteps / 2; step++) stepScene();

    // The scene's callbacks and its script stay behind.
    for (const kind of ['Friction', 'Restitution', 'CustomFilter', 'PreSolve']) world[`set${kind}Callback`](null);
    const halfway = world.save();
    const end = advance(world, 30);
    world.destroy();
    assertSameBytes(resumeInWasm(halfway, 30), end);
    assertSameBytes(await resumeNatively(halfway, 30), end);
  });
}
