// Every kind of joint, each on a plinth that bears its name.
import { EXHIBITS } from './exhibits.js';
import { addBody, addScenery, box, FLOOR_COLOR, MACHINE_COLOR } from './parts.js';

const SPACING = 4;
/** Each row stands this much above the one in front. */
const RISE = 2.1;

/** @type {import('./scene.js').Scene} */
export const joints = {
  name: 'joints',
  title: 'Joints',
  description: 'The eleven kinds of joint, with their limits, springs and motors. Drag any coloured part.',
  view: { eye: [0, 10.5, 22], target: [-0.2, 3, 0], radius: 14 },
  switches: ['drawJoints', 'drawBodyNames'],
  jointScale: 0.35,
  goldenSteps: 300,

  build(world) {
    const scripts = EXHIBITS.flatMap((row, rowIndex) => {
      const y = RISE * (EXHIBITS.length - 1 - rowIndex);
      const z = SPACING * (rowIndex - 1);
      addScenery(world, box(2 * SPACING + 0.3, (y + 0.6) / 2, SPACING / 2), {
        position: [0, (y - 0.6) / 2 - 0.2, z],
        color: FLOOR_COLOR,
      });

      return Object.entries(row).map(([name, build], column, { length }) => {
        const x = SPACING * (column - (length - 1) / 2);
        // The name is drawn at the body's origin, which is near the front left corner.
        addScenery(
          world,
          { ...box(1.7, 0.1, 1.5), position: [1.6, 0, -1.5] },
          { name, position: [x - 1.6, y - 0.1, z + 1.5] },
        );
        return build({
          world,
          at: (right, up, forward = 0) => [x + right, y + up, z + forward],
          addStand: (shapes, position) => addBody(world, shapes, { type: 'static', position, color: MACHINE_COLOR }),
        });
      });
    });
    return (step) => scripts.forEach((script) => script?.(step));
  },
};
