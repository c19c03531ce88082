// The server. It never guesses: it steps once it has every player's input, and sends those on with its hash.
//
//   node examples/netcode/server.js [--port 7450]
import { once } from 'node:events';
import { createServer } from 'node:net';
import { parseArgs } from 'node:util';
import { init } from 'cairn-physics';
import { createLevel, createWorld, INPUT_LIMIT, SEAT_COUNT, simulate } from './game.js';
import { DEFAULT_PORT, HOST, messagesFrom, send, wholeNumber } from './link.js';

/** @import { AddressInfo, Socket } from 'node:net' */
/** @typedef {{ socket: Socket, waitingInputs: number[] }} Player */

/** More frames than an honest client runs ahead. */
const MAX_WAITING_INPUTS = 120;

const { values } = parseArgs({ options: { port: { type: 'string', default: `${DEFAULT_PORT}` } } });

await init();
const level = createLevel();
const world = createWorld(level);

/** @type {(Player | null)[]} */
const seats = Array(SEAT_COUNT).fill(null);
let inputs = seats.map(() => 0);
let frame = 0;

function stepWhileReady() {
  const players = seats.filter((player) => player !== null);
  while (players.length > 0 && players.every(({ waitingInputs }) => waitingInputs.length > 0)) {
    inputs = seats.map((player) => player?.waitingInputs.shift() ?? 0);
    simulate(world, inputs, frame);
    const hash = world.hash();
    for (const { socket } of players) send(socket, { type: 'step', frame, inputs, hash });
    frame++;
    if (frame % 60 === 0) console.log(`frame ${frame} ${hash}`);
  }
}

/**
 * A late joiner gets the world as it is now, less the level, which it has already.
 * @param {Socket} socket
 * @param {number} seat
 */
function welcome(socket, seat) {
  const save = world.save({ sharedGeometry: [level] });
  send(socket, { type: 'welcome', seat, frame, inputs, save: Buffer.from(save).toString('base64') });
  console.log(`seat ${seat} joined at frame ${frame}: ${save.length} bytes, or ${world.save().length} with the level`);
}

/** @param {Player} player */
async function takeInputs({ socket, waitingInputs }) {
  for await (const message of messagesFrom(socket)) {
    const input = message?.type === 'input' ? message.input : NaN;
    if (!Number.isInteger(input) || input < 0 || input >= INPUT_LIMIT) throw new Error('that is not an input');
    if (waitingInputs.push(input) > MAX_WAITING_INPUTS) throw new Error('too far ahead of the others');
    stepWhileReady();
  }
}

/** @param {Socket} socket */
async function serve(socket) {
  socket.on('error', () => socket.destroy());
  const seat = seats.indexOf(null);
  if (seat < 0) {
    send(socket, { type: 'refusal', reason: `all ${SEAT_COUNT} seats are taken` });
  } else {
    const player = { socket, waitingInputs: [] };
    seats[seat] = player;
    welcome(socket, seat);
    await takeInputs(player).catch((error) => send(socket, { type: 'refusal', reason: error.message }));
    seats[seat] = null;
    console.log(`seat ${seat} left at frame ${frame}`);
    stepWhileReady();
  }
  socket.destroySoon();
}

const server = createServer(serve).listen(wholeNumber('port', values.port), HOST);
await once(server, 'listening');
console.log(`listening on port ${/** @type {AddressInfo} */ (server.address()).port}`);
