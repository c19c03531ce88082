// Geometry and poses on their way into a query that has no world.
import * as c from '../../../dist/engine.js';
import { points } from '../bridge/arrays.js';
import { mustBe, within } from '../bridge/call.js';
import { i32, scratch } from '../bridge/memory.js';
import { checkOptions, requireOptions } from '../bridge/options.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { readVec3, writeTransform, writeVec3 } from '../bridge/vectors.js';
import { GEOMETRY_KINDS } from '../geometry.js';
import { PROXY_KIND } from '../kinds/assets.js';
import { chooseKind, kindTable, writeGeometry } from '../kinds/kind.js';
import { place, placementOf } from '../kinds/placement.js';
import { completePose, IGNORED_SETTINGS } from '../query.js';

/** @import { Points } from '../bridge/arrays.js' */
/** @import { Temporaries } from '../bridge/temporaries.js' */
/** @import { GeometryOptions } from '../geometry.js' */
/** @import { ProxyOptions } from '../kinds/assets.js' */
/** @import { WritableKind } from '../kinds/kind.js' */
/** @import { Placement } from '../kinds/placement.js' */
/** @import { Pose } from '../query.js' */

/** @typedef {{ type: 'triangle', vertices: Points }} TriangleOptions Both its sides count. */
/** @typedef {GeometryOptions | ((ProxyOptions | TriangleOptions) & Placement)} BareGeometry */
/** @typedef {{ childIndex: number, triangleIndex: number }} Part Each is -1 where there is none. */

/** @type {WritableKind} */
const TRIANGLE_KIND = {
  code: c.CAIRN_SHAPE_TRIANGLE,
  options: ['vertices'],
  write(address, options, temporaries) {
    const placement = placementOf(options);
    const given = points(temporaries, options.vertices, 'vertices');
    if (given.count !== 3) throw mustBe('vertices', 'three points', options.vertices);
    for (let offset = 0; offset < c.TRIANGLE.sizeof; offset += c.VEC3.sizeof) {
      writeVec3(address + offset, place(readVec3(given.address + offset), placement), 'vertices');
    }
  },
};

const KINDS = kindTable({ ...GEOMETRY_KINDS, proxy: PROXY_KIND, triangle: TRIANGLE_KIND }, IGNORED_SETTINGS);

/**
 * @param {Temporaries} temporaries
 * @param {BareGeometry} options
 * @param {string} name
 */
export function bareGeometry(temporaries, options, name) {
  requireOptions(options, name);
  const address = scratch(c.GEOMETRY.sizeof);
  within(name, () => {
    const { kind, table } = chooseKind(KINDS, options, name);
    checkOptions(table, options);
    writeGeometry(address, kind, options, temporaries);
  });
  return address;
}

/**
 * @param {number} address
 * @param {Pose} value
 * @param {string} name
 */
export function writePose(address, value, name) {
  return writeTransform(address, completePose(value, name), name);
}

/** @type {(value: Pose, name: string) => number} */
export const namedPose = (value, name) => writePose(scratch(c.TRANSFORM.sizeof), value, name);

/**
 * @template T
 * @param {BareGeometry} geometry
 * @param {Pose} pose
 * @param {(geometry: number, pose: number) => T} use
 */
export function withShape(geometry, pose, use) {
  return withTemporaries((held) => use(bareGeometry(held, geometry, 'geometry'), namedPose(pose, 'pose')));
}

/**
 * @template T
 * @param {BareGeometry} a
 * @param {Pose} poseA
 * @param {BareGeometry} b
 * @param {Pose} poseB
 * @param {(a: number, poseA: number, b: number, poseB: number) => T} use
 */
export function withPair(a, poseA, b, poseB, use) {
  return withTemporaries((held) =>
    use(bareGeometry(held, a, 'a'), namedPose(poseA, 'poseA'), bareGeometry(held, b, 'b'), namedPose(poseB, 'poseB')),
  );
}

/**
 * @param {number} address
 * @returns {Part}
 */
export function readPart(address) {
  return {
    childIndex: i32[(address + c.PART_INDEX.childIndex) >> 2],
    triangleIndex: i32[(address + c.PART_INDEX.triangleIndex) >> 2],
  };
}
