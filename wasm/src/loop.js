// The game loop: fixed steps for frames of any length.
import * as c from '../../dist/engine.js';
import { begin, finish, guarded } from './bridge/call.js';
import { f32, f64, functionPointer, i32, scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { number, optionalFunction, writeFloat, writeInteger } from './bridge/values.js';

/** @import { WorldState } from './world-state.js' */

/**
 * @typedef {object} AdvanceOptions
 * @property {number} [timeStep] Seconds; 1/60.
 * @property {number} [subSteps] 4
 * @property {number} [maxStepCount] In one call. Time beyond them is dropped; 10.
 * @property {(timeStep: number) => void} [beforeStep] The place for input and forces.
 * @property {(timeStep: number) => void} [afterStep] Runs after each step's listeners.
 */

/**
 * @typedef {object} Advance
 * @property {number} stepCount That it took.
 * @property {number} fraction Of a step that now waits, at least 0 and under 1.
 * @property {number} droppedTime Seconds that the world will never step through.
 */

const OPTIONS = optionTable({
  timeStep: [c.LOOP_DEF.timeStep, writeFloat],
  subSteps: [c.LOOP_DEF.subStepCount, writeInteger],
  maxStepCount: [c.LOOP_DEF.maxStepCount, writeInteger],
  beforeStep: null,
  afterStep: null,
});

/** @type {{ owner: WorldState, options: AdvanceOptions, timeStep: number }[]} A hook may advance another world. */
const running = [];

const beforeStep = guarded(() => {
  const { owner, options, timeStep } = running[running.length - 1];
  try {
    options.beforeStep?.(timeStep);
  } finally {
    if (c.cairn_world_is_valid(owner.id)) owner.listeners.prepareStep();
  }
});

const afterStep = guarded(() => {
  const { owner, options, timeStep } = running[running.length - 1];
  owner.endStep(c.CAIRN_OK);
  try {
    finish();
  } finally {
    if (c.cairn_world_is_valid(owner.id)) options.afterStep?.(timeStep);
  }
});

/**
 * @param {WorldState} owner
 * @param {number} elapsed
 * @param {AdvanceOptions} options
 */
export function advance(owner, elapsed, options) {
  begin('advance');
  number(elapsed, 'elapsed');
  const def = scratch(c.LOOP_DEF.sizeof);
  c.cairn_init_loop_def(def, c.LOOP_DEF.sizeof);
  writeOptions(def, OPTIONS, options);
  optionalFunction(options.beforeStep, 'beforeStep');
  optionalFunction(options.afterStep, 'afterStep');
  i32[(def + c.LOOP_DEF.beforeStep) >> 2] = functionPointer('vii', beforeStep);
  i32[(def + c.LOOP_DEF.afterStep) >> 2] = functionPointer('vii', afterStep);

  running.push({ owner, options, timeStep: f32[(def + c.LOOP_DEF.timeStep) >> 2] });
  const status = c.cairn_world_advance(owner.id, elapsed, def);
  running.pop();
  if (status !== c.CAIRN_OK) owner.endStep(status);
  finish();
  return c.cairn_world_is_valid(owner.id) ? lastAdvance(owner.id).fraction : 0;
}

/**
 * @param {number} world
 * @returns {Advance}
 */
export function lastAdvance(world) {
  const address = scratch(c.ADVANCE.sizeof);
  finish(c.cairn_world_get_last_advance(address, world));
  return {
    stepCount: i32[(address + c.ADVANCE.stepCount) >> 2],
    fraction: f32[(address + c.ADVANCE.fraction) >> 2],
    droppedTime: f64[(address + c.ADVANCE.droppedTime) >> 3],
  };
}
