// The playground's timeline, with no browser. The references are the golden trace, and runs that were never scrubbed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, joinRecordings, Player } from 'cairn-physics';
import { PerspectiveCamera, Ray, Vector3 } from 'three';
import { GOLDEN_SCENES } from '../../web/scenes/golden.js';
import { addBody, addFloor, box } from '../../web/scenes/parts.js';
import { platforms } from '../../web/scenes/platforms.js';
import { Random } from '../../web/scenes/random.js';
import { tumble } from '../../web/scenes/tumble.js';
import { Drag } from '../../web/src/drag.js';
import { CHAPTER_FRAMES, Reel } from '../../web/src/timeline/reel.js';
import { describeLoad, viewOf } from '../../web/src/timeline/saved.js';
import { Timeline } from '../../web/src/timeline/timeline.js';
import { readTrace } from '../golden/trace.js';

await init();

const crate = {
  ...tumble,
  name: 'crate',
  build(world) {
    addFloor(world, 20);
    addBody(world, box(1, 1, 1), { position: [0, 1, 0] });
  },
};
const rayAt = (x, y) => new Ray(new Vector3(x, y, 10), new Vector3(0, 0, -1));

function start(t, source, reel) {
  const timeline = new Timeline(source, {}, reel);
  t.after(() => timeline.dispose());
  return timeline;
}

/** The hash after each step. */
function run(timeline, count, beforeStep) {
  return Array.from({ length: count }, (_, step) => {
    beforeStep?.(step);
    timeline.step();
    return timeline.world.hash();
  });
}

function goTo(timeline, frame) {
  timeline.seek(frame);
  while (timeline.isSeeking) timeline.pursue(0);
}

function hashesOf(recording) {
  const player = new Player(recording);
  const hashes = [];
  while (player.stepFrame()) hashes.push(player.getWorld().hash());
  assert.equal(player.getDivergence(), null);
  player.dispose();
  return hashes;
}

for (const scene of GOLDEN_SCENES) {
  test(`${scene.name} stays on the golden trace when it is scrubbed, played on and downloaded`, (t) => {
    const golden = readTrace(scene.name).map((line) => line.split(' ')[2]);
    const timeline = start(t, scene);
    run(timeline, CHAPTER_FRAMES + 10);
    goTo(timeline, CHAPTER_FRAMES - 5);
    assert.equal(timeline.live, null);
    assert.deepEqual(run(timeline, 30), golden.slice(CHAPTER_FRAMES - 5, CHAPTER_FRAMES + 25));
    assert.ok(timeline.live);
    assert.deepEqual(hashesOf(timeline.reel.join()), golden.slice(0, CHAPTER_FRAMES + 25));
    assert.deepEqual(timeline.notices, []);
  });
}

test('shots and pulls are in the past as they happened, wherever it is entered', (t) => {
  const timeline = start(t, crate);
  const drag = Drag.grab(timeline.world, rayAt(0, 1), new PerspectiveCamera());
  const hashes = run(timeline, 300, (step) => {
    if (step % 40 === 0) timeline.live.shoot(rayAt(0.5, 1), 100);
    if (step < 200) drag.pullTo(rayAt(step / 50, 4));
    if (step === 200) drag.release();
  });
  const random = new Random(3);
  for (const frame of [1, 120, 121, 240, 299, ...Array.from({ length: 30 }, () => Math.ceil(random.between(0, 300)))]) {
    goTo(timeline, frame);
    assert.equal(timeline.world.hash(), hashes[frame - 1], `frame ${frame}`);
  }
  assert.deepEqual(hashesOf(timeline.reel.join()), hashes);
});

test('a branch goes on bit for bit until it is disturbed, and keeps the past before it', (t) => {
  const timeline = start(t, crate);
  const before = run(timeline, 300, (step) => step === 135 && timeline.live.shoot(rayAt(0.5, 1), 100));
  assert.notEqual(before[168], before[169], 'the crate should be moving');
  goTo(timeline, 150);
  timeline.branch(crate);
  assert.equal(timeline.reel.lastFrame, 150);
  assert.deepEqual(run(timeline, 20), before.slice(150, 170));

  timeline.live.shoot(rayAt(0, 1), 100);
  const after = run(timeline, 130);
  assert.notEqual(after.at(-1), before.at(-1));
  assert.deepEqual(hashesOf(timeline.reel.join()), [...before.slice(0, 170), ...after]);
});

test('a branch in the middle of a pull lets the body fall', (t) => {
  const timeline = start(t, crate);
  Drag.grab(timeline.world, rayAt(0, 1), new PerspectiveCamera()).pullTo(rayAt(0, 6));
  run(timeline, 100);
  goTo(timeline, 90);
  const height = () => timeline.world.getBodies()[1].getPosition().y;
  assert.ok(height() > 4);
  timeline.branch(crate);
  run(timeline, 120);
  assert.ok(height() < 1.8, `it is still ${height()} m up`); // a corner is 1.73 m from the middle
});

test('a save of the past is the one that was there to be made, and a branch names the callbacks that it lost', (t) => {
  const timeline = start(t, platforms);
  run(timeline, 100);
  const saveAtTheTime = timeline.save();
  const hashes = run(timeline, 15);
  goTo(timeline, 100);
  assert.deepEqual(timeline.save(), saveAtTheTime);
  assert.deepEqual(run(timeline, 10), hashes.slice(0, 10));
  assert.ok(timeline.hasScript);
  timeline.branch(platforms);
  assert.ok(!timeline.hasScript);
  assert.match(describeLoad(timeline.world).join(), /friction, restitution, custom filter, pre-solve/);
});

test('a long run forgets its start to stay within its budget', (t) => {
  const budget = 100_000;
  const timeline = start(t, crate, new Reel(budget));
  const hashes = run(timeline, 6000, (step) => {
    if (step % 1500 === 0) timeline.live.shoot(rayAt(0.5, 1), 100);
    assert.ok(timeline.reel.byteCount <= budget);
  });
  const { firstFrame } = timeline.reel;
  assert.ok(firstFrame > 0 && firstFrame < 6000 - 2 * CHAPTER_FRAMES);
  goTo(timeline, 0);
  assert.equal(timeline.frame, firstFrame);
  assert.equal(timeline.world.hash(), hashes[firstFrame - 1]);
  assert.deepEqual(hashesOf(timeline.reel.join()), hashes.slice(firstFrame));
});

test('a recording that was cut short plays to its last whole frame, and can be branched there', (t) => {
  const original = start(t, crate);
  original.live.shoot(rayAt(0.5, 1), 100);
  const hashes = run(original, 200);
  const timeline = start(t, original.reel.join().subarray(0, -500));
  assert.match(timeline.notices.join(), /cut short/);

  goTo(timeline, Infinity);
  const { frame } = timeline;
  assert.ok(timeline.hasEnded && frame > 180 && frame < 200);
  timeline.branch(crate);
  run(timeline, 200 - frame);
  assert.deepEqual(hashesOf(timeline.reel.join()), hashes);
});

test('a recording that is broken before its first step is refused', (t) => {
  const bytes = start(t, crate).reel.join();
  assert.ok(start(t, bytes).hasEnded);
  assert.throws(() => new Timeline(bytes.subarray(0, -1), {}), /cut short before its first step/);
});

/** A file with sound checksums, whose frames after the tenth were recorded in a world that `change` had altered. */
function spliceAfter(t, change, afterwards) {
  const { world } = start(t, crate);
  world.stopRecording();
  const recordTen = (beforeSteps) => {
    world.startRecording();
    beforeSteps?.(world);
    for (let i = 0; i < 10; i++) world.step(1 / 60);
    return { bytes: world.stopRecording(), isContinuous: true };
  };
  const first = recordTen();
  change(world);
  return start(t, joinRecordings([first, recordTen(afterwards)]));
}

test('a recording that replays differently plays on, and names the frame once', (t) => {
  const timeline = spliceAfter(t, (world) => world.getBodies()[1].setLinearVelocity([0, 5, 0]));
  run(timeline, 20);
  assert.ok(timeline.hasEnded);
  assert.equal(timeline.notices.length, 1);
  assert.match(timeline.notices[0], /^From frame 11 .* the world's hash/);
});

test('a recording with a call that is refused ends before it, and can still be scrubbed', (t) => {
  let stranger;
  const timeline = spliceAfter(
    t,
    (world) => (stranger = world.createBody()),
    () => stranger.destroy(),
  );
  const hashes = run(timeline, 10);
  goTo(timeline, 20);
  assert.deepEqual([timeline.frame, timeline.hasEnded, timeline.world.hash()], [10, true, hashes[9]]);
  assert.match(timeline.notices.join(), /cannot play past 10 frames.*does not exist/);
  goTo(timeline, 4);
  assert.equal(timeline.world.hash(), hashes[3]);
});

test('the view of an unknown world is on its moving bodies, however far away they are', (t) => {
  const { world } = start(t, { ...crate, build: (empty) => void addFloor(empty, 500) });
  for (let i = 0; i < 40; i++) addBody(world, box(0.5, 0.5, 0.5), { position: [1e7 + i, 3, 0] });
  addBody(world, box(0.5, 0.5, 0.5), { position: [1e7, -9000, 0] });
  const { origin, view } = viewOf(world);
  assert.ok(new Vector3(...origin).distanceTo(new Vector3(1e7 + 19.5, 3, 0)) < 1);
  assert.ok(view.radius > 19 && view.radius < 40);
});
