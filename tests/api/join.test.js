// Joining recordings. The reference is one recording of the same run, made without a break.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createHull, init, joinRecordings, Player, World } from 'cairn-physics';

await init();

const STEP_COUNT = 60;
const hulls = [0.3, 0.4, 0.5].map((size) => createHull([size, 0, 0, -size, 0, size, -size, 0, -size, 0, size, 0]));

/** Uses every kind of record, and meets the hulls in another order in each stretch. */
function playStep(world, step) {
  const hull = hulls[(step + Math.floor(step / 7)) % hulls.length];
  const body = world.createBody({ type: 'dynamic', position: [0.1 * (step % 5), 1 + step, 0], name: `Rock ${step}` });
  body.addShape({ type: 'hull', hull });
  world.castShape({ type: 'hull', hull: hulls[step % 2] }, { position: [0, -3, 0] }, [0, 9, 0]);
  world.castRay([0, 9, 0], [0, -20, 0]);
  const snapshot = world.snapshot();
  body.destroy();
  world.restore(snapshot);
  snapshot.dispose();
  world.step(1 / 60);
}

/** The run's hash at each frame, and its recordings, of which a new one starts every `stretch` steps. */
function record(stretch) {
  const world = new World({ frictionCallback: () => 0.1 });
  world.createBody().addShape({ type: 'plane' });
  const hashes = [world.hash()];
  const recordings = [];
  for (let step = 0; step < STEP_COUNT; step++) {
    if (step % stretch === 0) world.startRecording();
    playStep(world, step);
    hashes.push(world.hash());
    world.setGravity([0, -10 - step, 0]); // after the last step of a recording, too
    if ((step + 1) % stretch === 0) recordings.push(world.stopRecording());
  }
  world.destroy();
  return { hashes, recordings };
}

function replay(bytes) {
  const player = new Player(bytes);
  const hashes = [player.getWorld().hash()];
  while (player.stepFrame()) hashes.push(player.getWorld().hash());
  assert.equal(player.getDivergence(), null);
  const outcome = { hashes, info: player.getInfo(), digest: player.getDigest() };
  player.dispose();
  return outcome;
}

const { hashes, recordings } = record(10);
const [unbroken] = record(STEP_COUNT).recordings;

test('continuous recordings join into what one recording would have held', () => {
  assert.deepEqual(
    replay(joinRecordings(recordings.map((bytes) => ({ bytes, isContinuous: true })))),
    replay(unbroken),
  );
  assert.deepEqual(joinRecordings([{ bytes: unbroken }]), unbroken);
});

test('a part that is not continuous keeps its save, and a frame count takes the start of a part', () => {
  const parts = [
    { bytes: recordings[4], frameCount: 3 },
    { bytes: recordings[5], frameCount: 0 },
    { bytes: recordings[1] },
  ];
  const joined = replay(joinRecordings(parts));
  assert.deepEqual(joined.hashes, [...hashes.slice(40, 44), ...hashes.slice(11, 21)]);
  assert.deepEqual([joined.info.saveCount, joined.info.assetCount], [3, hulls.length]);
});

test('a broken part is joined only as far as a frame count that it holds', () => {
  const bytes = unbroken.subarray(0, unbroken.length / 2);
  assert.throws(() => joinRecordings([{ bytes }]), { code: 'bad-data', message: /cut short/ });
  assert.throws(() => joinRecordings([{ bytes, frameCount: 59 }]), { code: 'invalid-argument', message: /got 59/ });
  assert.deepEqual(replay(joinRecordings([{ bytes, frameCount: 5 }])).hashes, hashes.slice(0, 6));
});

test('a change to any byte is refused, and so are bad arguments', () => {
  for (let at = 0; at < recordings[0].length; at += 3) {
    const bytes = recordings[0].with(at, recordings[0][at] ^ 4);
    assert.throws(() => joinRecordings([{ bytes }]), { code: 'bad-data' });
  }
  const bytes = unbroken;
  for (const parts of [bytes, [], [bytes], [null], [{}], [{ bytes, frames: 1 }], [{ bytes, frameCount: -2 }]]) {
    assert.throws(() => joinRecordings(parts), { code: 'invalid-argument' });
  }
});
