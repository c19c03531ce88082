// A client, played by a bot. Its own input acts at once; the others' are guessed, and corrected when the server speaks.
// It checks every confirmed frame against the server's hash.
//
//   node examples/netcode/client.js [--port 7450] [--delay MILLISECONDS] [--frames COUNT]
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { init, World } from 'cairn-physics';
import { BUTTONS, createLevel, INPUT_LIMIT, simulate, TIME_STEP } from './game.js';
import { DEFAULT_PORT, HOST, messagesFrom, send, wholeNumber } from './link.js';
import { RollbackSession } from './rollback-session.js';

/** @import { Message } from './link.js' */

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: `${DEFAULT_PORT}` },
    delay: { type: 'string', default: '80' },
    frames: { type: 'string' },
  },
});
const delay = wholeNumber('delay', values.delay);
const frameCount = values.frames === undefined ? Infinity : wholeNumber('frames', values.frames);

/**
 * @param {string} reason
 * @returns {never}
 */
function fail(reason) {
  console.error(reason);
  process.exit(1);
}

await init();
const socket = connect(wholeNumber('port', values.port), HOST);
socket.on('error', (error) => fail(`No link to the server: ${error.message}`));
const messages = messagesFrom(socket);

/**
 * The server's next message, which must be of this type.
 * @template {Message['type']} Type
 * @param {Type} type
 */
async function receive(type) {
  const { value: message } = await messages.next();
  if (message?.type === type) return /** @type {Extract<Message, { type: Type }>} */ (message);
  return fail(message?.type === 'refusal' ? `Refused: ${message.reason}` : 'The server has gone');
}

// Join the game as it stands.
const welcome = await receive('welcome');
const world = World.load(Buffer.from(welcome.save, 'base64'), { sharedGeometry: [createLevel()] });
const lastFrame = welcome.frame + frameCount;
console.log(`joined at frame ${welcome.frame}, in seat ${welcome.seat}`);

/** @type {Map<number, string>} */
const serverHashes = new Map();

const session = new RollbackSession({
  world,
  frame: welcome.frame,
  inputs: welcome.inputs,
  simulate: (inputs, frame) => simulate(world, inputs, frame),
  onConfirm(frame, hash) {
    if (hash !== serverHashes.get(frame)) fail(`Desync at frame ${frame}: ${hash}, not ${serverHashes.get(frame)}`);
    serverHashes.delete(frame);
    if (frame % 60 === 0) console.log(`frame ${frame} ${hash}`);
  },
});

async function listen() {
  for (let heard = 0; heard < frameCount; heard++) {
    const { frame, inputs, hash } = await receive('step');

    // Loopback is too quick to show much prediction, so each message is held back as a real network would hold it.
    setTimeout(delay).then(() => {
      serverHashes.set(frame + 1, hash);
      for (const [seat, input] of inputs.entries()) session.addInput(seat, frame, input);
    });
  }
}

/**
 * Stands in for a keyboard. Only the input is shared, so it may come from anywhere.
 * @param {number} frame
 */
function readButtons(frame) {
  const turn = Math.floor(frame / 20) + 5 * welcome.seat;
  return BUTTONS.present | ((turn * 22) % INPUT_LIMIT);
}

function tick() {
  const frame = session.getFrame();
  if (frame === lastFrame) return session.correct();

  // A frame that had to wait has its input already.
  if (session.getAwaitedFrame(welcome.seat) === frame) {
    const input = readButtons(frame);
    session.addInput(welcome.seat, frame, input);
    send(socket, { type: 'input', input });
  }
  session.advance();
  // A game would draw the world here.
}

listen();
while (session.getConfirmedFrame() < lastFrame) {
  tick();
  await setTimeout(1000 * TIME_STEP);
}
const { rollbackCount, repeatedStepCount } = session.stats;
console.log(`all ${frameCount} frames matched, after ${rollbackCount} rollbacks of ${repeatedStepCount} steps in all`);
socket.end();
