// Measures how deeply boxes and hulls overlap, from their poses alone, by the separating axis theorem.
//
// It asks no engine, so that all are judged against the same true shapes.
import { cross, distance, dot, IDENTITY, normalize, POSE_SIZE, subtract, worldPoint } from './vectors.js';

/**
 * @import { Content, Shape } from './content.js'
 *
 * @typedef {object} Polytope
 * @property {number[][]} vertices
 * @property {number[][]} normals of its faces, one for each set of parallel ones
 * @property {number[][]} edges unit directions, likewise
 *
 * @typedef {Polytope & { body: number, lower: number[], upper: number[] }} Piece a polytope in the world, with its bounds
 */

const FLAT = 1e-5; // m from a plane
const PARALLEL = 1e-4; // sine of an angle
const ORIGIN = [0, 0, 0];
const AXES = [0, 1, 2];

/** @param {Shape} shape */
function verticesOf(shape) {
  if (shape.type === 'box') {
    const corners = Array.from({ length: 8 }, (_, corner) => corner);
    return corners.map((corner) => shape.halfExtents.map((half, axis) => ((corner >> axis) & 1 ? half : -half)));
  }
  if (shape.type !== 'hull') throw new Error(`The sinking of a ${shape.type} cannot be measured`);
  return Array.from({ length: shape.points.length / 3 }, (_, i) => [...shape.points.subarray(3 * i, 3 * i + 3)]);
}

/**
 * Every pair of the items, once.
 * @template T
 * @param {T[]} items
 */
function pairsOf(items) {
  return items.flatMap((first, index) => items.slice(index + 1).map((second) => [first, second]));
}

/** @param {number[][]} directions */
function withoutParallels(directions) {
  return directions.filter((a, index) =>
    directions.slice(0, index).every((b) => distance(cross(a, b), ORIGIN) > PARALLEL),
  );
}

/**
 * A face is a plane through three vertices with none on one side of it.
 * @param {number[][]} vertices
 */
function findFaces(vertices) {
  /** @type {Map<string, { normal: number[], corners: number[][] }>} */
  const faces = new Map();
  vertices.forEach((a, index) => {
    for (const [b, c] of pairsOf(vertices.slice(index + 1))) {
      const normal = normalize(cross(subtract(b, a), subtract(c, a)));
      const heights = vertices.map((vertex) => dot(normal, subtract(vertex, a)));
      if (!(Math.max(...heights) < FLAT || Math.min(...heights) > -FLAT)) continue;
      const corners = vertices.filter((_, i) => Math.abs(heights[i]) < FLAT);
      faces.set(corners.join(), { normal, corners });
    }
  });
  return [...faces.values()];
}

/**
 * @param {number[][]} vertices
 * @returns {Polytope}
 */
function createPolytope(vertices) {
  const faces = findFaces(vertices);
  const edges = pairsOf(faces).flatMap(([first, second]) => {
    const ends = first.corners.filter((corner) => second.corners.includes(corner));
    return ends.length === 2 ? [normalize(subtract(ends[0], ends[1]))] : [];
  });
  return { vertices, normals: withoutParallels(faces.map((face) => face.normal)), edges: withoutParallels(edges) };
}

/**
 * The convex parts of a shape, in its body's frame. A mesh has none.
 * @param {Shape} shape
 */
function polytopesOf(shape) {
  if (shape.type === 'mesh') return [];
  const children = shape.type === 'compound' ? shape.children : [{ shape, position: ORIGIN, rotation: IDENTITY }];
  return children.map((child) => {
    const pose = Float64Array.of(...child.position, ...child.rotation);
    return createPolytope(verticesOf(child.shape).map((vertex) => worldPoint(pose, 0, vertex)));
  });
}

/**
 * @param {Polytope} polytope
 * @param {Float32Array} poses
 * @param {number} body
 * @returns {Piece}
 */
function place(polytope, poses, body) {
  const turn = Float32Array.of(...ORIGIN, ...poses.subarray(POSE_SIZE * body + 3, POSE_SIZE * (body + 1)));
  const vertices = polytope.vertices.map((vertex) => worldPoint(poses, body, vertex));
  return {
    body,
    vertices,
    normals: polytope.normals.map((normal) => worldPoint(turn, 0, normal)),
    edges: polytope.edges.map((edge) => worldPoint(turn, 0, edge)),
    lower: AXES.map((axis) => Math.min(...vertices.map((vertex) => vertex[axis]))),
    upper: AXES.map((axis) => Math.max(...vertices.map((vertex) => vertex[axis]))),
  };
}

/**
 * How far the first piece reaches along an axis beyond where the second begins.
 * @param {Piece} first
 * @param {Piece} second
 * @param {number[]} axis
 */
function reachInto(first, second, axis) {
  let end = -Infinity;
  let start = Infinity;
  for (const vertex of first.vertices) end = Math.max(end, dot(vertex, axis));
  for (const vertex of second.vertices) start = Math.min(start, dot(vertex, axis));
  return end - start;
}

/**
 * The least move that parts two pieces, or 0 if they are apart.
 * @param {Piece} a
 * @param {Piece} b
 */
function overlapDepth(a, b) {
  let depth = Infinity;
  /** @param {number[]} axis */
  const separates = (axis) => {
    const length = Math.sqrt(dot(axis, axis));
    if (length > PARALLEL) depth = Math.min(depth, reachInto(a, b, axis) / length, reachInto(b, a, axis) / length);
    return depth <= 0;
  };
  if (a.normals.some(separates) || b.normals.some(separates)) return 0;
  return a.edges.some((edge) => b.edges.some((other) => separates(cross(edge, other)))) ? 0 : depth;
}

/**
 * Visits the pairs whose bounds overlap, by a sweep along X.
 * @param {Piece[]} pieces
 * @param {(a: Piece, b: Piece) => void} visit
 */
function forEachNearPair(pieces, visit) {
  const sorted = pieces.toSorted((a, b) => a.lower[0] - b.lower[0]);
  sorted.forEach((a, index) => {
    for (let next = index + 1; next < sorted.length && sorted[next].lower[0] < a.upper[0]; next++) {
      const b = sorted[next];
      if (AXES.every((axis) => a.lower[axis] < b.upper[axis] && b.lower[axis] < a.upper[axis])) visit(a, b);
    }
  });
}

/**
 * The mean, over the dynamic bodies, of each one's deepest overlap with another body or the ground.
 * @param {Pick<Content, 'shapes' | 'bodies'>} content
 * @param {Float32Array} poses
 * @param {(x: number, z: number) => number} [groundHeight] stands for a mesh, and is compared with vertices
 */
export function meanSink({ shapes, bodies }, poses, groundHeight) {
  const polytopes = shapes.map(polytopesOf);
  const pieces = bodies.flatMap(({ shape }, body) => polytopes[shape].map((polytope) => place(polytope, poses, body)));
  const depths = bodies.map(() => 0);
  forEachNearPair(pieces, (a, b) => {
    if (a.body === b.body) return;
    const depth = overlapDepth(a, b);
    for (const { body } of [a, b]) depths[body] = Math.max(depths[body], depth);
  });
  if (groundHeight) {
    for (const { body, vertices } of pieces) {
      depths[body] = Math.max(depths[body], ...vertices.map(([x, y, z]) => groundHeight(x, z) - y));
    }
  }
  const dynamicDepths = depths.filter((_, body) => bodies[body].dynamic);
  return dynamicDepths.reduce((sum, depth) => sum + depth) / dynamicDepths.length;
}
