// Bodies that collide as Three.js objects look.
import { Matrix4, Vector3 } from 'three';
import { BODY_OPTIONS } from '../body/options.js';
import { begin, enter, mustBe, refusal } from '../bridge/call.js';
import { checkOptions, optionTable, requireOptions } from '../bridge/options.js';
import { choice, flag, optionalFunction } from '../bridge/values.js';
import { FITS, moved } from './colliders.js';
import { diagonalOf, isSheared, keyOf, mirrorsOf, refresh, requireObject, requireWorld } from './frames.js';
import { split, splitObject, UNIT_SCALE } from './frames.js';
import { collectParts, hasArea, instancesOf, labelOf, merge, readTriangles } from './triangles.js';

/** @import { InstancedMesh, Object3D } from 'three' */
/** @import { Body } from '../body.js' */
/** @import { BodyOptions } from '../body/options.js' */
/** @import { ConcaveParts } from '../decomposition.js' */
/** @import { MassData } from '../records.js' */
/** @import { World } from '../world.js' */
/** @import { Collider, ColliderType } from './colliders.js' */
/** @import { Split } from './frames.js' */
/** @import { Part } from './triangles.js' */

/**
 * @typedef {object} ColliderOptions
 * @property {ColliderType} [collider] 'hull' for a dynamic body, and 'mesh' for any other.
 * @property {boolean} [eachMesh] A collider for each mesh and instance, along its own axes, in place of one for all;
 *   false.
 * @property {(object: Object3D) => unknown} [include] Asked of each descendant. One that is left out takes its own
 *   descendants with it.
 */
/** @typedef {Omit<BodyOptions, 'position' | 'rotation'> & ColliderOptions & ConcaveParts} ObjectBodyOptions */

const FITTED_OPTIONS = ['position', 'rotation', 'scale', 'halfExtents', 'radius', 'halfHeight', 'center1', 'center2'];
const POSE_OPTIONS = ['position', 'origin', 'rotation'];
const OPTION_NAMES = ['collider', 'shape', 'eachMesh', 'include', 'decompose', ...BODY_OPTIONS.keys()];
const OPTIONS = optionTable(
  Object.fromEntries(OPTION_NAMES.filter((name) => !POSE_OPTIONS.includes(name)).map((name) => [name, null])),
);

/** @param {ObjectBodyOptions} options */
function readOptions(options) {
  requireOptions(options, 'options');
  const { collider: chosen, eachMesh = false, include, shape = {}, decompose, ...body } = options;
  const collider = chosen ?? (body.type === 'dynamic' ? 'hull' : 'mesh');
  const fit = choice(FITS, collider, 'collider');
  flag(eachMesh, 'eachMesh');
  requireOptions(shape, 'shape');
  if (collider === 'mesh' && body.type === 'dynamic') {
    throw refusal("a dynamic body cannot have a 'mesh' collider; use 'hull' or 'decomposition'");
  }
  if (decompose !== undefined) requireOptions(decompose, 'decompose');
  if (decompose && collider !== 'decomposition')
    throw mustBe('collider', "'decomposition' to take `decompose`", collider);
  if ('type' in shape) throw refusal('shape takes no type; choose that with `collider`');
  const fitted = FITTED_OPTIONS.find((name) => name in shape);
  if (fitted)
    throw refusal(`shape takes no ${fitted}, which comes from the object; use addShape() for one of your own`);
  refusePose(body);
  checkOptions(OPTIONS, body);
  return { collider, fit, eachMesh, include: optionalFunction(include, 'include'), shape, decompose, body };
}

/** @param {object} options */
export function refusePose(options) {
  const name = POSE_OPTIONS.find((key) => key in options);
  if (name) throw refusal(`${name} comes from the object; move that instead`);
}

/**
 * A body where an object is in the world, with shapes for the meshes at and under it.
 * @param {World} world
 * @param {Object3D} object
 * @param {ObjectBodyOptions} [options]
 * @returns {Body}
 */
export function createBodyFromObject(world, object, options = {}) {
  enter('createBodyFromObject');
  requireWorld(world);
  requireObject(object, 'object');
  const settings = readOptions(options);
  const { fit, eachMesh, include, decompose } = settings;
  refresh(object);
  const parts = collectParts(object, include ?? (() => true));
  begin('createBodyFromObject');
  if (parts.length === 0) throw refusal(`${labelOf(object)} has no triangles`);
  const frame = requireSize(splitObject(object), labelOf(object));
  const isSeen = (/** @type {Part} */ part) => hasArea(merge([part], frame.stretch));
  if (!parts.some(isSeen)) throw refusal(`${labelOf(object)} has no triangle with any area`);
  if (!eachMesh) return createBody(world, frame, fit(parts, frame.stretch, decompose), settings);

  const colliders = parts.filter(isSeen).flatMap(({ triangles, matrix }) => {
    const own = split(frame.stretch.clone().multiply(matrix));
    const fitted = fit([{ triangles, matrix: new Matrix4() }], own.stretch, decompose);
    return fitted.map(({ geometry }) => ({ geometry: moved(geometry, own) }));
  });
  return createBody(world, frame, colliders, settings);
}

/**
 * A body for each instance, in their order. They share their geometry.
 * @param {World} world
 * @param {InstancedMesh} mesh
 * @param {Omit<ObjectBodyOptions, 'eachMesh' | 'include'>} [options]
 * @returns {Body[]}
 */
export function createBodiesFromInstances(world, mesh, options = {}) {
  enter('createBodiesFromInstances');
  requireWorld(world);
  requireObject(mesh, 'mesh', 'InstancedMesh');
  const settings = readOptions(options);
  if (settings.eachMesh || settings.include) throw refusal('eachMesh and include are for createBodyFromObject()');
  refresh(mesh);
  const triangles = readTriangles(mesh);
  if (triangles.length === 0) throw refusal(`${labelOf(mesh)} has no triangles`);
  const frames = splitInstances(mesh).map((frame, index) => requireSize(frame, `instance ${index}`));

  const parts = [{ triangles, matrix: new Matrix4() }];
  /** @param {Matrix4} stretch */
  function fit(stretch) {
    if (hasArea(merge(parts, stretch))) return settings.fit(parts, stretch, settings.decompose);
    begin('createBodiesFromInstances');
    throw refusal(`instance ${frames.findIndex((frame) => frame.stretch === stretch)} has no triangle with any area`);
  }
  const collidersFor = shareFits(fit, settings.collider === 'mesh' || settings.collider === 'decomposition');
  /** @type {Body[]} */
  const bodies = [];
  try {
    for (const frame of frames) bodies.push(createBody(world, frame, collidersFor(frame.stretch), settings));
  } catch (error) {
    for (const body of bodies) body.destroy();
    throw error;
  }
  return bodies;
}

/** @param {InstancedMesh} mesh With its world matrix up to date. */
export function splitInstances(mesh) {
  const mirrors = mirrorsOf(mesh);
  return instancesOf(mesh).map((matrix) => split(matrix.premultiply(mesh.matrixWorld), mirrors));
}

/**
 * Fits once for each stretch, or where fitting is slow, scales the first fit for any stretch that has no shear.
 * @param {(stretch: Matrix4) => Collider[]} fit
 * @param {boolean} isSlow
 * @returns {(stretch: Matrix4) => Collider[]}
 */
function shareFits(fit, isSlow) {
  /** @type {Map<string, Collider[]>} */
  const fitted = new Map();
  /** @type {{ size: Vector3, colliders: Collider[] } | undefined} */
  let first;

  /** @param {Matrix4} stretch */
  function make(stretch) {
    if (!isSlow || isSheared(stretch) || stretch.determinant() === 0) return fit(stretch);
    if (!first) return (first = { size: diagonalOf(stretch), colliders: fit(stretch) }).colliders;
    const scale = diagonalOf(stretch).divide(first.size);
    return first.colliders.map(({ geometry, hulls }) => ({ geometry: { ...geometry, scale }, hulls }));
  }

  return (stretch) => {
    const key = keyOf(stretch);
    const colliders = fitted.get(key) ?? make(stretch);
    fitted.set(key, colliders);
    return colliders;
  };
}

/**
 * @param {Split} frame
 * @param {string} label
 */
function requireSize(frame, label) {
  const size = frame.stretch.getMaxScaleOnAxis();
  if (!Number.isFinite(size + frame.position.length())) throw refusal(`the transform of ${label} is not finite`);
  if (size === 0) throw refusal(`${label} is scaled to nothing`);
  return frame;
}

/**
 * @param {World} world
 * @param {Split} frame
 * @param {Collider[]} colliders
 * @param {ReturnType<typeof readOptions>} settings
 */
function createBody(world, { position, rotation }, colliders, settings) {
  const body = world.createBody({ ...settings.body, position, rotation });
  try {
    const shapes = colliders.map(({ geometry }) => body.addShape({ ...settings.shape, ...geometry }));
    const [{ geometry, hulls }] = colliders;
    if (hulls && body.getType() === 'dynamic') {
      // The hulls overlap, so they weigh more than the mesh.
      const scale = /** @type {Vector3 | undefined} */ (geometry.scale) ?? UNIT_SCALE;
      const density = shapes[0].getDensity();
      if (density > 0) body.setMassData(scaleMass(hulls.getMassData(density), scale, settings.body.mass));
    }
    // Shapes move the centre of mass, which a turning body takes as a change of its velocity.
    if (settings.body.angularVelocity) body.setLinearVelocity(settings.body.linearVelocity ?? [0, 0, 0]);
    return body;
  } catch (error) {
    body.destroy();
    throw error;
  }
}

/**
 * Of the same solid, scaled along its axes.
 * @param {MassData} data
 * @param {Vector3} scale
 * @param {number} [mass] By default, what the same density gives.
 */
function scaleMass(data, scale, mass = data.mass * Math.abs(scale.x * scale.y * scale.z)) {
  // The second moments scale as the coordinates do, and inertia is their trace less themselves.
  const factors = scale.toArray();
  const halfTrace = (data.inertia[0] + data.inertia[4] + data.inertia[8]) / 2;
  const moments = data.inertia.map((value, i) => {
    const moment = (i % 4 === 0 ? halfTrace : 0) - value;
    return moment * (factors[i % 3] * factors[Math.floor(i / 3)]) * (mass / data.mass);
  });
  const trace = moments[0] + moments[4] + moments[8];
  const inertia = moments.map((moment, i) => (i % 4 === 0 ? trace : 0) - moment);
  return { mass, center: new Vector3().copy(data.center).multiply(scale), inertia };
}
