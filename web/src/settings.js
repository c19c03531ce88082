// The settings of a run that a visitor may change.
//
// A change is a call on the live world, so the timeline records it as it does a shot, and a replay makes it again at the
// same frame. Changes last through a reset, so that a scene can be seen from its start with them.

/**
 * @typedef {{ world: import('cairn-physics').World, subSteps: number }} Run
 *
 * @typedef {object} Setting
 * @property {string} label
 * @property {'Simulation' | 'Contacts' | 'Features'} group
 * @property {{ min: number, max: number, step: number }} [range] of a number; else it is a flag, or gravity
 * @property {string} [unit]
 * @property {(run: Run) => any} read
 * @property {(run: Run, value: any) => void} write
 */

/**
 * @param {string} label
 * @param {(world: Run['world']) => boolean} read
 * @param {(world: Run['world'], flag: boolean) => void} write
 * @returns {Setting}
 */
function feature(label, read, write) {
  return { label, group: 'Features', read: ({ world }) => read(world), write: ({ world }, flag) => write(world, flag) };
}

/**
 * @param {'hertz' | 'dampingRatio' | 'speed'} field
 * @param {Pick<Setting, 'label' | 'range' | 'unit'>} looks
 * @returns {Setting}
 */
function contactTuning(field, looks) {
  return {
    ...looks,
    group: 'Contacts',
    read: ({ world }) => world.getContactTuning()[field],
    write({ world }, value) {
      const tuning = world.getContactTuning();
      tuning[field] = value;
      world.setContactTuning(tuning.hertz, tuning.dampingRatio, tuning.speed);
    },
  };
}

/** @type {Record<string, Setting>} */
export const SETTINGS = {
  gravity: {
    label: 'Gravity',
    group: 'Simulation',
    unit: 'm/s²',
    read: ({ world }) => world.getGravity([0, 0, 0]),
    write({ world }, gravity) {
      world.setGravity(gravity);
      if (!world.isSleepingEnabled()) return;
      world.enableSleeping(false); // which wakes every body, so that each feels the change
      world.enableSleeping(true);
    },
  },
  subSteps: {
    label: 'Sub-steps',
    group: 'Simulation',
    range: { min: 1, max: 16, step: 1 },
    read: (run) => run.subSteps,
    write: (run, count) => void (run.subSteps = count),
  },
  hertz: contactTuning('hertz', { label: 'Stiffness', unit: 'Hz', range: { min: 1, max: 120, step: 1 } }),
  dampingRatio: contactTuning('dampingRatio', { label: 'Damping ratio', range: { min: 0, max: 20, step: 0.5 } }),
  pushSpeed: contactTuning('speed', { label: 'Push speed', unit: 'm/s', range: { min: 0.5, max: 10, step: 0.5 } }),
  restitutionThreshold: {
    label: 'Bounce above',
    group: 'Contacts',
    unit: 'm/s',
    range: { min: 0, max: 10, step: 0.25 },
    read: ({ world }) => world.getRestitutionThreshold(),
    write: ({ world }, speed) => world.setRestitutionThreshold(speed),
  },
  sleep: feature(
    'Sleep',
    (world) => world.isSleepingEnabled(),
    (world, flag) => world.enableSleeping(flag),
  ),
  continuous: feature(
    'Continuous collision',
    (world) => world.isContinuousEnabled(),
    (world, flag) => world.enableContinuous(flag),
  ),
  warmStarting: feature(
    'Warm starting',
    (world) => world.isWarmStartingEnabled(),
    (world, flag) => world.enableWarmStarting(flag),
  ),
  heavyLoads: feature(
    'Finer steps for heavy loads',
    (world) => world.getHeavyLoadRefinement() > 1,
    (world, flag) => world.setHeavyLoadRefinement(flag ? 8 : 1),
  ),
  travelSpeculation: feature(
    'Travel speculation',
    (world) => world.isTravelSpeculationEnabled(),
    (world, flag) => world.enableTravelSpeculation(flag),
  ),
  kinematicSpeculation: feature(
    'Kinematic speculation',
    (world) => world.isKinematicSpeculationEnabled(),
    (world, flag) => world.enableKinematicSpeculation(flag),
  ),
  kinematicStiffness: feature(
    'Stiff kinematic contacts',
    (world) => world.isKinematicStaticSoftnessEnabled(),
    (world, flag) => world.enableKinematicStaticSoftness(flag),
  ),
  spatialHash: feature(
    'Spatial hash broad phase',
    (world) => world.getBroadPhase() === 'spatialHash',
    (world, flag) => world.setBroadPhase(flag ? 'spatialHash' : 'tree'),
  ),
};

/** What a visitor has changed in one scene. */
export class Changes {
  /** @type {Map<string, { own: unknown, chosen: unknown }>} by the setting's name; `own` is the scene's value */
  #changes = new Map();

  get isEmpty() {
    return this.#changes.size === 0;
  }

  /**
   * If the engine refuses the value, this throws and nothing has changed.
   * @param {Run} run
   * @param {string} name
   * @param {unknown} chosen
   */
  set(run, name, chosen) {
    const own = this.#changes.get(name)?.own ?? SETTINGS[name].read(run);
    SETTINGS[name].write(run, chosen);
    this.#changes.set(name, { own, chosen });
  }

  /** @param {Run} run which has just started again */
  applyTo(run) {
    for (const [name, { chosen }] of this.#changes) SETTINGS[name].write(run, chosen);
  }

  /** @param {Run} run a branch, which has the values of its own frame, but for the broad phase: no save holds that */
  takeFrom(run) {
    for (const [name, change] of this.#changes) {
      if (name === 'spatialHash') SETTINGS[name].write(run, change.chosen);
      else change.chosen = SETTINGS[name].read(run);
    }
  }

  /** @param {Run} run */
  undo(run) {
    for (const [name, { own }] of this.#changes) SETTINGS[name].write(run, own);
    this.#changes.clear();
  }
}
