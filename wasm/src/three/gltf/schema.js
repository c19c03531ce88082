// Reads the physics extensions out of a glTF file's JSON, checking every value and filling in the defaults.
//
// What is wrong is refused with its path in the file. What is merely unknown is noted, since the extensions are drafts.
import { CairnError, describe, nearest } from '../../bridge/errors.js';

export const RIGID_BODIES = 'KHR_physics_rigid_bodies';
export const IMPLICIT_SHAPES = 'KHR_implicit_shapes';

/** @typedef {{ node: string | null, message: string }} Note */
/** @typedef {{ counts: Record<string, number>, node: string | null, unknown: string[] }} Context */
/** @template T @typedef {(value: any, path: string, context: Context) => T} Reader */

/**
 * @param {string | null} node
 * @param {string} message
 */
export function malformed(node, message) {
  return new CairnError('bad-data', `glTF physics: ${node === null ? '' : `node ${describe(node)}: `}${message}`);
}

/**
 * @template T
 * @param {string} allowed
 * @param {(value: any) => boolean} accepts
 * @returns {Reader<T>}
 */
function valueThat(allowed, accepts) {
  return (value, path, { node }) => {
    if (accepts(value)) return value;
    throw malformed(
      node,
      value === undefined ? `${path} is missing` : `${path} must be ${allowed}, got ${describe(value)}`,
    );
  };
}

/** @type {Reader<number>} */
const number = valueThat('a number', Number.isFinite);
/** @type {Reader<number>} */
const size = valueThat('a number of at least 0', (value) => Number.isFinite(value) && value >= 0);
/** @type {Reader<boolean>} */
const flag = valueThat('true or false', (value) => typeof value === 'boolean');
/** @type {Reader<string>} */
const text = valueThat('a string', (value) => typeof value === 'string' && value !== '');
/** @type {Reader<any>} */
const object = valueThat('an object', (value) => typeof value === 'object' && value !== null && !Array.isArray(value));

/** @type {<const T>(...choices: T[]) => Reader<T>} */
const oneOf = (...choices) =>
  valueThat(`one of ${choices.map(describe).join(', ')}`, (value) => choices.includes(value));

/** @type {<T>(read: Reader<T>) => Reader<T | undefined>} */
const optional = (read) => (value, path, context) => (value === undefined ? undefined : read(value, path, context));

/** @type {<T>(read: Reader<T>, fallback: unknown) => Reader<T>} */
const or = (read, fallback) => (value, path, context) => read(value === undefined ? fallback : value, path, context);

/** @type {(list: string) => Reader<number>} */
const indexInto = (list) => (value, path, context) => {
  const count = context.counts[list];
  const accepts = () => Number.isInteger(value) && value >= 0 && value < count;
  return valueThat(`an index into ${list}, of which the file has ${count}`, accepts)(value, path, context);
};

/** @type {<T>(read: Reader<T>, length?: number) => Reader<T[]>} */
const listOf = (read, length) => (value, path, context) => {
  const accepts = () => Array.isArray(value) && value.length === (length ?? value.length);
  valueThat(length ? `an array of ${length} numbers` : 'an array', accepts)(value, path, context);
  return value.map((/** @type {unknown} */ item, /** @type {number} */ i) => read(item, `${path}[${i}]`, context));
};

/**
 * @template {Record<string, Reader<unknown>>} Fields
 * @param {Fields} fields
 * @param {(record: any) => string | false} [findFault] What is wrong with the fields together.
 * @returns {Reader<{ [Name in keyof Fields]: ReturnType<Fields[Name]> }>}
 */
function record(fields, findFault) {
  return (value, path, context) => {
    for (const key of Object.keys(object(value, path, context))) {
      if (Object.hasOwn(fields, key) || key === 'name' || key === 'extras') continue;
      const meant = key !== 'extensions' && nearest(key, Object.keys(fields));
      const guess = meant ? `; the nearest known is ${meant}` : '';
      context.unknown.push(`${describe(key)} in ${path} is not read${guess}`);
    }
    const entries = Object.entries(fields).map(([key, read]) => [key, read(value[key], `${path}.${key}`, context)]);
    const result = Object.fromEntries(entries);
    const fault = findFault?.(result);
    if (fault) throw malformed(context.node, `${path} ${fault}`);
    return result;
  };
}

/** @type {(...names: string[]) => (record: any) => string | false} */
const exactlyOne =
  (...names) =>
  (fields) =>
    names.filter((name) => fields[name] !== undefined).length !== 1 && `must have exactly one of ${names.join(', ')}`;

const vector = listOf(number, 3);
const ROUND = record({ height: or(size, 0.5), radiusBottom: or(size, 0.25), radiusTop: or(size, 0.25) });
const SHAPE = record({
  type: text,
  sphere: or(record({ radius: or(size, 0.5) }), {}),
  box: or(record({ size: or(listOf(size, 3), [1, 1, 1]) }), {}),
  capsule: or(ROUND, {}),
  cylinder: or(ROUND, {}),
  plane: or(record({ sizeX: optional(size), sizeZ: optional(size), doubleSided: or(flag, false) }), {}),
});

const combine = optional(oneOf('average', 'minimum', 'maximum', 'multiply'));
const MATERIAL = record({
  staticFriction: or(size, 0.6),
  dynamicFriction: or(size, 0.6),
  restitution: or(size, 0),
  frictionCombine: combine,
  restitutionCombine: combine,
});

const FILTER = record({
  collisionSystems: or(listOf(text), []),
  collideWithSystems: optional(listOf(text)),
  notCollideWithSystems: or(listOf(text), []),
});

const axis = oneOf(0, 1, 2);
const LIMIT = record(
  {
    linearAxes: optional(listOf(axis)),
    angularAxes: optional(listOf(axis)),
    min: optional(number),
    max: optional(number),
    stiffness: optional(size),
    damping: or(size, 0),
  },
  (limit) =>
    exactlyOne('linearAxes', 'angularAxes')(limit) ||
    (limit.min > limit.max && `has a min of ${limit.min}, above its max of ${limit.max}`),
);
const DRIVE = record({
  type: oneOf('linear', 'angular'),
  mode: or(oneOf('force', 'acceleration'), 'force'),
  axis,
  maxForce: optional(size),
  positionTarget: or(number, 0),
  velocityTarget: or(number, 0),
  stiffness: or(size, 0),
  damping: or(size, 0),
});
const JOINT = record({ limits: or(listOf(LIMIT), []), drives: or(listOf(DRIVE), []) });

const GEOMETRY = record(
  {
    shape: optional(indexInto('shapes')),
    node: optional(indexInto('nodes')),
    mesh: optional(indexInto('meshes')),
    convexHull: or(flag, false),
  },
  exactlyOne('shape', 'node', 'mesh'),
);
const MOTION = record(
  {
    isKinematic: or(flag, false),
    mass: optional(size),
    centerOfMass: optional(vector),
    inertiaDiagonal: optional(listOf(size, 3)),
    inertiaOrientation: optional(listOf(number, 4)),
    linearVelocity: or(vector, [0, 0, 0]),
    angularVelocity: or(vector, [0, 0, 0]),
    gravityFactor: or(number, 1),
  },
  ({ inertiaOrientation }) => inertiaOrientation?.some(Boolean) === false && 'has an inertiaOrientation of no length',
);
const collisionFilter = optional(indexInto('collisionFilters'));
const NODE = record({
  motion: optional(MOTION),
  collider: optional(
    record({ geometry: GEOMETRY, physicsMaterial: optional(indexInto('physicsMaterials')), collisionFilter }),
  ),
  trigger: optional(
    record(
      { geometry: optional(GEOMETRY), nodes: optional(listOf(indexInto('nodes'))), collisionFilter },
      exactlyOne('geometry', 'nodes'),
    ),
  ),
  joint: optional(
    record({ connectedNode: indexInto('nodes'), joint: indexInto('physicsJoints'), enableCollision: or(flag, false) }),
  ),
});
const ROOT = record({
  physicsMaterials: or(listOf(MATERIAL), []),
  collisionFilters: or(listOf(FILTER), []),
  physicsJoints: or(listOf(JOINT), []),
});

/** @typedef {ReturnType<typeof SHAPE>} ShapeData */
/** @typedef {ReturnType<typeof MATERIAL>} MaterialData */
/** @typedef {ReturnType<typeof FILTER>} FilterData */
/** @typedef {ReturnType<typeof LIMIT>} LimitData */
/** @typedef {ReturnType<typeof JOINT>} JointData */
/** @typedef {ReturnType<typeof GEOMETRY>} GeometryData */
/** @typedef {ReturnType<typeof MOTION>} MotionData */
/** @typedef {ReturnType<typeof NODE> & { name: string, children: number[], parent?: number }} NodeData */
/** @typedef {ReturnType<typeof readPhysics>} Physics */

/** @param {any} json */
export function readPhysics(json) {
  /** @type {Note[]} */
  const notes = [];
  /** @type {Record<string, number>} */
  const counts = { nodes: json.nodes?.length ?? 0, meshes: json.meshes?.length ?? 0 };
  /** @type {<T>(read: Reader<T>, value: unknown, path: string, node?: string | null) => T} */
  const readPart = (read, value, path, node = null) => {
    /** @type {string[]} */
    const unknown = [];
    const result = read(value, path, { counts, node, unknown });
    for (const message of unknown) notes.push({ node, message });
    return result;
  };

  const shapes = readPart(listOf(SHAPE), json.extensions?.[IMPLICIT_SHAPES]?.shapes ?? json.shapes ?? [], 'shapes');
  const root = readPart(or(ROOT, {}), json.extensions?.[RIGID_BODIES], RIGID_BODIES);
  for (const [name, list] of Object.entries({ shapes, ...root })) counts[name] = list.length;

  /** @type {NodeData[]} */
  const nodes = readPart(or(listOf(object), []), json.nodes, 'nodes').map((node, index) => {
    const name = typeof node.name === 'string' && node.name !== '' ? node.name : `#${index}`;
    const physics = readPart(or(NODE, {}), node.extensions?.[RIGID_BODIES], RIGID_BODIES, name);
    for (const key of Object.keys(node.extensions ?? {})) {
      const isOtherPhysics = key !== RIGID_BODIES && /physics|rigid_bod|colli/i.test(key);
      if (isOtherPhysics) notes.push({ node: name, message: `its extension ${describe(key)} is not read` });
      if (key === 'EXT_mesh_gpu_instancing' && hasPhysics(physics)) {
        notes.push({ node: name, message: 'its physics is made once, and not for each instance' });
      }
    }
    for (const [key, length] of Object.entries({ translation: 3, rotation: 4, scale: 3, matrix: 16 })) {
      readPart(optional(listOf(number, length)), node[key], key, name);
    }
    return {
      ...physics,
      name,
      children: readPart(or(listOf(indexInto('nodes')), []), node.children, 'children', name),
    };
  });
  checkTree(nodes);
  return { shapes, ...root, nodes, notes };
}

/** @param {ReturnType<typeof NODE>} node */
export function hasPhysics({ motion, collider, trigger, joint }) {
  return Boolean(motion ?? collider ?? trigger ?? joint);
}

/**
 * Gives each node its parent.
 * @param {NodeData[]} nodes
 */
function checkTree(nodes) {
  /** @type {(index: number | undefined, ancestor: number) => boolean} */
  const isAtOrUnder = (index, ancestor) => {
    while (index !== undefined && index !== ancestor) index = nodes[index].parent;
    return index === ancestor;
  };
  for (const [index, { children }] of nodes.entries()) {
    for (const child of children) {
      if (nodes[child].parent !== undefined) throw malformed(nodes[child].name, 'it has two parents');
      if (isAtOrUnder(index, child)) throw malformed(nodes[child].name, 'it is its own ancestor');
      nodes[child].parent = index;
    }
  }
  for (const [index, { name, trigger }] of nodes.entries()) {
    const stray = trigger?.nodes?.find((member) => !nodes[member].trigger || !isAtOrUnder(nodes[member].parent, index));
    if (stray === undefined) continue;
    throw malformed(
      name,
      `trigger.nodes lists ${describe(nodes[stray].name)}, which is not a descendant with a trigger`,
    );
  }
}
