// The desync finder, as a user runs it. Each case runs `npx cairn` and the native command, which must print the same.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { createRock, init } from 'cairn-physics';
import { add, addFloor, createPlane, SQUARE } from '../api/2d-support.js';
import { addBody, addGround, createWorld, CUBE, DT } from '../api/support.js';
import { buildCairnCommand } from '../support/cmake.js';
import { BUILD, ROOT } from '../support/paths.js';
import { run } from '../support/programs.js';
import { forge } from './forgery.js';

await init();

const NAME = 'crate "\u001b[2J\n\u202e\\ é';
const STEP_COUNT = 30;

const folder = mkdtempSync(join(tmpdir(), 'cairn-command-'));
/** The native one is built here, unless CAIRN_COMMAND names one. */
const programs = [[process.execPath, join(ROOT, 'wasm/bin/cairn.js')]];

before(async () => programs.push([process.env.CAIRN_COMMAND ?? (await buildCairnCommand(join(BUILD, 'release')))]));
after(() => rmSync(folder, { recursive: true }));

/** Runs a subcommand on the bytes of files named a and b. */
async function cairn(subcommand, files, ...options) {
  const names = files.map((bytes, i) => (writeFileSync(join(folder, 'ab'[i]), bytes), 'ab'[i]));
  const args = [subcommand, ...names, ...options];
  const results = await Promise.all(
    programs.map((program) => run([...program, ...args], { cwd: folder, statuses: [0, 1, 2, 4] })),
  );
  const [wasm, native] = results.map(({ status, stdout }) => ({
    status,
    stdout: stdout.replaceAll('\r\n', '\n').replace(/,"simd":"\w+"/, ''),
  }));
  assert.deepEqual(wasm, native);
  return wasm;
}

async function report(subcommand, files, ...options) {
  const { status, stdout } = await cairn(subcommand, files, '--json', ...options);
  return { status, ...JSON.parse(stdout) };
}

/** Asserts that `actual` has all that `expected` has. */
function assertHas(actual, expected) {
  for (const [key, value] of Object.entries(expected)) {
    if (value instanceof RegExp) assert.match(actual[key], value);
    else if (value?.constructor === Object) assertHas(actual[key], value);
    else assert.deepEqual(actual[key], value, `${key} in ${JSON.stringify(actual)}`);
  }
}

/** A game in which a crate is kicked in step 10. `change(game, step)` runs before each step, counting from 1. */
function createGame(t, { kick = 100, change, seed = 1 } = {}) {
  const world = createWorld(t);
  addGround(world);
  const { id } = addBody(world, { position: [0, 0.5, 0], name: NAME });
  addBody(world, { position: [4, 1, 0] }, { type: 'hull', hull: createRock(0.5, seed) });
  const game = {
    world,
    id,
    crate: () => world.getBody(id),
    runTo(last, impulse = kick) {
      for (let step = world.getCounters().stepCount + 1; step <= last; step++) {
        change?.(game, step);
        if (step === 10) game.crate().applyLinearImpulseToCenter([impulse, 0, 0]);
        world.castRay([0, 5, 0], [0, -9, 0]);
        world.step(DT);
      }
      return game;
    },
  };
  return game;
}

function record(t, options) {
  const game = createGame(t, options);
  game.world.startRecording();
  return game.runTo(STEP_COUNT).world.stopRecording();
}

/** A client that joins from a save, guesses the kick wrong, and rolls back to `kick`. */
function recordClient(t, kick) {
  const game = createGame(t);
  game.world.load(createGame(t).runTo(4).world.save());
  game.world.startRecording();
  const snapshot = game.runTo(8).world.snapshot();
  game.runTo(14, 0).world.restore(snapshot);
  game.world.overlapPoint([0, 0, 0]);
  return game.runTo(STEP_COUNT + 5, kick).world.stopRecording();
}

test('verify tells a match from a divergence, a crash, damage and another version', async (t) => {
  const bytes = record(t);
  const hash = createGame(t).runTo(STEP_COUNT).world.hash();
  assertHas(await report('verify', [bytes]), { status: 0, result: 'match', frames: STEP_COUNT, hash });

  const replayed = createGame(t).runTo(12).world.hash();
  const divergence = { kind: 'state', frame: 12, step: 12, call: 'world_step', replayed };
  assertHas(await report('verify', [forge(bytes, { firstFrame: 12 })]), { status: 1, divergence });
  assertHas(await report('verify', [forge(bytes, { spoilsQueries: true })]), {
    status: 1,
    divergence: { kind: 'query', frame: 1, call: 'cast_ray' },
  });

  assertHas(await report('verify', [bytes.subarray(0, -13)]), {
    status: 4,
    result: 'cutShort',
    frames: STEP_COUNT - 1,
  });
  assertHas(await report('verify', [bytes.with(-14, ~bytes.at(-14))]), {
    status: 2,
    result: 'damaged',
    frames: STEP_COUNT - 1,
  });
  assertHas(await report('verify', [forge(bytes, { firstFrame: 1, laterVersion: true })]), {
    status: 4,
    result: 'notCompared',
    hash,
  });
});

test('a recording whose continuation this release cannot use is not compared, and is no divergence', async (t) => {
  const game = createGame(t).runTo(STEP_COUNT);
  game.world.startRecording();
  const bytes = forge(game.runTo(2 * STEP_COUNT).world.stopRecording(), { otherLayout: true, firstFrame: 1 });
  assertHas(await report('verify', [bytes]), { status: 4, result: 'notCompared', summary: /another release's caches/ });
});

test('diff names the step, the call and both values, and then the body and field that it changed', async (t) => {
  const { id } = createGame(t);
  const positions = [100, 100.5].map((kick) => Object.values(createGame(t, { kick }).runTo(10).crate().getPosition()));
  const found = await report('diff', [record(t), record(t, { kick: 100.5 })]);
  const call = { in: 'body_apply_linear_impulse_to_center', field: 'impulse', a: [100, 0, 0], b: [100.5, 0, 0] };
  assertHas(found, { status: 1, step: 10, cause: { ...call, body: id, name: NAME } });
  assertHas(found.state[0], { body: id, name: NAME, field: 'position', a: positions[0], b: positions[1] });
});

test('diff finds where two recordings of a 2D world part', async (t) => {
  const files = [1, 1.5].map((kick) => {
    const world = createPlane(t);
    world.startRecording();
    addFloor(world);
    const crate = add(world, SQUARE, [0, 0.5]);
    for (let step = 1; step <= STEP_COUNT; step++) {
      if (step === 10) crate.applyLinearImpulseToCenter([kick, 0]);
      world.step(DT);
    }
    return world.stopRecording();
  });
  const found = await report('diff', files);
  assertHas(found, { status: 1, step: 10, cause: { field: 'impulse', a: [1, 0], b: [1.5, 0] } });
  assert.deepEqual([found.state[0].field, found.state[0].a.length], ['position', 2]);
});

test("a user's name stays text on a terminal", async (t) => {
  const { stdout } = await cairn('diff', [record(t), record(t, { kick: 1 })]);
  assert.ok(stdout.includes('name: "crate \\"\\u001b[2J\\u000a\\u202e\\\\ é"'));
  assert.ok(!stdout.includes('\u001b') && !stdout.includes('\u202e'));
});

test('diff looks past a late start and guesses that were rolled back', async (t) => {
  const server = record(t);
  assertHas(await report('diff', [server, recordClient(t, 100)]), { status: 0, comparedSteps: STEP_COUNT - 4 });
  const found = await report('diff', [server, recordClient(t, 99)]);
  assertHas(found, { status: 1, step: 10, cause: { b: [99, 0, 0] }, a: { frame: 10 }, b: { frame: 12 } });
});

test('diff names a missing call, an answer of a callback, and other geometry', async (t) => {
  const differ = async (a, b, expected) =>
    assertHas(await report('diff', [record(t, a), record(t, b)]), { status: 1, ...expected });
  const add = ({ world }, step) => step === 7 && world.createBody();
  await differ(
    {},
    { change: add },
    {
      step: 7,
      cause: { a: 'world_step', b: 'world_create_body' },
      state: { 0: { field: 'exists', a: false, b: true } },
    },
  );

  const mix = (friction) => ({ change: ({ world }) => world.setFrictionCallback(() => friction) });
  await differ(mix(0.5), mix(0.25), { step: 1, cause: { kind: 'callback', in: 'friction', a: 0.5, b: 0.25 } });

  const coat = (friction) => ({
    change: ({ crate }, step) => step === 3 && crate().addShape({ ...CUBE, materials: [{}, { friction }] }),
  });
  await differ(coat(0.5), coat(0.25), { step: 3, cause: { field: 'materials[1].friction', a: 0.5, b: 0.25 } });

  const found = await report('diff', [record(t), record(t, { seed: 2 })]);
  assertHas(
    found.state.find((each) => each.in === 'shapes'),
    { field: 'geometry', a: { hash: createRock(0.5, 1).getHash() }, b: { hash: createRock(0.5, 2).getHash() } },
  );
});

test('--by-hash passes over differences that move nothing', async (t) => {
  const files = [
    record(t),
    record(t, { kick: 50, change: ({ world }, step) => step === 2 && world.setName('client') }),
  ];
  assertHas(await report('diff', files), { step: 2 });
  assertHas(await report('diff', files, '--by-hash'), { step: 10, cause: { field: 'impulse' } });
});

test('where the calls agree and the hashes do not, diff says which file this build repeats', async (t) => {
  const bytes = record(t);
  const expected = { status: 1, step: 12, cause: { kind: 'hash' }, note: /repeats the first file and not the second/ };
  assertHas(await report('diff', [bytes, forge(bytes, { firstFrame: 12 })]), expected);
  assertHas(await report('diff', [bytes, forge(bytes, { spoilsQueries: true })]), {
    step: 1,
    cause: { kind: 'query' },
  });
  const later = forge(bytes, { firstFrame: 1, laterVersion: true });
  assertHas(await report('diff', [bytes, later]), { status: 4, summary: /hashes cannot be compared/ });
  assertHas(await report('diff', [bytes, bytes.subarray(0, -13)]), { status: 4, comparedSteps: STEP_COUNT - 1 });
});

test('diff compares saves, without their geometry too, and a save with a recording', async (t) => {
  const { world, crate, id } = createGame(t).runTo(15);
  const save = world.save();
  assertHas(await report('diff', [save, world.save({ omitGeometry: true })]), { status: 0 });
  assertHas(await report('diff', [save, world.save({ omitContinuation: true })]), {
    status: 1,
    state: { 0: { field: 'continuation', b: 'absent' } },
  });
  assertHas(await report('diff', [record(t), save]), { status: 0 });
  assertHas(await report('diff', [createGame(t).runTo(2).world.save(), recordClient(t, 100)]), { status: 4 });

  crate().setGravityScale(0.1);
  const state = { length: 1, 0: { body: id, name: NAME, field: 'gravity_scale', a: 1, b: 0.1, differingRecords: 1 } };
  assertHas(await report('diff', [save, world.save()]), { status: 1, step: 15, state });
  assertHas(await report('diff', [recordClient(t, 100), world.save()]), { status: 1, step: 15, state });
});

test('diff names a joint and its setting', async (t) => {
  const hinge = (motorSpeed) => ({
    change({ world, crate }, step) {
      if (step === 2)
        world.createJoint({ type: 'revolute', bodyA: world.getBodies()[0], bodyB: crate(), name: 'door' });
      if (step === 5) world.getJoints()[0].setMotorSpeed(motorSpeed);
    },
  });
  const found = await report('diff', [record(t, hinge(1)), record(t, hinge(2))]);
  const setting = { name: 'door', field: 'motor_speed', a: 1, b: 2 };
  assertHas(found, { step: 5, cause: { in: 'revolute_joint_set', ...setting } });
  assertHas(
    found.state.find((each) => each.in === 'joints'),
    { joint: found.cause.joint, ...setting },
  );
});

test('info describes a recording and a save', async (t) => {
  const counts = {
    frames: STEP_COUNT + 7,
    lastStep: STEP_COUNT + 5,
    commands: 2,
    snapshots: 1,
    restores: 1,
    assets: 1,
  };
  assertHas(await report('info', [recordClient(t, 100)]), {
    status: 0,
    ending: 'complete',
    ...counts,
    start: { step: 4, records: { bodies: 3 } },
  });
  const world = createWorld(t, { name: NAME, preSolveCallback: () => true });
  assertHas(await report('info', [world.save()]), {
    result: 'save',
    name: NAME,
    callbacks: ['pre_solve'],
    records: { bodies: 0 },
  });
});

test('a file that was mistaken for text, or compressed, is refused and never misread', async (t) => {
  const { world } = createGame(t).runTo(15);
  for (const bytes of [record(t), world.save()].map((each) => Buffer.from(each))) {
    const mangled = [
      Buffer.from(bytes.toString('latin1').replaceAll('\n', '\r\n'), 'latin1'),
      Buffer.from(bytes.toString('utf8')),
      Buffer.from(`\ufeff${bytes.toString('latin1')}`, 'utf16le'),
      Buffer.concat([bytes, Buffer.from('\n')]),
      gzipSync(bytes),
    ];
    for (const file of mangled) assertHas(await report('info', [file]), { status: 2 });
  }
});

test('a file that cannot be used is an error that says why, in JSON too', async (t) => {
  const save = createGame(t).world.save();
  const refuses = async (summary, ...args) => assertHas(await report(...args), { status: 2, result: 'error', summary });
  await refuses(/^a is neither a recording nor a save: it is empty/, 'info', [new Uint8Array()]);
  await refuses(/^a is a save, and not a recording/, 'verify', [save]);
  await refuses(/^b: the save is cut short/, 'diff', [save, save.subarray(0, -1)]);
  await refuses(/^-\n": No such file/, 'info', [], '--', '-\n"');
});
