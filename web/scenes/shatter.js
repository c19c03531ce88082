// Fracture: a wall and two pillars that break when they are hit, and a table that is broken on cue.
import { addBody, addFloor, addScenery, box, BRIGHT_COLORS, prism, sphere, STONE_COLORS } from './parts.js';

/** @typedef {import('cairn-physics').World} World */

const DEBRIS_LIMIT = 260;
const PANEL = { halfWidth: 1.5, halfHeight: 1.75, halfThickness: 0.1 };
const PANEL_COLORS = [BRIGHT_COLORS[4], BRIGHT_COLORS[3], BRIGHT_COLORS[5]];
const TABLE_STEP = 120;

/** The cannon leaves the right-hand panel and pillar to the visitor. */
const SHOTS = [
  { step: 20, position: [0.2, 2.3, 9], linearVelocity: [0, 0.5, -26] },
  { step: 70, position: [-2, 2, 9], linearVelocity: [-3.5, 1.5, -26] },
  { step: 150, position: [-5.6, 2.2, 9], linearVelocity: [0, 1, -30] },
];

/** @param {World} world */
function addWall(world) {
  const { halfWidth, halfHeight, halfThickness } = PANEL;
  PANEL_COLORS.forEach((color, i) => {
    const position = [(i - 1) * (2 * halfWidth + 0.2), halfHeight, 0];
    const panel = addBody(world, box(halfWidth, halfHeight, halfThickness), { type: 'static', position, color });
    panel.setBreakable({ threshold: 500, pieces: 48, lifetime: 40 });
  });
  for (const x of [-3, -1, 1, 3]) {
    addScenery(world, box(0.09, halfHeight, 0.16), { position: [x * (halfWidth + 0.1), halfHeight, 0] });
  }
}

/** @param {World} world */
function addPillars(world) {
  for (const x of [-5.6, 5.6]) {
    const pillar = addBody(world, prism(0.45, 1.5, 8), { position: [x, 1.5, 2], color: STONE_COLORS[4] });
    pillar.setBreakable({ threshold: 900, pieces: 8, generations: 2, lifetime: 40 });
  }
}

/** @param {World} world */
function addTable(world) {
  const legs = [-0.9, 0.9].flatMap((x) => [-0.5, 0.5].map((z) => ({ ...box(0.07, 0.4, 0.07), position: [x, 0.4, z] })));
  const top = { ...box(1.1, 0.06, 0.7), position: [0, 0.86, 0] };
  return addBody(world, [top, ...legs], { position: [2.8, 0, 3.5], color: BRIGHT_COLORS[0] });
}

/** @type {import('./scene.js').Scene} */
export const shatter = {
  name: 'shatter',
  title: 'Wall to shatter',
  description: 'Click to shoot. What is hit hard enough breaks, finest at the impact. The pale faces are the cut ones.',
  view: { eye: [6, 5, 14], target: [0, 1.3, 0], radius: 11 },
  goldenSteps: 300,

  build(world) {
    addFloor(world, 10);
    addWall(world);
    addPillars(world);
    const table = addTable(world);
    world.setDebrisLimit(DEBRIS_LIMIT);
    return (step) => {
      for (const { position, linearVelocity } of SHOTS.filter((shot) => shot.step === step)) {
        const ball = { ...sphere(0.25), density: 7800 };
        addBody(world, ball, { position, linearVelocity, isBullet: true, color: BRIGHT_COLORS[2] });
      }
      if (step === TABLE_STEP) table.fracture({ point: [2.6, 0.9, 3.6], pieces: 14, seed: 5, lifetime: 1.2 });
    };
  },
};
