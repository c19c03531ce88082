// Compounds: many pieces of geometry baked into one immutable shape, under a tree of their own.
import * as c from '../../dist/engine.js';
import { requireArray, requireAtMost, writeSpan } from './bridge/arrays.js';
import { begin, enter, finish, guarded, mustBe, refusal, within } from './bridge/call.js';
import { INTERNAL, notConstructible } from './bridge/internal.js';
import { i32, keepingScratch, scratch, u8 } from './bridge/memory.js';
import { writeOptions } from './bridge/options.js';
import { addressOf, Resource } from './bridge/resource.js';
import { withTemporaries } from './bridge/temporaries.js';
import { hexDigits, integer } from './bridge/values.js';
import { readFrame, resultOf } from './bridge/vectors.js';
import { HULL_KIND, MESH_KIND } from './kinds/assets.js';
import { chooseKind, kindTable, readersOf, writeGeometry } from './kinds/kind.js';
import { compose, IDENTITY, isUnitScale, ORIGIN, placedHash, placementOf } from './kinds/placement.js';
import { rescale, scaleOf, writeFrame } from './kinds/placement.js';
import { CONVEX_KINDS } from './kinds/primitives.js';
import { readSurfaceMaterial, surfaceFields } from './materials.js';

/** @import { Field } from './bridge/options.js' */
/** @import { Temporaries } from './bridge/temporaries.js' */
/** @import { Transform, Vec3 } from './bridge/vectors.js' */
/** @import { HullOptions, MeshShapeOptions, PlainHull, PlainSurface } from './kinds/assets.js' */
/** @import { Placement } from './kinds/placement.js' */
/** @import { ConvexOptions, Primitive } from './kinds/primitives.js' */
/** @import { SurfaceOptions } from './materials.js' */

/**
 * A child that is given any part of a surface has a material of its own. Any other takes its shape's.
 * @typedef {(ConvexOptions | HullOptions | MeshShapeOptions) & Placement & SurfaceOptions} ChildOptions
 */
/** @typedef {{ type: 'compound', compound: Compound }} CompoundOptions A dynamic body takes no mesh children. */
/**
 * @typedef {object} PlainCompound
 * @property {'compound'} type
 * @property {string} hash Equal for equal content, on every machine.
 * @property {(Transform & { geometry: Primitive | PlainHull | PlainSurface })[]} children In the body's frame.
 */

const CHILD = c.COMPOUND_CHILD;
const CHILD_KINDS = { ...CONVEX_KINDS, hull: HULL_KIND, mesh: MESH_KIND };
const CHILD_READERS = readersOf(CHILD_KINDS);
const SURFACE_FIELDS = surfaceFields(CHILD.material);
const SURFACE_OPTIONS = Object.keys(SURFACE_FIELDS);

/** @type {Field} */
const WHOLE_SHAPE_FIELD = [
  0,
  (_address, _value, name) => {
    throw refusal(`${name} belongs to the whole shape; give it to addShape()`);
  },
];
const WHOLE_SHAPE_OPTIONS = ['density', 'material', 'materials', 'filter', 'layer', 'collidesWith', 'isSensor'];

const CHILD_TABLE = kindTable(CHILD_KINDS, {
  ...SURFACE_FIELDS,
  ...Object.fromEntries(WHOLE_SHAPE_OPTIONS.map((name) => [name, WHOLE_SHAPE_FIELD])),
});

/** Baked geometry. Shapes keep what they need of it, so it may be dropped or disposed of at any time. */
export class Compound extends Resource {
  /**
   * Not for users: see createCompound().
   * @param {unknown} key
   * @param {number} address Of a compound whose reference this takes over.
   * @internal
   */
  constructor(key, address) {
    if (key !== INTERNAL) throw notConstructible(new.target);
    super(address, c.cairn_destroy_compound);
  }

  /** As many as it was given. */
  getChildCount() {
    return finish(c.cairn_compound_get_child_count(this.#begin('getChildCount')));
  }

  /**
   * The child that a contact or a query names, in a form that createCompound() and addShape() take.
   * @param {number} index
   * @returns {ChildOptions}
   */
  getChild(index) {
    return readChild(this.#begin('getChild'), integer(index, 'index'));
  }

  /** Whether no child is a mesh, so that a dynamic body can take it. */
  isSolid() {
    return finish(c.cairn_compound_is_solid(this.#begin('isSolid'))) !== 0;
  }

  /** 16 hex digits, equal for equal compounds on every target. */
  getHash() {
    return hexDigits(finish(c.cairn_compound_get_hash(this.#begin('getHash'))));
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOf(this, 'the compound');
  }
}

/**
 * Contacts and queries name each child by its place in the list. Where children overlap, their mass counts twice.
 * @param {readonly ChildOptions[]} children From 1 to 65,536.
 */
export function createCompound(children) {
  enter('createCompound');
  requireArray(children, 'children');
  return new Compound(
    INTERNAL,
    bake(children.length, (index) => children[index]),
  );
}

/**
 * @param {number} count
 * @param {(index: number, temporaries: Temporaries) => ChildOptions} childAt
 */
function bake(count, childAt) {
  requireAtMost(count, c.CAIRN_MAX_COMPOUND_CHILDREN, 'a compound', 'children');
  return withTemporaries((temporaries) => {
    const address = temporaries.block(count * CHILD.sizeof);
    u8.fill(0, address, address + count * CHILD.sizeof);
    for (let i = 0; i < count; i++) {
      within(`children[${i}]`, () => writeChild(address + i * CHILD.sizeof, childAt(i, temporaries), temporaries));
    }
    const def = scratch(c.COMPOUND_DEF.sizeof);
    c.cairn_init_compound_def(def, c.COMPOUND_DEF.sizeof);
    writeSpan(def + c.COMPOUND_DEF.children, def + c.COMPOUND_DEF.childCount, { address, count });
    return finish(c.cairn_create_compound(def));
  });
}

/**
 * @param {number} address
 * @param {any} options
 * @param {Temporaries} temporaries
 */
function writeChild(address, options, temporaries) {
  const { kind, table } = chooseKind(CHILD_TABLE, options, 'a child');
  c.cairn_default_surface_material(address + CHILD.material);
  writeOptions(address, table, options);
  u8[address + CHILD.hasMaterial] = SURFACE_OPTIONS.some((name) => options[name] !== undefined) ? 1 : 0;

  // The child's own frame places a hull or a mesh, so that many children can share one.
  const isShared = kind === HULL_KIND || kind === MESH_KIND;
  const geometry = isShared ? { hull: options.hull, mesh: options.mesh, scale: options.scale } : options;
  writeFrame(address + CHILD.frame, isShared ? options : {});
  writeGeometry(address + CHILD.geometry, kind, geometry, temporaries);
}

/**
 * @param {number} compound
 * @param {number} index
 * @returns {any} With one `position` and `rotation`, in the compound's frame.
 */
function readChild(compound, index) {
  const child = resultOf(CHILD, c.cairn_compound_get_child, compound, index);
  const material = u8[child + CHILD.hasMaterial] ? readSurfaceMaterial(child + CHILD.material) : {};
  const frame = readFrame(child + CHILD.frame);
  const {
    center = ORIGIN,
    position = center,
    rotation = IDENTITY,
    ...rest
  } = CHILD_READERS.read(child + CHILD.geometry);
  return { ...rest, ...compose(frame, { position, rotation }), ...material };
}

/**
 * The engine places a compound but does not scale it, so a scaled one is baked again.
 * @param {number} compound
 * @param {Vec3} scale
 */
function bakeScaled(compound, scale) {
  return bake(c.cairn_compound_get_child_count(compound), (index, temporaries) => {
    const child = readChild(compound, index);
    temporaries.afterwards(guarded(() => (child.hull ?? child.mesh)?.dispose()));
    return { ...child, ...rescale(placementOf(child), scale) };
  });
}

/**
 * @param {number} compound
 * @param {Transform} frame
 */
function readPlainChildren(compound, frame) {
  /** Children with the same bytes of geometry share one copy of its data. */
  const shared = new Map();
  return Array.from({ length: c.cairn_compound_get_child_count(compound) }, (_, index) => {
    const child = resultOf(CHILD, c.cairn_compound_get_child, compound, index);
    const placement = compose(frame, readFrame(child + CHILD.frame));
    const geometry = child + CHILD.geometry;
    const key = i32.subarray(geometry >> 2, (geometry + c.GEOMETRY.sizeof) >> 2).join();
    if (!shared.has(key)) shared.set(key, CHILD_READERS.readPlain(geometry));
    return { geometry: shared.get(key), ...placement };
  });
}

/** @type {import('./kinds/kind.js').GeometryKind} */
export const COMPOUND_KIND = {
  code: c.CAIRN_SHAPE_COMPOUND,
  options: ['compound'],
  write(address, options, temporaries) {
    const given = options.compound;
    if (!(given instanceof Compound)) throw mustBe('compound', 'a compound from createCompound()', given);
    let compound = addressOf(given, 'compound');
    writeFrame(address + c.COMPOUND_INSTANCE.frame, options);
    const scale = scaleOf(options);
    if (!isUnitScale(scale)) {
      const scaled = keepingScratch(() => bakeScaled(compound, scale));
      compound = temporaries.hold(scaled, c.cairn_destroy_compound);
    }
    i32[(address + c.COMPOUND_INSTANCE.compound) >> 2] = compound;
  },
  read(address) {
    const compound = new Compound(
      INTERNAL,
      c.cairn_retain_compound(i32[(address + c.COMPOUND_INSTANCE.compound) >> 2]),
    );
    return { type: 'compound', compound, ...readFrame(address + c.COMPOUND_INSTANCE.frame) };
  },
  readPlain(address) {
    const compound = i32[(address + c.COMPOUND_INSTANCE.compound) >> 2];
    const frame = readFrame(address + c.COMPOUND_INSTANCE.frame);
    const hash = hexDigits(placedHash(c.cairn_compound_get_hash(compound), frame));
    return { type: 'compound', hash, children: readPlainChildren(compound, frame) };
  },
};
