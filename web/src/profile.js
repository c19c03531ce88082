// The recent steps' times, by stage.

/** @typedef {ReturnType<import('cairn-physics').World['getProfile']>} Profile */

/** @type {{ label: string, color: number, fields: (keyof Profile)[] }[]} The last has whatever the others do not. */
export const STAGES = [
  { label: 'Broad phase', color: 0x4fa8dc, fields: ['pairs', 'tree'] },
  { label: 'Contacts', color: 0x62c9a5, fields: ['collide', 'touches'] },
  { label: 'Solver', color: 0xf4d06f, fields: ['prepare', 'integrate', 'solve', 'relax', 'restitution', 'finalize'] },
  { label: 'Continuous', color: 0xf2695c, fields: ['continuous'] },
  { label: 'Characters', color: 0x9a86e0, fields: ['characters'] },
  { label: 'Other', color: 0x66748f, fields: [] },
];

export const HISTORY_LENGTH = 90;
/** A figure is a mean of this many steps, so that it can be read. */
const AVERAGED_STEPS = 30;

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

export class StageTimes {
  /** @type {number[][]} ms for each stage of each step, oldest first */
  steps = [];

  /** @param {Profile} profile */
  add(profile) {
    const times = STAGES.map(({ fields }) => sum(fields.map((field) => profile[field])));
    this.steps.push(times.with(-1, Math.max(profile.step - sum(times), 0)));
    if (this.steps.length > HISTORY_LENGTH) this.steps.shift();
  }

  /** ms for each stage. */
  get means() {
    const recent = this.steps.slice(-AVERAGED_STEPS);
    return STAGES.map((_, stage) => sum(recent.map((times) => times[stage] / recent.length)));
  }
}
