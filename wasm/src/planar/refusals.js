// The engine's refusals in a 2D game's terms: its own call, two components and its own units.
import { CairnError } from '../bridge/errors.js';

/** @type {[RegExp, number][]} The power of length in a value follows from its name. The first match counts. */
const POWERS = [
  [/torque|inertia|^impulse\.z$/i, 2],
  [/^spin|\.z$/, 0],
  [
    /(\.[xy]|speed|force|length|translation|suspensionLimit|threshold|cellSize|distance|jointScale|radius|falloff|offset|pushLimit)$/i,
    1,
  ],
];

const OUT_OF_RANGE = /^[\w ]+: ([\w.]+)( must be .*, got -?\d[\d.e+-]*)$/;
const NUMBER = /(?<= )-?\d[\d.e+-]*/g;

/**
 * @param {string} message
 * @param {number} units
 * @param {boolean} motorTurns
 */
function inUnits(message, units, motorTurns) {
  const [, name, range] = OUT_OF_RANGE.exec(message) ?? [];
  if (!range || (motorTurns && name === 'motorSpeed')) return message;
  const scale = units ** (POWERS.find(([pattern]) => pattern.test(name))?.[1] ?? 0);
  if (scale === 1) return message;
  /** @param {string} text */
  const convert = (text) => {
    const value = Number((Number(text) * scale).toPrecision(6));
    return Math.abs(value) < 1e6 ? String(value) : value.toExponential();
  };
  return message.slice(0, -range.length) + range.replace(NUMBER, convert);
}

/**
 * @param {unknown} error
 * @param {string} call
 * @param {number} units
 * @param {boolean} [motorTurns] whether a `motorSpeed` is an angular one
 */
export function flattened(error, call, units, motorTurns = false) {
  if (!(error instanceof CairnError)) return error;
  // A refusal of another call comes from the game's own callback, and is in its terms already.
  const named = error.message.replace(/^getRotation:/, `${call}:`);
  if (!named.startsWith(`${call}:`)) return error;
  const message = inUnits(named, units, motorTurns)
    .replace(/^explode: impulsePerArea/, 'explode: impulsePerLength')
    .replace(/^([\w ]+: [\w.]+)\.z must/, '$1 must')
    .replace(/(got \([^,]+, [^,]+), [^,]+\)$/, '$1)');
  return message === error.message ? error : new CairnError(error.code, message);
}
