// The netcode example's server and clients, as the processes that a user would start.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { SEAT_COUNT } from '../../examples/netcode/game.js';
import { HOST, messagesFrom, send } from '../../examples/netcode/link.js';
import { ROOT } from '../support/paths.js';
import { run } from '../support/programs.js';

const OPTIONS = { timeout: 300_000 };

function script(name) {
  return join(ROOT, 'examples', 'netcode', `${name}.js`);
}

/** Starts a program that runs until the test ends. Returns a function that reads on to a line, and gives its match. */
function start(t, name, args) {
  const child = spawn(process.execPath, [script(name), ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => child.kill());
  const lines = on(createInterface({ input: child.stdout }), 'line', { close: ['close'] });
  return async (pattern) => {
    for (;;) {
      const { value, done } = await lines.next();
      assert.ok(!done, `the ${name} ended without printing ${pattern}`);
      if (pattern.test(value[0])) return pattern.exec(value[0]);
    }
  };
}

async function startServer(t) {
  const serverSays = start(t, 'server', ['--port', '0']);
  const [, port] = await serverSays(/listening on port (\d+)/);
  return { serverSays, port };
}

function runClient(port, args, statuses) {
  return run([process.execPath, script('client'), '--port', `${port}`, ...args], { statuses });
}

function takeSeat(t, port) {
  const socket = connect(port, HOST);
  t.after(() => socket.destroy());
  const messages = messagesFrom(socket);
  return { socket, receive: async () => (await messages.next()).value };
}

test(
  'a late joiner is not sent the level, predicts, corrects, and has the hashes of the others',
  OPTIONS,
  async (t) => {
    const { serverSays, port } = await startServer(t);
    const firstSays = start(t, 'client', ['--port', port, '--delay', '30']);
    await firstSays(/^frame 60 /);
    const { stdout } = await runClient(port, ['--frames', '120']);

    const [joinFrame, sent, whole] = (await serverSays(/seat 1 joined at frame (\d+): (\d+) bytes, or (\d+)/))
      .slice(1)
      .map(Number);
    assert.ok(joinFrame >= 60);
    assert.ok(whole - sent >= 2 * 65 * 65, 'the save should lack the 16-bit heights of the level');

    const reports = stdout.match(/^frame \d+ [0-9a-f]{16}/gm);
    assert.equal(reports.length, 2);
    for (const report of reports) {
      const sameFrame = new RegExp(`^frame ${report.split(' ')[1]} .*`);
      assert.equal((await serverSays(sameFrame))[0], report);
      assert.equal((await firstSays(sameFrame))[0], report);
    }
    const [, rollbacks] = /all 120 frames matched, after (\d+) rollbacks/.exec(stdout);
    assert.ok(Number(rollbacks) >= 5, 'the other bot changes its input every 20 frames');

    await serverSays(/seat 1 left/);
    await firstSays(/^frame /);
  },
);

test('a client whose world differs from the hash that it is sent says so, and fails', OPTIONS, async (t) => {
  const { port } = await startServer(t);
  const upstream = takeSeat(t, port);
  const welcome = await upstream.receive();
  const liar = createServer((socket) => {
    socket.on('error', () => {}).resume();
    send(socket, welcome);
    send(socket, { type: 'step', frame: 0, inputs: [1, 0, 0, 0], hash: '0123456789abcdef' });
  });
  t.after(() => liar.close());
  await once(liar.listen(0, HOST), 'listening');

  const { stderr } = await runClient(liar.address().port, ['--frames', '1'], [1]);
  assert.match(stderr, /^Desync at frame 1: [0-9a-f]{16}, not 0123456789abcdef/);
});

test('the server turns away bad input and a player too many, and plays on', OPTIONS, async (t) => {
  const { port } = await startServer(t);
  const players = [];
  for (let seat = 0; seat < SEAT_COUNT; seat++) {
    players.push(takeSeat(t, port));
    assert.equal((await players[seat].receive()).seat, seat);
  }
  assert.match((await runClient(port, [], [1])).stderr, /Refused: all 4 seats are taken/);

  for (const [i, line] of ['not JSON', 'null', '{"type":"input","input":64}'].entries()) {
    players[i + 1].socket.write(`${line}\n`);
    assert.equal((await players[i + 1].receive()).type, 'refusal');
  }
  send(players[0].socket, { type: 'input', input: 1 });
  assert.deepEqual((await players[0].receive()).inputs, [1, 0, 0, 0]);
});
