// Worlds that come from bytes: how to run one, where to look at it from, and what to say about it.
import { Box3, Vector3 } from 'three';
import { SCENES } from '../../scenes/index.js';
import { countOf } from '../dom.js';
import { Drag } from '../drag.js';

/**
 * @typedef {import('../../scenes/scene.js').Scene} Scene
 * @typedef {import('cairn-physics').World} World
 */

/** m. The camera cannot go far enough to show more. */
const LARGEST_RADIUS = 120;
const SMALLEST_RADIUS = 1;
/** The share of the bodies, at each end of each axis, that is left out of the view: strays, and a large floor. */
const OUTLIERS = 0.05;
const EYE_PER_RADIUS = new Vector3(1, 0.9, 2);
export const FAULTS = { cutShort: 'was cut short', damaged: 'is damaged' };
const CALLBACK_NAMES = {
  frictionCallback: 'friction',
  restitutionCallback: 'restitution',
  customFilterCallback: 'custom filter',
  preSolveCallback: 'pre-solve',
};

/**
 * A scene that starts from a save, with no script but one that can resume.
 * @param {Uint8Array} bytes
 * @param {Scene} scene for the rest
 * @returns {Scene}
 */
export function sceneOfSave(bytes, scene) {
  return {
    ...scene,
    build(world) {
      world.load(bytes);
      Drag.releaseAll(world);
      return scene.resume?.(world);
    },
  };
}

/**
 * What stands for a file where a scene is wanted. Only its world can tell what its view should be.
 * @param {import('../files.js').CairnFile} file
 * @returns {Scene}
 */
export function sceneOfFile({ name, kind, bytes }) {
  const description = `A ${kind} of ${countOf(bytes.length, 'byte')}, from ${name}`;
  const scene = { ...SCENES[0], name: name.replace(/(?<=.)\.[^.]*$/, ''), title: name, description };
  return sceneOfSave(bytes, scene);
}

/**
 * A world that the playground made bears its scene's name, and is shown as that scene is. Any other is fitted.
 * @param {World} world
 * @returns {Pick<Scene, 'view' | 'origin' | 'switches' | 'jointScale' | 'follow'>}
 */
export function viewOf(world) {
  const { view, origin, switches, jointScale, follow } = SCENES.find(({ name }) => name === world.getName()) ?? {};
  if (view) return { view, origin, switches, jointScale, follow };

  const bounds = boundsOfMost(world);
  const radius = Math.min(Math.max(bounds.getSize(new Vector3()).length() * 0.6, SMALLEST_RADIUS), LARGEST_RADIUS);
  return {
    switches: [],
    jointScale: undefined,
    origin: bounds.getCenter(new Vector3()).toArray(),
    view: { eye: EYE_PER_RADIUS.clone().multiplyScalar(radius).toArray(), target: [0, 0, 0], radius },
  };
}

/** @param {World} world */
function boundsOfMost(world) {
  const bodies = world.getBodies().filter((body) => body.getShapes().length > 0);
  const moving = bodies.filter((body) => body.getType() !== 'static');
  const boxes = (moving.length > 0 ? moving : bodies).map((body) => body.computeAabb());
  const bounds = new Box3();
  if (boxes.length === 0) return bounds.setFromCenterAndSize(new Vector3(), new Vector3(10, 10, 10));

  const skipped = Math.floor(OUTLIERS * boxes.length);
  for (const axis of /** @type {const} */ (['x', 'y', 'z'])) {
    bounds.min[axis] = boxes.map(({ lower }) => lower[axis]).sort((a, b) => a - b)[skipped];
    bounds.max[axis] = boxes.map(({ upper }) => upper[axis]).sort((a, b) => b - a)[skipped];
  }
  return bounds;
}

/**
 * The ways in which a loaded world will not go on as the saved one did.
 * @param {World} world
 */
export function describeLoad(world) {
  const { continuation = 'used', callbacks = [] } = world.getLoadReport() ?? {};
  const notices = [];
  if (continuation !== 'used') {
    const reason = continuation === 'absent' ? 'It was saved without its caches' : 'It is from another version';
    notices.push(`${reason}, so it will not go on bit for bit.`);
  }
  if (callbacks.length > 0) {
    const names = callbacks.map((name) => CALLBACK_NAMES[name]).join(', ');
    notices.push(`It goes on without its callbacks (${names}), which no save can hold.`);
  }
  return notices;
}

/** @param {import('cairn-physics').RecordingInfo} info */
export function describeRecording({ ending, frameCount, canCompare }) {
  const notices = [];
  if (ending !== 'complete') {
    notices.push(
      `The recording ${FAULTS[ending]}. The ${countOf(frameCount, 'whole frame')} before that can be played.`,
    );
  }
  if (!canCompare)
    notices.push('It is from another version, so its hashes cannot be checked, and it may play differently.');
  return notices;
}
