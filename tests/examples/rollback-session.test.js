// The netcode example's session, against a world that is simply given every input on time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { BUTTONS, createLevel, createWorld, INPUT_LIMIT, simulate } from '../../examples/netcode/game.js';
import { RollbackSession } from '../../examples/netcode/rollback-session.js';
import { Random } from '../../web/scenes/random.js';

await init();
const level = createLevel();

function createPeer(t, options) {
  const world = createWorld(level);
  t.after(() => world.destroy());
  const hashes = [];
  const session = new RollbackSession({
    world,
    inputs: [0, 0],
    simulate: (inputs, frame) => simulate(world, inputs, frame),
    onConfirm: (frame, hash) => hashes.push([frame, hash]),
    ...options,
  });
  return { session, hashes };
}

/** Each player holds some buttons for a while, and now and then leaves. */
function randomInputs(random, frameCount) {
  let held = [0, 0];
  const change = (input) => (random.between(0, 1) < 0.15 ? Math.floor(random.between(0, INPUT_LIMIT)) : input);
  return Array.from({ length: frameCount }, () => (held = held.map(change)));
}

function hashesWithoutRollback(script) {
  const world = createWorld(level);
  const hashes = script.map((inputs, frame) => {
    simulate(world, inputs, frame);
    return [frame + 1, world.hash()];
  });
  world.destroy();
  return hashes;
}

for (const maxPrediction of [1, 4, 12]) {
  test(`inputs that are lost, late, repeated and out of order change no hash, predicting ${maxPrediction}`, (t) => {
    const random = new Random(maxPrediction);
    const script = randomInputs(random, 200);
    const { session, hashes } = createPeer(t, { maxPrediction });

    while (session.getConfirmedFrame() < script.length) {
      for (const player of [0, 1]) {
        const frame = session.getAwaitedFrame(player) + Math.floor(random.between(-1, 3));
        if (script[frame]) session.addInput(player, frame, script[frame][player]);
      }
      if (session.getFrame() < script.length) session.advance();
      else session.correct();
      assert.ok(session.getFrame() - session.getConfirmedFrame() <= maxPrediction);
    }
    assert.deepEqual(hashes, hashesWithoutRollback(script));
    assert.ok(session.stats.rollbackCount >= 10, `only ${session.stats.rollbackCount} rollbacks`);
  });
}

test('it waits at the limit, repeats nothing for a right guess, and repeats only from the first wrong one', (t) => {
  const { session } = createPeer(t, { maxPrediction: 5 });
  for (let frame = 0; frame < 10; frame++) session.addInput(0, frame, BUTTONS.present);
  while (session.advance());
  assert.deepEqual([session.getConfirmedFrame(), session.getFrame()], [0, 5]);

  session.addInput(1, 0, 0);
  session.correct();
  assert.deepEqual(session.stats, { rollbackCount: 0, repeatedStepCount: 0 });

  session.addInput(1, 3, BUTTONS.present);
  session.correct();
  assert.deepEqual(session.stats, { rollbackCount: 1, repeatedStepCount: 2 });
  assert.deepEqual([session.getConfirmedFrame(), session.getAwaitedFrame(1), session.getFrame()], [1, 1, 5]);
});

test('an unknown player, a broken frame number and a changed input are refused', (t) => {
  const { session } = createPeer(t);
  assert.throws(() => session.addInput(2, 0, 0), /player must be from 0 to 1, got 2/);
  assert.throws(() => session.addInput(0, 0.5, 0), /frame must be an integer, got 0.5/);
  session.addInput(0, 3, 1);
  assert.throws(() => session.addInput(0, 3, 2), /Player 0 gave two inputs for frame 3/);
});
