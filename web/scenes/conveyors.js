// Conveyors, named materials and the rules that combine two surfaces, over the spatial hash.
import { rotateVector } from 'cairn-physics';
import { Marker } from './markers.js';
import { addBody, addFloor, addScenery, BodyQueue, box, BRIGHT_COLORS, cylinder, MACHINE_COLOR } from './parts.js';
import { penWalls, sphere, turnAboutY } from './parts.js';
import { Random } from './random.js';
import { TIME_STEP } from './scene.js';

/** @typedef {import('cairn-physics').World} World */

/** @type {import('cairn-physics').CombineRule[]} */
const RULES = ['multiply', 'minimum', 'average', 'maximum'];

/** Four belts chase one another round a square. Each begins with a corner, and ends at the side of the next. */
const LOOP_HALF_WIDTH = 7;
const BELT = { width: 2.4, top: 1, speed: 2.5, color: 0x2c3342 };
const BELT_LENGTH = 2 * LOOP_HALF_WIDTH - BELT.width;
const BELT_Z = LOOP_HALF_WIDTH - BELT.width / 2;
const SLATS_A_BELT = 8;

const PARCELS = [
  { shape: box(0.45, 0.35, 0.4), material: 'cardboard', color: 0xd4ac7e },
  { shape: cylinder(0.4, 0.45), material: 'metal', color: BRIGHT_COLORS[4] },
  { shape: box(0.5, 0.25, 0.35), material: 'wood', color: BRIGHT_COLORS[1] },
  { shape: cylinder(0.5, 0.18), material: 'rubber', color: BRIGHT_COLORS[0] },
  { shape: box(0.3, 0.5, 0.3), material: 'concrete', color: MACHINE_COLOR },
];
const DROP_INTERVAL = 30;
const PARCEL_LIMIT = 30;

const BOUNCE_INTERVAL = 240;
const BOUNCE_HEIGHT = 4.5;

/**
 * Returns the function that moves the slats, which only show that the belt runs.
 * @param {World} world
 * @param {number} side of the square
 */
function addBelt(world, side) {
  const rotation = turnAboutY((side * Math.PI) / 2);
  const belt = {
    ...box(BELT_LENGTH / 2, BELT.top / 2, BELT.width / 2),
    position: [-BELT.width / 2, BELT.top / 2, BELT_Z],
    tangentVelocity: [BELT.speed, 0, 0],
    friction: 0.9,
    frictionCombine: RULES[side],
  };
  addScenery(world, belt, { name: `Friction: ${RULES[side]}`, rotation, color: BELT.color });

  const slat = box(0.06, 0.01, BELT.width / 2 - 0.15);
  const slats = Array.from({ length: SLATS_A_BELT }, () => new Marker(world, slat, BRIGHT_COLORS[2 + side]));
  return (/** @type {number} */ travel) => {
    for (const [index, marker] of slats.entries()) {
      const x = ((travel + (index * BELT_LENGTH) / SLATS_A_BELT) % BELT_LENGTH) - LOOP_HALF_WIDTH;
      marker.showAt(rotateVector(rotation, [x, BELT.top, BELT_Z]), rotation);
    }
  };
}

/**
 * Adds equal balls over equal pads. Only the rule differs.
 * @param {World} world
 */
function addBouncers(world) {
  return RULES.map((restitutionCombine, index) => {
    const x = 1.8 * (index - 1.5);
    const color = BRIGHT_COLORS[2 + index];
    addScenery(world, { ...cylinder(0.7, 0.15), restitution: 0.6 }, { position: [x, 0.15, 0], color });
    const options = { name: `Restitution: ${restitutionCombine}`, position: [x, BOUNCE_HEIGHT, 0], color };
    return addBody(world, { ...sphere(0.4), restitution: 0.8, restitutionCombine }, options);
  });
}

/** @type {import('./scene.js').Scene} */
export const conveyors = {
  name: 'conveyors',
  title: 'Conveyors',
  description: 'Static belts carry parcels of five materials. Four equal balls bounce, each by its own combine rule.',
  view: { eye: [10, 15, 20], target: [0, 0.3, 0], radius: 13 },
  goldenSteps: 420,

  build(world) {
    const random = new Random(13);
    world.setCellSize(1.5);
    world.setBroadPhase('spatialHash');
    world.registerMaterial('cardboard', { friction: 0.7, density: 150, linearDamping: 0.1, angularDamping: 0.5 });

    addFloor(world, 9);
    const rails = [
      ...penWalls(LOOP_HALF_WIDTH, 1.3, 0.15),
      ...penWalls(LOOP_HALF_WIDTH - BELT.width - 0.15, 1.3, 0.15),
    ];
    addScenery(
      world,
      rails.map((rail) => ({ ...rail, friction: 0 })),
    );
    const belts = RULES.map((_, side) => addBelt(world, side));
    const bouncers = addBouncers(world);
    const parcels = new BodyQueue(PARCEL_LIMIT);

    return (step) => {
      for (const moveSlats of belts) moveSlats(step * TIME_STEP * BELT.speed);
      if (step % BOUNCE_INTERVAL === BOUNCE_INTERVAL - 1) {
        for (const ball of bouncers) {
          ball.setTransform({ ...ball.getPosition(), y: BOUNCE_HEIGHT }, ball.getRotation());
          ball.setLinearVelocity([0, -1, 0]);
        }
      }
      if (step % DROP_INTERVAL !== 0) return;

      for (const side of [-1, 1]) {
        const { shape, material, color } = random.pick(PARCELS);
        const position = [-3 * side, BELT.top + 0.7, side * BELT_Z + random.between(-0.4, 0.4)];
        const rotation = turnAboutY(random.between(0, Math.PI));
        parcels.add(addBody(world, { ...shape, material }, { position, rotation, color }));
      }
    };
  },
};
