// The playground's live settings, and how they meet its timeline.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { addBody, addFloor, box } from '../../web/scenes/parts.js';
import { tumble } from '../../web/scenes/tumble.js';
import { Changes, SETTINGS } from '../../web/src/settings.js';
import { Timeline } from '../../web/src/timeline/timeline.js';
import { assertNear } from '../api/support.js';

await init();

function start(t, scene = tumble) {
  const timeline = new Timeline(scene, {});
  t.after(() => timeline.dispose());
  return timeline;
}

function run(timeline, count) {
  for (let i = 0; i < count; i++) timeline.step();
}

function readAll(timeline) {
  return Object.fromEntries(Object.entries(SETTINGS).map(([name, { read }]) => [name, read(timeline)]));
}

test('each setting takes both ends of its range, changes no other, replays, and is undone', (t) => {
  const timeline = start(t);
  const own = readAll(timeline);
  const hashes = [];
  for (const [name, { range }] of Object.entries(SETTINGS)) {
    const changes = new Changes();
    for (const value of name === 'gravity' ? [[1, 2, 3]] : range ? [range.min, range.max] : [!own[name]]) {
      changes.set(timeline.live, name, value);
      assert.deepEqual(readAll(timeline), { ...own, [name]: value });
      run(timeline, 3);
      hashes.push([timeline.frame, timeline.world.hash()]);
    }
    changes.undo(timeline.live);
    assert.deepEqual(readAll(timeline), own);
  }
  run(timeline, 1);
  for (const [frame, hash] of hashes) {
    timeline.seek(frame);
    timeline.pursue(Infinity);
    assert.equal(timeline.world.hash(), hash, `at frame ${frame}`);
  }
  assert.deepEqual(timeline.notices, []);
});

test('a sleeping body feels a change of gravity', (t) => {
  const build = (world) => {
    addFloor(world, 5);
    addBody(world, box(1, 1, 1), { position: [0, 1, 0], isAwake: false });
  };
  const timeline = start(t, { ...tumble, build });
  new Changes().set(timeline.live, 'gravity', [0, 2, 0]);
  run(timeline, 60);
  assertNear(timeline.world.getBodies()[1].getLinearVelocity().y, 2, 0.01);
});

test('a branch from before a change forgets it, and keeps the sub-steps and the broad phase', (t) => {
  const timeline = start(t);
  const changes = new Changes();
  run(timeline, 10);
  const own = readAll(timeline);
  const chosen = { gravity: [0, 5, 0], subSteps: 2, spatialHash: true };
  for (const [name, value] of Object.entries(chosen)) changes.set(timeline.live, name, value);
  run(timeline, 10);
  timeline.seek(5);
  timeline.pursue(Infinity);
  timeline.branch(tumble);
  changes.takeFrom(timeline.live);

  const again = start(t);
  changes.applyTo(again.live);
  for (const each of [timeline, again]) assert.deepEqual(readAll(each), { ...own, ...chosen, gravity: own.gravity });
});
