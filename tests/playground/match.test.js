// The peers of the rollback page and their network, with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { BUTTONS, createLevel, createWorld, findBall, simulate } from '../../examples/netcode/game.js';
import { Random } from '../../web/scenes/random.js';
import { Link } from '../../web/src/rollback/link.js';
import { Match } from '../../web/src/rollback/match.js';

await init();

/** What each seat has pressed so far, by frame. */
function watchInputs(match) {
  return match.players.map((player) => {
    const inputs = [];
    const readInput = player.readInput.bind(player);
    player.readInput = (world) => inputs[inputs.push(readInput(world)) - 1];
    return inputs;
  });
}

test('a link delays every packet, and loses its share of them', () => {
  const link = new Link({ delay: 0.25, loss: 0.3 }, new Random(1));
  for (let i = 0; i < 2000; i++) link.send(i, 1);
  assert.deepEqual(link.receive(1.24), []);
  assert.ok(Math.abs(link.receive(1.25).length - 1400) < 62); // three standard deviations
  assert.deepEqual(link.receive(2), []);
});

test('however the network changes, peers confirm what one world would do with their inputs', (t) => {
  const conditions = { delay: 0, loss: 0 };
  const match = new Match(conditions, 1);
  t.after(() => match.dispose());
  const inputs = watchInputs(match);
  const random = new Random(2);
  for (let tick = 0; tick < 900; tick++) {
    if (tick % 45 === 0) Object.assign(conditions, { delay: random.between(0, 0.4), loss: random.between(0, 1) });
    match.tick();
  }

  const { latest, firstMismatch } = match.referee;
  assert.equal(firstMismatch, null);
  assert.ok(latest.frame > 450, `only ${latest.frame} frames were confirmed`);
  assert.ok(match.peers.every(({ session }) => session.stats.rollbackCount > 10));

  const world = createWorld(createLevel());
  t.after(() => world.destroy());
  for (let frame = 0; frame < latest.frame; frame++) simulate(world, [inputs[0][frame], inputs[1][frame]], frame);
  assert.deepEqual(latest.hashes, [world.hash(), world.hash()]);
});

test('a ball that is driven over the edge comes back', (t) => {
  const match = new Match({ delay: 0.05, loss: 0 }, 1);
  t.after(() => match.dispose());
  const inputs = watchInputs(match);
  match.players[0].heldButtons = BUTTONS.right;
  for (let tick = 0; tick < 600 && !inputs[0].includes(0); tick++) match.tick();
  assert.ok(inputs[0].includes(0), 'the ball never left');

  for (let tick = 0; tick < 10; tick++) match.tick();
  for (const { world } of match.peers) assert.ok(Math.abs(findBall(world, 0).getPosition().x) < 5);
  assert.equal(match.referee.firstMismatch, null);
});
