// Messages over TCP, a line of JSON each. A game for browsers would use a WebSocket or a data channel here.
import { createInterface } from 'node:readline';

/** @import { Socket } from 'node:net' */

/**
 * @typedef {{ type: 'welcome', seat: number, frame: number, inputs: number[], save: string }} Welcome
 * @typedef {{ type: 'step', frame: number, inputs: number[], hash: string }} Step A frame's inputs, and the next's hash.
 * @typedef {{ type: 'input', input: number }} Input A client's, for each frame in turn from the one that it joined at.
 * @typedef {{ type: 'refusal', reason: string }} Refusal
 * @typedef {Welcome | Step | Input | Refusal} Message
 */

export const HOST = '127.0.0.1';
export const DEFAULT_PORT = 7450;

/**
 * @param {Socket} socket
 * @param {Message} message
 */
export function send(socket, message) {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/**
 * Ends when the socket closes, and throws if it fails or brings something that is not JSON.
 * @param {Socket} socket
 * @returns {AsyncGenerator<Message, void>}
 */
export async function* messagesFrom(socket) {
  socket.setNoDelay();
  for await (const line of createInterface({ input: socket })) yield JSON.parse(line);
}

/**
 * A command-line option that must be a whole number.
 * @param {string} name
 * @param {string} text
 */
export function wholeNumber(name, text) {
  if (!/^\d+$/.test(text)) throw new Error(`--${name} must be a whole number, got '${text}'`);
  return Number(text);
}
