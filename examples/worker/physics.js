// The worker. It owns the world, and answers each request for a frame with the matrices of all the cubes.
import { init, World } from 'cairn-physics';

/**
 * @typedef {{ type: 'advance', seconds: number, matrices: Float32Array }} Advance
 * @typedef {{ type: 'blast', origin: number[], translation: number[] }} Blast At whatever this ray hits.
 * @typedef {{ matrices: Float32Array, awakeCount: number, workers: number }} Frame
 */

const BASE = 14; // cubes along a side

const { workers } = await init({ workers: 'auto' });
const world = new World();
world.createBody().addShape({ type: 'plane' });

/** @type {import('cairn-physics').Body[]} */
const cubes = [];
for (let level = 0; level < BASE; level++) {
  const side = BASE - level;
  const along = (/** @type {number} */ index) => 1.1 * (index - (side - 1) / 2);
  for (let i = 0; i < side * side; i++) {
    const position = [along(i % side), level + 0.5, along(Math.floor(i / side))];
    const cube = world.createBody({ type: 'dynamic', position });
    cube.addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5] });
    cubes.push(cube);
  }
}

/** @param {Float32Array} matrices Handed over to the page, which hands them back. */
function sendFrame(matrices) {
  world.readInterpolatedMatrices(cubes, matrices);
  const frame = { matrices, awakeCount: world.getCounters().awakeBodyCount, workers };
  self.postMessage(frame, { transfer: [matrices.buffer] });
}

/** @param {MessageEvent<Advance | Blast>} event */
self.onmessage = ({ data }) => {
  if (data.type === 'advance') {
    world.advance(data.seconds);
    sendFrame(data.matrices);
  } else {
    const hit = world.castRay(data.origin, data.translation);
    if (hit) world.explode({ position: hit.point, radius: 3, falloff: 3, impulsePerArea: 14000 });
  }
};

// The page waits for this, since a message that came while the engine was loading would be lost.
sendFrame(new Float32Array(16 * cubes.length));
