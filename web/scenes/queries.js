// Every query, asked of a yard of props that explosions keep rearranging.
import { createCompound, createWaveMesh } from 'cairn-physics';
import { addBody, addScenery, assortment, cone, cylinder, FLOOR_COLOR, onCircle, paint, penWalls } from './parts.js';
import { addDouble, addLaser, addOverlaps, addPlumb, addRayFan, addTether, addWalker } from './probes.js';
import { Random } from './random.js';

const HALF_WIDTH = 9;
const PROP_COUNT = 42;
/** m. A prop that is blown out of the yard comes back from this depth. */
const LOWEST = -5;
const PROP_COLOR = 0x8d99b3;

const BLAST_INTERVAL = 200;
/** A push outward, and then a pull that gathers the props again. */
const BLASTS = [
  { position: [0, -3, 0], radius: 6, falloff: 4, impulsePerArea: 3200 },
  { position: [0, 7, 0], radius: 16, falloff: 4, impulsePerArea: -3200 },
];

function createCross() {
  return createCompound([
    { type: 'box', halfExtents: [1.2, 0.25, 0.3] },
    { type: 'box', halfExtents: [0.3, 0.25, 1.2] },
    { type: 'sphere', radius: 0.5 },
  ]);
}

/** @type {import('./scene.js').Scene} */
export const queries = {
  name: 'queries',
  title: 'Queries',
  description:
    'Rays, casts, overlaps and a closest point colour what they find. A mover walks round. Blasts stir it all.',
  view: { eye: [9, 16, 23], target: [0, 0.5, 0], radius: 14 },
  goldenSteps: 300,

  build(world) {
    const random = new Random(16);
    const ground = createWaveMesh(24, 24, HALF_WIDTH / 12, 0.18, 1 / HALF_WIDTH, 1 / HALF_WIDTH);
    addScenery(world, { type: 'mesh', mesh: ground, rollingResistance: 0.1 }, { color: FLOOR_COLOR });
    addScenery(world, penWalls(HALF_WIDTH, 1.5, 0.3), { position: [0, -0.4, 0] });

    const shapes = [...assortment(random, 0.42), cylinder(0.45, 0.45), cone(0.55, 0.55)];
    const bodies = Array.from({ length: PROP_COUNT }, (_, index) =>
      addBody(
        world,
        { ...shapes[index % shapes.length], layer: 'prop' },
        { position: onCircle(2 + 0.12 * index, 2.4 * index, 0.9), color: PROP_COLOR },
      ),
    );
    const cross = addBody(
      world,
      { type: 'compound', compound: createCross(), layer: 'prop' },
      { position: [0, 0.8, 0] },
    );
    const props = [...bodies, cross].map((body) => body.getShapes()[0]);
    const probes = [addRayFan, addLaser, addPlumb, addOverlaps, addTether, addWalker].map((add) => add(world));
    probes.push(addDouble(world, cross));

    return (step) => {
      if (step > 0 && step % BLAST_INTERVAL === 0) {
        world.explode({ ...BLASTS[(step / BLAST_INTERVAL + 1) % BLASTS.length], layers: 'prop' });
      }
      for (const body of bodies.filter((prop) => prop.getPosition().y < LOWEST)) {
        body.setTransform([random.between(-4, 4), 6, random.between(-4, 4)], body.getRotation());
        body.setLinearVelocity([0, 0, 0]);
      }
      const colors = new Map(props.map((shape) => [shape, PROP_COLOR]));
      for (const probe of probes) probe(step, (shape, color) => colors.set(shape, color));
      for (const [shape, color] of colors) paint(shape, color);
    };
  },
};
