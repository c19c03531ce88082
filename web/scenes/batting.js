// The three options for fast and kinematic bodies, persist events, and a filter that changes in play.
import { sin } from 'cairn-physics';
import { addBody, addFloor, addRing, addScenery, BodyQueue, box, BRIGHT_COLORS, cylinder } from './parts.js';
import { FULL_TURN, gradient, MACHINE_COLOR, onCircle, paint, sphere, STONE_COLORS, turnAboutY } from './parts.js';
import { Random } from './random.js';
import { TIME_STEP } from './scene.js';

/** @typedef {import('cairn-physics').World} World */

const BAT = { x: -5.5, height: 1.6, reach: 1.8, speed: 9 };
const BALL_RADIUS = 0.25;
const BALL_LIMIT = 24;
const PITCH_INTERVAL = 14;

/** Steps. Travel speculation would hide the kinematic kind, so it is on for only the second half of each round. */
const ROUND = 360;

const SCALE = { x: 2.5, z: 4.5, fullLoad: 7000 };
const SCALE_COLORS = [BRIGHT_COLORS[3], BRIGHT_COLORS[2], BRIGHT_COLORS[0]];
const CRATE_INTERVAL = 25;
const OPEN_STEPS = 45;

/** @param {World} world */
function addBat(world) {
  addScenery(world, cylinder(0.25, BAT.height / 2), { position: [BAT.x, BAT.height / 2, 0] });
  addBody(world, [box(BAT.reach, 0.45, 0.04), cylinder(0.3, 0.5)], {
    type: 'kinematic',
    name: 'Bat',
    position: [BAT.x, BAT.height, 0],
    angularVelocity: [0, BAT.speed, 0],
    color: MACHINE_COLOR,
  });
}

/** @param {World} world */
function addTargets(world) {
  const columnCount = 14;
  for (let column = 0; column < columnCount; column++) {
    const angle = (FULL_TURN * column) / columnCount;
    for (let level = 0; level < 4; level++) {
      const [x, y, z] = onCircle(4.2, angle, 0.3 + 0.6 * level);
      const options = { position: [BAT.x + x, y, z], rotation: turnAboutY(angle), color: STONE_COLORS[level] };
      addBody(world, { ...box(0.2, 0.3, 0.45), density: 60 }, options);
    }
  }
}

/**
 * Adds a hovering pan that weighs what is on it, and lets a full load fall through. Returns its script.
 * @param {World} world
 * @param {Random} random
 */
function addScale(world, random) {
  const positionAt = (/** @type {number} */ step) => [SCALE.x, 2.2 + 0.3 * sin(0.03 * step), SCALE.z];
  const options = { name: 'Scale', position: positionAt(0), color: SCALE_COLORS[0] };
  const scale = addBody(
    world,
    { ...cylinder(1.7, 0.08), enablePersistEvents: true },
    { ...options, type: 'kinematic' },
  );
  const [pan] = scale.getShapes();
  const solid = pan.getFilter();
  const crates = new BodyQueue(18);
  let load = 0; // N, smoothed so that a landing does not count as weight
  let closesAt = -1;

  return (/** @type {number} */ step) => {
    scale.setTargetTransform({ position: positionAt(step), rotation: turnAboutY(0.01 * step) }, TIME_STEP);
    const impulse = world.getContactPersistEvents().reduce((sum, event) => sum + event.normalImpulse, 0);
    load += 0.05 * (impulse / TIME_STEP - load);
    paint(pan, gradient(SCALE_COLORS, Math.min(load / SCALE.fullLoad, 1)));

    if (step === closesAt) pan.setFilter(solid);
    if (step < closesAt) return;
    if (load > SCALE.fullLoad) {
      pan.setFilter({ ...solid, maskBits: 0 });
      closesAt = step + OPEN_STEPS;
    } else if (step % CRATE_INTERVAL === 0) {
      const [x, y, z] = onCircle(1.1, (FULL_TURN * step) / (6 * CRATE_INTERVAL), 3.3);
      const place = { position: [SCALE.x + x, y, SCALE.z + z], rotation: turnAboutY(random.between(0, Math.PI)) };
      crates.add(addBody(world, { ...box(0.3, 0.3, 0.3), density: 600 }, { ...place, color: BRIGHT_COLORS[4] }));
    }
  };
}

/** @type {import('./scene.js').Scene} */
export const batting = {
  name: 'batting',
  title: 'Batting',
  description:
    'Speculation keeps balls out of a thin, fast bat. A scale weighs crates by their contacts, and drops them.',
  view: { eye: [0, 14, 21], target: [-3.6, 0, 0.5], radius: 16 },
  goldenSteps: ROUND,

  build(world) {
    const random = new Random(17);
    world.enableKinematicSpeculation(true);
    world.enableKinematicStaticSoftness(true);
    addFloor(world, 12);
    addRing(world, 11.3, 1);
    addBat(world);
    addTargets(world);
    const runScale = addScale(world, random);
    const balls = new BodyQueue(BALL_LIMIT);

    return (step) => {
      if (step % (ROUND / 2) === 0 && step > 0) world.enableTravelSpeculation(step % ROUND !== 0);
      runScale(step);
      if (step % PITCH_INTERVAL !== 0) return;

      const [x, y, z] = onCircle(random.between(1, 1.5), random.between(0, FULL_TURN), BAT.height + 1.2);
      const options = { name: 'Ball', position: [BAT.x + x, y, z], color: random.pick(BRIGHT_COLORS) };
      balls.add(addBody(world, { ...sphere(BALL_RADIUS), restitution: 0.3, rollingResistance: 0.1 }, options));
    };
  },
};
