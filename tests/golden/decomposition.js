// A recording holds hulls and not the mesh that they came from, so the trace checks decomposition only in wasm. This
// case is baked in decomposition.hulls, which the native baked_decomposition_test.c must give too.
import { decompose } from 'cairn-physics';
import { blocks } from '../../web/scenes/concave.js';

export const GOLDEN_HULLS = new URL('decomposition.hulls', import.meta.url);

/** Blocks that are bent and sheared by exact arithmetic, with too few hulls for them. */
export function bakeGoldenHulls() {
  const { vertices } = blocks([
    [0, 0, 0, 2, 1, 1],
    [0, 0, 0, 1, 2, 1],
    [0.5, 0.5, -1, 0.75, 0.75, 3],
    [-1, 1.5, 0.25, 3, 1.75, 0.5],
  ]);
  const bent = vertices.map(([x, y, z]) => [x + (y * z) / 4, y + (x * x) / 8, z - (3 * x) / 8]);
  return decompose({ vertices: bent }, { maxHulls: 4, maxVertices: 16 }).bake();
}
