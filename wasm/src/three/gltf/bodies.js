// Bodies, shapes and joints for a loaded glTF scene, where its objects now stand.
import { Quaternion, Vector3 } from 'three';
import { enter, mustBe } from '../../bridge/call.js';
import { CairnError, describe } from '../../bridge/errors.js';
import { checkOptions, optionTable } from '../../bridge/options.js';
import { optionalFunction } from '../../bridge/values.js';
import { createCompound } from '../../compound.js';
import { moved } from '../colliders.js';
import { keyOf, refresh, requireObject, requireWorld, splitObject } from '../frames.js';
import { SceneSync } from '../sync.js';
import { describeJoint } from './joints.js';
import { applyMotion, typeOf } from './motion.js';
import { NODE_INDEX, physicsOf } from './plugin.js';
import { hasPhysics } from './schema.js';
import { makeGeometry, mirrorsIn } from './shapes.js';
import { filterOf, surfaceOf } from './surfaces.js';

/** @import { Object3D } from 'three' */
/** @import { GLTF } from 'three/addons/loaders/GLTFLoader.js' */
/** @import { Body } from '../../body.js' */
/** @import { ChildOptions } from '../../compound.js' */
/** @import { DecomposeOptions } from '../../decomposition.js' */
/** @import { GeometryOptions } from '../../geometry.js' */
/** @import { SixDofJoint } from '../../joints/six-dof.js' */
/** @import { Shape } from '../../shape.js' */
/** @import { World } from '../../world.js' */
/** @import { Split } from '../frames.js' */
/** @import { PhysicsFile } from './plugin.js' */
/** @import { GeometryData, NodeData } from './schema.js' */
/** @import { Made, Use } from './shapes.js' */

/**
 * Something that was approximated or left out.
 * @typedef {object} GLTFNote
 * @property {string | null} node Its name in the file, or `#` and its index if it has none. Null for the whole file.
 * @property {string} message What was approximated or left out.
 */
/**
 * @typedef {object} GLTFBodyOptions
 * @property {Object3D} [scene] Another of the file's scenes, or a clone of one; `gltf.scene`.
 * @property {SceneSync} [sync] Is given every body that can move.
 * @property {DecomposeOptions} [decompose] For the meshes of dynamic bodies and of triggers.
 * @property {((note: GLTFNote) => void) | null} [onNote] By default, a warning on the console.
 */
/**
 * Each map is by the node's object.
 * @typedef {object} GLTFBodies
 * @property {Map<Object3D, Body>} bodies By the object of each node.
 * @property {Map<Object3D, SixDofJoint>} joints Likewise.
 * @property {Map<Object3D, Shape>} triggers Likewise.
 * @property {GLTFNote[]} notes All that was approximated or left out.
 * @property {() => void} destroy Destroys all that is left of them, and takes their objects out of `sync`.
 */
/** @typedef {NodeData & { object: Object3D, frame: Split, note: (message: string) => void }} SceneNode */

const OPTIONS = optionTable({ scene: null, sync: null, decompose: null, onNote: null });

/** Characters, which at four bytes each still fit the engine's names. */
const LONGEST_NAME = 256;

/** @param {GLTFNote} note */
function warn({ node, message }) {
  console.warn(`glTF physics: ${node === null ? '' : `node ${describe(node)}: `}${message}`);
}

/** @param {SceneNode} node */
function nameOf({ name }) {
  return [...name.replaceAll('\0', '')].slice(0, LONGEST_NAME).join('');
}

/**
 * @param {Split} frame
 * @param {Body} body
 */
function relativeTo({ position, rotation }, body) {
  const inverse = new Quaternion().copy(body.getRotation()).invert();
  return {
    position: position.clone().sub(body.getPosition()).applyQuaternion(inverse),
    rotation: inverse.multiply(rotation).normalize(),
  };
}

class SceneBuilder {
  /** @type {Omit<GLTFBodies, 'destroy'>} */
  result;
  #world;
  #file;
  #decompose;
  /** @type {Map<number, SceneNode>} By index, with parents first. */
  #nodes = new Map();
  /** @type {Set<SceneNode>} Triggers that are part of another. */
  #joined = new Set();
  /** @type {Map<string, Made>} */
  #geometries = new Map();

  /**
   * @param {World} world
   * @param {PhysicsFile} file
   * @param {DecomposeOptions} [decompose]
   */
  constructor(world, file, decompose) {
    this.#world = world;
    this.#file = file;
    this.#decompose = decompose;
    this.result = {
      bodies: new Map(),
      joints: new Map(),
      triggers: new Map(),
      notes: file.notes.map((note) => ({ ...note })),
    };
  }

  /** @param {Object3D} scene */
  build(scene) {
    this.#findNodes(scene);
    this.#forEach((node) => this.#addCollider(node));
    this.#forEach((node) => this.#addTrigger(node));
    this.#forEach((node) => node.motion && applyMotion(this.#bodyOf(node), node.motion, node.frame, node.note));
    this.#forEach((node) => this.#addJoint(node));
  }

  /** @param {Object3D} scene */
  #findNodes(scene) {
    const { nodes } = this.#file;
    const { notes } = this.result;
    refresh(scene);
    scene.traverse((object) => {
      const index = object.userData[NODE_INDEX];
      const data = nodes[index];
      if (!data || this.#nodes.has(index)) return;
      const note = (/** @type {string} */ message) => void notes.push({ node: data.name, message });
      this.#nodes.set(index, { ...data, object, frame: splitObject(object), note });
    });
    for (const [index, node] of nodes.entries()) {
      if (hasPhysics(node) && !this.#nodes.has(index))
        notes.push({ node: node.name, message: 'it is not in this scene, so it is left out' });
    }
    if (!nodes.some(hasPhysics))
      notes.push({ node: null, message: 'the file has no physics; see createBodyFromObject()' });
  }

  /**
   * Has the engine's refusals name the node.
   * @param {(node: SceneNode) => unknown} task
   */
  #forEach(task) {
    for (const node of this.#nodes.values()) {
      try {
        task(node);
      } catch (cause) {
        if (!(cause instanceof CairnError)) throw cause;
        throw new CairnError(cause.code, `createBodiesFromGLTF: node ${describe(node.name)}: ${cause.message}`, {
          cause,
        });
      }
    }
  }

  /**
   * The nearest node, at or above one, that passes a test.
   * @param {SceneNode} node
   * @param {(node: SceneNode) => unknown} test
   */
  #findAbove(node, test) {
    /** @type {SceneNode | undefined} */
    let each = node;
    while (each && !test(each)) each = this.#nodes.get(each.parent ?? -1);
    return each;
  }

  /**
   * The moving body that a node belongs to, or else a static one of its own. It is made when first asked for.
   * @param {SceneNode} node
   */
  #bodyOf(node) {
    const owner = this.#findAbove(node, ({ motion }) => motion) ?? node;
    const { object, motion, frame } = owner;
    const moving = motion && { type: typeOf(motion), gravityScale: motion.gravityFactor };
    const options = { position: frame.position, rotation: frame.rotation, name: nameOf(owner), userData: object };
    const body = this.result.bodies.get(object) ?? this.#world.createBody({ ...options, ...moving });
    this.result.bodies.set(object, body);
    return body;
  }

  /**
   * In the body's frame. Nodes that have the same geometry at the same scale share it.
   * @param {SceneNode} node
   * @param {GeometryData} geometry
   * @param {Body} body
   * @param {Use} use
   */
  #geometriesOf(node, geometry, body, use) {
    const { stretch } = node.frame;
    const key = `${JSON.stringify(geometry)} ${use} ${keyOf(stretch)}`;
    const made = this.#geometries.get(key) ?? makeGeometry(this.#file, geometry, stretch, use, this.#decompose);
    this.#geometries.set(key, made);
    for (const message of made.notes) node.note(message);
    return made.geometries.map((each) => moved(each, relativeTo(node.frame, body)));
  }

  /**
   * @param {SceneNode} node
   * @param {number | undefined} filter
   */
  #shapeOptions(node, filter) {
    const options = { name: nameOf(node), userData: node.object };
    return filter === undefined
      ? options
      : { ...options, filter: filterOf(this.#world, this.#file.collisionFilters, filter) };
  }

  /** @param {SceneNode} node */
  #addCollider(node) {
    if (!node.collider) return;
    const { geometry, physicsMaterial, collisionFilter } = node.collider;
    const body = this.#bodyOf(node);
    const surface =
      physicsMaterial === undefined ? {} : surfaceOf(this.#file.physicsMaterials[physicsMaterial], node.note);
    for (const each of this.#geometriesOf(node, geometry, body, body.getType())) {
      body.addShape({ ...each, ...surface, ...this.#shapeOptions(node, collisionFilter) });
    }
  }

  /**
   * The triggers with geometry that act as this one.
   * @param {SceneNode} node
   * @returns {SceneNode[]}
   */
  #membersOf(node) {
    if (!node.trigger?.nodes) return [node];
    const moverOf = (/** @type {SceneNode} */ each) => this.#findAbove(each, ({ motion }) => motion);
    return node.trigger.nodes.flatMap((index) => {
      const member = this.#nodes.get(index);
      if (!member || this.#joined.has(member)) return [];
      if (moverOf(member) !== moverOf(node)) {
        member.note(`it moves apart from ${describe(node.name)}, so it is a trigger of its own`);
        return [];
      }
      this.#joined.add(member);
      return this.#membersOf(member);
    });
  }

  /** @param {SceneNode} node */
  #addTrigger(node) {
    if (!node.trigger || this.#joined.has(node)) return;
    const body = this.#bodyOf(node);
    const members = this.#membersOf(node);
    const filter = node.trigger.collisionFilter ?? members[0]?.trigger?.collisionFilter;
    const geometries = members.flatMap((member) => {
      const { geometry, collisionFilter = node.trigger?.collisionFilter } = member.trigger ?? {};
      if (collisionFilter !== filter) member.note(`it takes the one collision filter of ${describe(node.name)}`);
      return geometry ? this.#geometriesOf(member, geometry, body, 'trigger') : [];
    });
    if (geometries.length === 0) return;
    const options = { isSensor: true, density: 0, ...this.#shapeOptions(node, filter) };
    this.result.triggers.set(node.object, body.addShape({ ...unite(geometries), ...options }));
  }

  /** @param {SceneNode} node */
  #addJoint(node) {
    if (!node.joint) return;
    const other = this.#nodes.get(node.joint.connectedNode);
    if (!other) return node.note("its joint's other node is not in this scene, so the joint is left out");
    // A fixed end takes the collider that it is under, so that `enableCollision` applies to that.
    const [bodyA, bodyB] = [node, other].map((end) =>
      this.#bodyOf(this.#findAbove(end, (each) => each.motion ?? each.collider) ?? end),
    );
    if (bodyA === bodyB) return node.note('both ends of its joint are on one body, so the joint is left out');
    const joint = this.#world.createJoint({
      type: 'sixDof',
      bodyA,
      bodyB,
      localFrameA: relativeTo(node.frame, bodyA),
      localFrameB: relativeTo(other.frame, bodyB),
      collideConnected: node.joint.enableCollision,
      name: nameOf(node),
      userData: node.object,
      ...describeJoint(this.#file.physicsJoints[node.joint.joint], mirrorsIn(node.frame.stretch), node.note),
    });
    this.result.joints.set(node.object, joint);
  }
}

/**
 * One shape, which a visitor enters and leaves once.
 * @param {GeometryOptions[]} geometries Each placed by moved().
 * @returns {GeometryOptions}
 */
function unite(geometries) {
  if (geometries.length === 1) return geometries[0];
  const children = geometries.flatMap((geometry) => {
    if (geometry.type !== 'compound') return [geometry];
    const { compound, position, rotation } = /** @type {typeof geometry & Split} */ (geometry);
    return Array.from({ length: compound.getChildCount() }, (_, index) => {
      const child = /** @type {GeometryOptions & Split} */ (compound.getChild(index));
      const own = { position: new Vector3().copy(child.position), rotation: new Quaternion().copy(child.rotation) };
      return moved({ ...child, ...own }, { position, rotation });
    });
  });
  return { type: 'compound', compound: createCompound(/** @type {ChildOptions[]} */ (children)) };
}

/**
 * Makes what a file's physics describes. If any of it is refused, none is left in the world.
 * @param {World} world
 * @param {GLTF} gltf From a loader that registerGLTFPhysics() was given.
 * @param {GLTFBodyOptions} [options]
 * @returns {GLTFBodies}
 */
export function createBodiesFromGLTF(world, gltf, options = {}) {
  enter('createBodiesFromGLTF');
  requireWorld(world);
  checkOptions(OPTIONS, options);
  const builder = new SceneBuilder(world, physicsOf(gltf), options.decompose);
  const { scene = gltf.scene, sync, onNote = warn } = options;
  requireObject(scene, options.scene === undefined ? "the file's scene" : 'scene');
  optionalFunction(onNote, 'onNote');
  if (sync !== undefined && !(sync instanceof SceneSync)) throw mustBe('sync', 'a SceneSync', sync);

  const { bodies, notes } = builder.result;
  function destroy() {
    for (const [object, body] of bodies) {
      sync?.remove(object);
      if (body.isValid()) body.destroy();
    }
  }
  try {
    builder.build(scene);
    for (const [object, body] of bodies) if (body.getType() !== 'static') sync?.add(body, object);
    for (const note of notes) onNote?.(note);
  } catch (error) {
    destroy();
    throw error;
  }
  return { ...builder.result, destroy };
}
