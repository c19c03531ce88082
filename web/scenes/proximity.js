// Questions about bare geometry, with no contacts and no forces: the world only shows the shapes and the answers.
import { closestPoints, contactManifolds, cos, createCompound, createRock } from 'cairn-physics/geometry';
import { getSweepPose, matchManifoldsByFeature, quatFromAxisAngle, sin, timeOfImpact } from 'cairn-physics/geometry';
import { along, Beam, Dot, Marker } from './markers.js';
import { addFloor, box, BRIGHT_COLORS, cone, paint } from './parts.js';
import { TIME_STEP } from './scene.js';

/** @import { Manifold } from 'cairn-physics/geometry' */
/** @import { ShapeOptions } from 'cairn-physics' */
/** @import { World } from './scene.js' */
/** @typedef {(world: World) => (time: number) => void} Exhibit */

const STILL_COLOR = 0x8d99b3;
const MOVING_COLOR = 0x5aa9e6;
const ANSWER_COLOR = 0xffc93c;

const CONTACT_MARGIN = 0.02; // m
const MOST_CONTACTS = 4;
const THROW_TIME = 4; // s

/** @type {(shape: ShapeOptions) => ShapeOptions} */
const glass = (shape) => ({ ...shape, isSensor: true });

/**
 * A rock circles a cross, and a rod joins their nearest points.
 * @type {Exhibit}
 */
function addClosestPoints(world) {
  const compound = createCompound([
    { type: 'box', halfExtents: [1.2, 0.2, 0.2] },
    { type: 'box', halfExtents: [0.2, 1.2, 0.2] },
    { type: 'box', halfExtents: [0.2, 0.2, 1.2] },
  ]);
  /** @type {ShapeOptions[]} */
  const [cross, rock] = [
    { type: 'compound', compound },
    { type: 'hull', hull: createRock(0.7, 2) },
  ];
  const markers = [new Marker(world, cross, STILL_COLOR), new Marker(world, rock, MOVING_COLOR)];
  const dots = [new Dot(world, ANSWER_COLOR, 0.08), new Dot(world, ANSWER_COLOR, 0.08)];
  const rod = new Beam(world, ANSWER_COLOR);
  return (time) => {
    const poses = [
      { position: [-6, 3, 0], rotation: quatFromAxisAngle([1, 2, 0], 0.4 * time) },
      { position: [-6 + 2.3 * cos(time), 3 + 2.3 * sin(time), 0.8], rotation: quatFromAxisAngle([1, 0, 1], time) },
    ];
    poses.forEach(({ position, rotation }, index) => markers[index].showAt(position, rotation));
    const nearest = closestPoints(cross, poses[0], rock, poses[1]);
    if (nearest.status === 'disjoint') return;
    dots[0].showAt(nearest.pointA);
    dots[1].showAt(nearest.pointB);
    rod.span(nearest.pointA, nearest.pointB);
  };
}

/**
 * A glass crate slides about on a table. Each contact point keeps its colour for as long as its features last.
 * @type {Exhibit}
 */
function addManifold(world) {
  const [table, crate] = [box(1.1, 0.75, 1.1), box(0.8, 0.5, 0.6)];
  const tablePose = { position: [-0.5, 0.75, 1] };
  new Marker(world, table, STILL_COLOR).showAt(tablePose.position);
  const marker = new Marker(world, glass(crate), MOVING_COLOR);
  const dots = Array.from({ length: MOST_CONTACTS }, () => new Dot(world, ANSWER_COLOR));
  const normals = dots.map(() => new Beam(world, ANSWER_COLOR));
  /** @type {Manifold[]} */
  let previous = [];
  let bornCount = 0;
  return (time) => {
    const position = [-0.5 + 0.9 * sin(0.7 * time), 1.99, 1 + 0.6 * sin(0.5 * time)];
    const rotation = quatFromAxisAngle([0, 1, 0], 0.3 * time);
    marker.showAt(position, rotation);
    const manifolds = contactManifolds(table, tablePose, crate, { position, rotation }, CONTACT_MARGIN);
    matchManifoldsByFeature(manifolds, previous);
    previous = manifolds;
    dots.forEach((dot, index) => {
      const contact = manifolds[0]?.points[index];
      dot.showAt(contact?.point);
      if (!contact) return normals[index].showAt(undefined);
      contact.userData ??= BRIGHT_COLORS[bornCount++ % BRIGHT_COLORS.length];
      paint(dot.shape, contact.userData);
      normals[index].span(contact.point, along(contact.point, manifolds[0].normal, 0.6));
    });
  };
}

/**
 * A spinning plank is thrown at a tumbling cone. Their glass doubles wait where they are going to meet.
 * @type {Exhibit}
 */
function addTimeOfImpact(world) {
  const shapes = [cone(0.7, 0.8), box(1.1, 0.1, 0.3)];
  const markers = shapes.map((shape, index) => new Marker(world, shape, index ? MOVING_COLOR : STILL_COLOR));
  const doubles = shapes.map((shape) => new Marker(world, glass(shape), ANSWER_COLOR));
  const dot = new Dot(world, ANSWER_COLOR);
  return (time) => {
    const round = Math.floor(time / THROW_TIME);
    const sweeps = [
      { start: { position: [8, 1.2, 0] }, translation: [-4, 1.5, 0], turn: [1, 0, 2 * cos(round)] },
      { start: { position: [3, 6, 0] }, translation: [3, -5, 0], turn: [0, 2 * sin(round), 9 + (round % 5)] },
    ];
    const hit = timeOfImpact(shapes[0], sweeps[0], shapes[1], sweeps[1]);
    const end = hit?.fraction ?? 1;
    dot.showAt(hit?.point);
    sweeps.forEach((sweep, index) => {
      const [now, then] = [Math.min(time / THROW_TIME - round, end), end].map((at) => getSweepPose(sweep, at));
      markers[index].showAt(now.position, now.rotation);
      doubles[index].showAt(time / THROW_TIME - round < end ? then.position : undefined, then.rotation);
    });
  };
}

/** @type {import('./scene.js').Scene} */
export const proximity = {
  name: 'proximity',
  title: 'Bare geometry',
  description: 'Closest points, a manifold whose points keep their colours, and a time of impact found in advance.',
  view: { eye: [-0.5, 9, 23], target: [-1.2, 2.4, 0], radius: 12 },
  goldenSteps: 300,

  build(world) {
    addFloor(world, 10);
    const exhibits = [addClosestPoints, addManifold, addTimeOfImpact].map((add) => add(world));
    return (step) => exhibits.forEach((show) => show(step * TIME_STEP));
  },
};
