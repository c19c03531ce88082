// A 2D game: knock the targets out of their fort.
import { cos, sin } from 'cairn-physics/2d';
import { addFlat, flatten, INTANGIBLE, slab } from './flat-parts.js';
import { BRIGHT_COLORS, FLOOR_COLOR, MACHINE_COLOR, SCENERY_COLOR, STONE_COLORS } from './parts.js';

/** @import { Body, World } from 'cairn-physics/2d' */

const POUCH = { x: -12, y: 2.6 };
const TOWERS = [
  { x: 4, storeys: 2 },
  { x: 8, storeys: 4 },
  { x: 12, storeys: 3 },
];
const STOREY_HEIGHT = 2;
const SHOT_LIMIT = 8;
/** m/s, with the band fully drawn. */
const TOP_SPEED = 26;
const DRAWING_STEPS = 45;
const LONGEST_DRAW = 1.8;
const AIMING_RATE = 0.012;
/** m/s. A target that is struck harder is out. */
const FATAL_SPEED = 3.5;
/** What a target that is out does to its surroundings. */
const BURST = { radius: 1, falloff: 1.5, impulsePerLength: 1.5 };
const REBUILDING_STEPS = 150;
const OWN_AIMS = [0.2, 0.33, 0.14, 0.27];
const OWN_SHOT_INTERVAL = 130;

/** @param {World} world */
function buildFort(world) {
  const [blocks, targets] = /** @type {Body[][]} */ ([[], []]);
  for (const { x, storeys } of TOWERS) {
    for (let storey = 0; storey < storeys; storey++) {
      const y = storey * STOREY_HEIGHT;
      const color = STONE_COLORS[storey];
      for (const side of [-1, 1]) blocks.push(addFlat(world, slab(0.2, 0.8), color, { position: [x + side, y + 0.8] }));
      blocks.push(addFlat(world, slab(1.4, 0.2), color, { position: [x, y + 1.8] }));
      if (storey % 2 !== storeys % 2) {
        const target = /** @type {const} */ ({ type: 'circle', radius: 0.45, rollingResistance: 0.1 });
        targets.push(addFlat(world, target, BRIGHT_COLORS[3], { position: [x, y + 0.45] }));
      }
    }
    const position = [x, storeys * STOREY_HEIGHT];
    blocks.push(addFlat(world, { type: 'polygon', points: [-1.3, 0, 1.3, 0, 0, 1.1] }, BRIGHT_COLORS[1], { position }));
  }
  for (const target of targets)
    target.on('hit', ({ approachSpeed }) => (target.userData ||= approachSpeed > FATAL_SPEED));
  return { blocks, targets };
}

/** @param {World} world */
function buildSling(world) {
  const frame = world.createBody({ position: POUCH });
  const limb = /** @type {const} */ ({ type: 'capsule', radius: 0.12, ...INTANGIBLE, customColor: SCENERY_COLOR });
  for (const center2 of [
    [0, -POUCH.y],
    [-0.6, 0],
    [0.6, 0],
  ])
    frame.addShape({ ...limb, center1: [0, -1], center2 });
  /** @type {(radius: number, color: number) => Body} */
  const addMark = (radius, color) =>
    addFlat(world, { type: 'circle', radius, ...INTANGIBLE }, color, { type: 'static' });
  const loaded = addMark(0.45, BRIGHT_COLORS[0]);
  const sights = [1, 2, 3, 4].map(() => addMark(0.08, MACHINE_COLOR));
  /** @type {(aim: number, draw: number) => void} */
  return (aim, draw) => {
    const along = (/** @type {number} */ reach) => [POUCH.x + reach * cos(aim), POUCH.y + reach * sin(aim)];
    loaded.setTransform(along(-draw * LONGEST_DRAW));
    sights.forEach((sight, index) => sight.setTransform(along(index + 1)));
  };
}

/** @type {import('./scene.js').Scene} */
export const slingshot = {
  name: 'slingshot',
  title: '2D slingshot',
  description: 'Knock the green targets out. The fort is built again once they are gone.',
  keys: 'Up and down aim. Hold space to draw, and let go to shoot.',
  buttons: { space: 'Draw' },
  view: { eye: [-1.5, 8, 44], target: [-1.5, 4, 0], radius: 22 },
  goldenSteps: 300,

  build(stage) {
    const world = flatten(stage);
    addFlat(world, slab(30, 1), FLOOR_COLOR, { type: 'static', position: [0, -1] });
    const showSling = buildSling(world);
    let fort = buildFort(world);
    /** @type {Body[]} */
    const shots = [];
    let [aim, drawnSteps, wonSteps] = [OWN_AIMS[0], 0, 0];

    function shoot() {
      const speed = (TOP_SPEED * drawnSteps) / DRAWING_STEPS;
      const stone = /** @type {const} */ ({
        type: 'circle',
        radius: 0.45,
        density: 5,
        restitution: 0.3,
        rollingResistance: 0.1,
      });
      const linearVelocity = [speed * cos(aim), speed * sin(aim)];
      shots.push(addFlat(world, stone, BRIGHT_COLORS[0], { position: POUCH, linearVelocity, isBullet: true }));
      if (shots.length > SHOT_LIMIT) shots.shift()?.destroy();
    }

    return (step, input) => {
      aim = input
        ? Math.min(Math.max(aim + AIMING_RATE * input.forward, -0.2), 1.4)
        : OWN_AIMS[Math.floor(step / OWN_SHOT_INTERVAL) % OWN_AIMS.length];
      const isDrawing = input ? input.space : step % OWN_SHOT_INTERVAL < DRAWING_STEPS;
      if (!isDrawing && drawnSteps > 0) shoot();
      drawnSteps = isDrawing ? Math.min(drawnSteps + 1, DRAWING_STEPS) : 0;
      showSling(aim, drawnSteps / DRAWING_STEPS);

      for (const target of fort.targets) {
        const position = target.getPosition();
        if (target.userData || position.y < -5) target.destroy();
        if (target.userData) world.explode({ ...BURST, position });
      }
      fort.targets = fort.targets.filter((target) => target.isValid());
      wonSteps = fort.targets.length === 0 ? wonSteps + 1 : 0;
      if (wonSteps === REBUILDING_STEPS) {
        for (const body of [...fort.blocks, ...shots.splice(0)]) body.destroy();
        fort = buildFort(world);
      }
    };
  },
};
