// Hills, as a function and as a mesh.

/**
 * @param {number} x
 * @param {number} z
 */
export function terrainHeight(x, z) {
  return Math.sin(0.4 * x) * Math.cos(0.4 * z) + 0.1 * Math.sin(1.7 * x + 1.3 * z);
}

/**
 * @param {number} cells along a side
 * @param {number} cellSize
 * @returns {import('./content.js').Shape & { type: 'mesh' }}
 */
export function terrainMesh(cells, cellSize) {
  const stride = cells + 1;
  const points = new Float32Array(3 * stride * stride);
  const indices = new Uint32Array(6 * cells * cells);
  for (let i = 0; i < stride; i++) {
    for (let j = 0; j < stride; j++) {
      const vertex = i * stride + j;
      const x = (i - cells / 2) * cellSize;
      const z = (j - cells / 2) * cellSize;
      points.set([x, terrainHeight(x, z), z], 3 * vertex);
      if (i === cells || j === cells) continue;
      const across = vertex + stride;
      indices.set([vertex, vertex + 1, across, vertex + 1, across + 1, across], 6 * (i * cells + j));
    }
  }
  return { type: 'mesh', points, indices };
}

/**
 * The height of the mesh's flat triangles, which cut the corners of the hills.
 * @param {number} x
 * @param {number} z
 * @param {number} cellSize of a mesh with an even count of cells
 */
export function meshHeight(x, z, cellSize) {
  const [lowX, lowZ] = [x, z].map((coordinate) => Math.floor(coordinate / cellSize) * cellSize);
  const u = (x - lowX) / cellSize;
  const v = (z - lowZ) / cellSize;
  const alongX = terrainHeight(lowX + cellSize, lowZ);
  const alongZ = terrainHeight(lowX, lowZ + cellSize);
  if (u + v <= 1) return (1 - u - v) * terrainHeight(lowX, lowZ) + u * alongX + v * alongZ;
  return (u + v - 1) * terrainHeight(lowX + cellSize, lowZ + cellSize) + (1 - v) * alongX + (1 - u) * alongZ;
}
