// The callbacks of a step: pre-solve for one-way platforms, the custom filter for sieves, and the two that mix surfaces.
import { addBody, addFloor, addScenery, BodyQueue, box, BRIGHT_COLORS, capsule, MACHINE_COLOR } from './parts.js';
import { paint, penWalls, sphere } from './parts.js';
import { Random } from './random.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Body} Body
 * @typedef {import('cairn-physics').Shape} Shape
 */

const STOREY_COUNT = 3;
const STOREY_HEIGHT = 2.2;
const PLATFORM_X = -4;
/** m. Feet this far below a platform's top still stand on it. */
const FOOTING = 0.1;

const JUMPER_COUNT = 5;
const JUMP_SPEED = 7.4;
const JUMP_INTERVAL = 75;

const SIEVE_X = 4.5;
const SIEVE_COLORS = [BRIGHT_COLORS[0], BRIGHT_COLORS[2], BRIGHT_COLORS[4]];
const SIEVE_MATERIAL = 1;
const DROP_INTERVAL = 8;
const BALL_LIMIT = 45;

/**
 * A platform holds whatever is above it, unless that wants to drop.
 * @param {Shape} shapeA
 * @param {Shape} shapeB
 */
function holds(shapeA, shapeB) {
  const [platform, rider] = shapeA.arePreSolveEventsEnabled() ? [shapeA, shapeB] : [shapeB, shapeA];
  return !rider.getBody().userData?.isDropping && rider.getAabb().lower.y > platform.getAabb().upper.y - FOOTING;
}

/**
 * Sieves and balls meet those of their own colour, which their user ids number, and all that is neither.
 * @param {Shape} shapeA
 * @param {Shape} shapeB
 */
function catches(shapeA, shapeB) {
  const [a, b] = [shapeA.getUserId(), shapeB.getUserId()];
  return a === b || a === 0 || b === 0;
}

/**
 * @param {number} onSieve
 * @returns {import('cairn-physics').MixCallback} which gives the mean for other surfaces
 */
function mixer(onSieve) {
  return (a, materialA, b, materialB) => ([materialA, materialB].includes(SIEVE_MATERIAL) ? onSieve : (a + b) / 2);
}

/** @param {World} world */
function addStoreys(world) {
  const platform = { ...box(3.6, 0.08, 1.4), enablePreSolveEvents: true };
  const tray = [box(2, 0.06, 2), ...penWalls(2, 0.45, 0.1)];
  for (let storey = 1; storey <= STOREY_COUNT; storey++) {
    const y = storey * STOREY_HEIGHT;
    addScenery(world, platform, { position: [PLATFORM_X, y - 0.08, 0], color: BRIGHT_COLORS[3] });
    const sieve = { enableCustomFiltering: true, userId: storey, userMaterialId: SIEVE_MATERIAL };
    const bottom = addScenery(
      world,
      tray.map((piece) => ({ ...piece, ...sieve })),
      { position: [SIEVE_X, y - 1, 0], color: SIEVE_COLORS[storey - 1] },
    );
    paint(bottom, MACHINE_COLOR);
  }
  const post = box(0.08, (STOREY_COUNT * STOREY_HEIGHT) / 2, 0.08);
  for (const x of [-3.68, 3.68]) {
    for (const z of [-1.32, 1.32]) {
      addScenery(world, post, { position: [PLATFORM_X + x, (STOREY_COUNT * STOREY_HEIGHT) / 2, z] });
    }
  }
}

/**
 * Jumps to the next storey, or from the last drops through them all.
 * @param {Body} jumper
 */
function jump(jumper) {
  const { y } = jumper.getPosition();
  if (jumper.userData.isDropping && y > STOREY_HEIGHT / 2) return;
  jumper.userData.isDropping = y > STOREY_COUNT * STOREY_HEIGHT;
  jumper.setLinearVelocity([0, jumper.userData.isDropping ? -1 : JUMP_SPEED, 0]);
}

/** @type {import('./scene.js').Scene} */
export const platforms = {
  name: 'platforms',
  title: 'One-way platforms',
  description: 'Figures jump up through platforms and land on them. Each tray catches only the balls of its colour.',
  view: { eye: [3.5, 11, 21], target: [-1.2, 3.4, 0], radius: 14 },
  goldenSteps: 360,

  build(world) {
    const random = new Random(14);
    world.setPreSolveCallback(holds);
    world.setCustomFilterCallback(catches);
    world.setFrictionCallback(mixer(0.9));
    world.setRestitutionCallback(mixer(0.15));
    addFloor(world, 9);
    addStoreys(world);

    const jumpers = Array.from({ length: JUMPER_COUNT }, (_, index) =>
      addBody(world, capsule(0.32, 0.35), {
        position: [PLATFORM_X + 1.3 * (index - 2), 0.67, 0.6],
        motionLocks: { angularX: true, angularZ: true },
        userData: { isDropping: false },
        color: MACHINE_COLOR,
      }),
    );
    const balls = new BodyQueue(BALL_LIMIT);

    return (step) => {
      for (const [index, jumper] of jumpers.entries()) {
        const sinceStart = step - (index * JUMP_INTERVAL) / JUMPER_COUNT;
        if (sinceStart % JUMP_INTERVAL === 0 && sinceStart >= 0) jump(jumper);
      }
      if (step % DROP_INTERVAL !== 0) return;
      const kind = (step / DROP_INTERVAL) % SIEVE_COLORS.length;
      const position = [SIEVE_X + random.between(-1.4, 1.4), 8, random.between(-1.4, 1.4)];
      balls.add(
        addBody(
          world,
          { ...sphere(0.24), userId: kind + 1, enableCustomFiltering: true },
          { position, color: SIEVE_COLORS[kind] },
        ),
      );
    };
  },
};
