// A model as a scene, with a character to walk about in it.
//
// Its world is made once and saved. So a model is refused before the playground has changed, and a reset neither
// decomposes it again nor finds its objects where the last run left them.
import { World } from 'cairn-physics';
import { createBodiesFromGLTF, createBodyFromObject } from 'cairn-physics/three';
import { Vector3 } from 'three';
import { addFloor, paint } from '../../scenes/parts.js';
import { steer, WALKING_CONTROLS } from '../../scenes/walking.js';
import { countOf } from '../dom.js';
import { Appearance } from './appearance.js';
import { boundsOf, boundsOfBodies, findStandingPlace, isProp, standOnOrigin } from './place.js';

/**
 * @typedef {Awaited<ReturnType<typeof import('./read.js').readModel>>} Model
 * @typedef {import('three').Object3D} Object3D
 */

/** m below the model, so that the two do not flicker through each other. */
const FLOOR_GAP = 0.02;
const FLOOR_MARGIN = 8;
/** m below the model, at which the character is brought back. */
const LONGEST_FALL = 30;
/** m above the feet. The camera looks over the character's head, where things can be thrown past it. */
const GAZE_HEIGHT = 2;
const WALKER_COLOR = 0x4fa8dc;
const EYE = [2.5, 3.5, 9];
/** Characters, which at four bytes each still fit the engine's names. */
const LONGEST_NAME = 256;

/**
 * The bodies that the file describes, or else its triangles as scenery.
 * @param {World} world
 * @param {Model} model
 * @param {string[]} notes
 * @returns {{ root: Object3D, bodies: Map<Object3D, import('cairn-physics').Body>, isScenery: boolean }}
 */
function addBodies(world, { name, object, gltf }, notes) {
  if (gltf) {
    const { bodies, notes: reported } = createBodiesFromGLTF(world, gltf, { onNote: null });
    for (const { node, message } of reported) {
      const isForProgrammers = node === null && message.includes('createBodyFromObject'); // which is what follows
      if (!isForProgrammers) notes.push(`${node === null ? 'Physics' : `Node “${node}”`}: ${message}.`);
    }
    if (bodies.size > 0) return { root: object, bodies, isScenery: false };
  }
  if (!object.getObjectByProperty('isMesh', true)) throw new Error('it has no triangles');
  const root = Object.assign(standOnOrigin(object, notes), { name });
  const body = createBodyFromObject(world, root, { name: [...name].slice(0, LONGEST_NAME).join('') });
  return { root, bodies: new Map([[root, body]]), isScenery: true };
}

/**
 * Adds a floor, unless the file's own physics has ground to stand on. Returns where the character starts.
 * @param {World} world
 * @param {import('three').Box3} bounds
 * @param {boolean} isScenery
 */
function prepareGround(world, bounds, isScenery) {
  const inside = isScenery && isProp(bounds) ? undefined : findStandingPlace(world, bounds, EYE);
  if (inside && !isScenery) return inside;

  const size = bounds.getSize(new Vector3());
  const top = bounds.getCenter(new Vector3()).setY(bounds.min.y - FLOOR_GAP);
  addFloor(world, Math.max(size.x, size.z) / 2 + FLOOR_MARGIN, top.toArray());
  return inside ?? top.add({ x: size.x / 2 + 1, y: 0, z: size.z / 2 + 1 });
}

/**
 * @param {World} world which is empty
 * @param {Model} model
 */
function furnish(world, model) {
  const notes = [...model.notes];
  const { root, bodies, isScenery } = addBodies(world, model, notes);
  const drawn = boundsOf(root);
  if (!drawn.isEmpty() && !Number.isFinite(drawn.min.distanceTo(drawn.max))) throw new Error('a vertex is not finite');
  const bounds = isScenery ? drawn : boundsOfBodies(world).union(drawn);
  const start = prepareGround(world, bounds, isScenery);
  paint(world.createCharacter({ position: start, name: 'You' }).getShape(), WALKER_COLOR);
  const summary = isScenery
    ? 'Its triangles are the scenery'
    : `Its own physics has ${countOf(bodies.size, 'body', 'bodies')}`;
  return { appearance: new Appearance(root, bodies), notes, start, depth: bounds.min.y - LONGEST_FALL, summary };
}

/**
 * Throws if the model cannot be made to collide.
 * @param {Model} model
 * @returns {{ scene: import('../../scenes/scene.js').Scene, appearance: Appearance, notes: string[] }}
 */
export function stageModel(model) {
  const workshop = new World({ workers: 1 });
  let furnished, save;
  try {
    furnished = furnish(workshop, model);
    save = workshop.save();
  } finally {
    workshop.destroy();
  }
  const { appearance, notes, start, depth, summary } = furnished;

  /** @type {NonNullable<import('../../scenes/scene.js').Scene['resume']>} */
  function resume(world) {
    const [walker] = world.getCharacters();
    return (_, input) => {
      if (walker.getPosition().y < depth) walker.setPosition(start);
      if (input) steer(walker, input);
      else walker.move([0, 0, 0]);
    };
  }

  /** @type {import('../../scenes/scene.js').Scene} */
  const scene = {
    name: model.name.replace(/^.*\/|(?<=.)\.[^.]*$/g, ''),
    title: model.name,
    description: `${summary}. Walk about in it, and click to throw things.`,
    view: { eye: EYE, target: [0, 0, 0], radius: 20 },
    ...WALKING_CONTROLS,
    throwsProps: true,
    follow(world) {
      const feet = world.getCharacters()[0]?.getPosition();
      return feet && { position: { ...feet, y: feet.y + GAZE_HEIGHT } };
    },
    build(world) {
      world.load(save);
      return resume(world);
    },
    resume,
  };
  return { scene, appearance, notes };
}
