// Mass properties, and their arithmetic. Each result is in the form that body.setMassData() takes.
import * as c from '../../../dist/engine.js';
import { enter, finish } from '../bridge/call.js';
import { f32, scratch } from '../bridge/memory.js';
import { checkOptions, optionTable } from '../bridge/options.js';
import { number } from '../bridge/values.js';
import { readMatrix, readQuat, readVec3, resultOf } from '../bridge/vectors.js';
import { GEOMETRY_KINDS, withGeometry } from '../geometry.js';
import { kindTable } from '../kinds/kind.js';
import { writeFrame } from '../kinds/placement.js';
import { IGNORED_SETTINGS } from '../query.js';
import { massData, readMassData } from '../records.js';

/** @import { Quat, Vec3 } from '../bridge/vectors.js' */
/** @import { GeometryOptions } from '../geometry.js' */
/** @import { Pose } from '../query.js' */
/** @import { MassDataLike } from '../records.js' */

/**
 * The inverse of zero is given as zero, which stands for something immovable.
 * @typedef {object} PrincipalMass
 * @property {number} inverseMass 1/kg
 * @property {Vec3} moments kg m^2, about the axes of `rotation`.
 * @property {Vec3} inverseMoments Of each of those.
 * @property {Quat} rotation Takes the principal axes to those that the inertia was given along.
 * @property {number[]} inverseInertia Nine numbers, along the same axes as the inertia.
 */

const KINDS = kindTable(GEOMETRY_KINDS, IGNORED_SETTINGS);
const POSE_OPTIONS = optionTable({ position: null, rotation: null });
const DEFAULT_DENSITY = 1000; // kg/m^3, as a shape's is

/**
 * Of a convex shape, a compound or a closed mesh.
 * @param {GeometryOptions & { density?: number }} geometry
 * @param {number} [density] kg/m^3; by default the geometry's own `density`, or 1000.
 */
export function massProperties(geometry, density) {
  enter('massProperties');
  return withGeometry(KINDS, geometry, (address) => {
    const filling = number(density === undefined ? (geometry.density ?? DEFAULT_DENSITY) : density, 'density');
    return readMassData(resultOf(c.MASS_DATA, c.cairn_mass_properties, address, filling));
  });
}

/**
 * Of two things joined together, both given in one frame.
 * @param {MassDataLike} a
 * @param {MassDataLike} b
 */
export function addMass(a, b) {
  enter('addMass');
  return readMassData(resultOf(c.MASS_DATA, c.cairn_add_mass, massData(a, 'a'), massData(b, 'b')));
}

/**
 * Of what is left when `part` is cut out of `whole`.
 * @param {MassDataLike} whole
 * @param {MassDataLike} part
 */
export function subtractMass(whole, part) {
  enter('subtractMass');
  return readMassData(resultOf(c.MASS_DATA, c.cairn_subtract_mass, massData(whole, 'whole'), massData(part, 'part')));
}

/**
 * Of the same thing turned and then moved.
 * @param {MassDataLike} data
 * @param {Pose} pose
 */
export function transformMass(data, pose) {
  enter('transformMass');
  checkOptions(POSE_OPTIONS, pose, 'pose');
  const frame = writeFrame(scratch(c.FRAME.sizeof), pose);
  return readMassData(resultOf(c.MASS_DATA, c.cairn_transform_mass, massData(data), frame));
}

/**
 * The principal moments and axes of mass data, and their inverses.
 * @param {MassDataLike} data
 * @returns {PrincipalMass}
 */
export function principalAxes(data) {
  enter('principalAxes');
  const result = scratch(c.PRINCIPAL_MASS.sizeof);
  finish(c.cairn_principal_axes(result, massData(data)));
  return {
    inverseMass: f32[(result + c.PRINCIPAL_MASS.inverseMass) >> 2],
    moments: readVec3(result + c.PRINCIPAL_MASS.moments),
    inverseMoments: readVec3(result + c.PRINCIPAL_MASS.inverseMoments),
    rotation: readQuat(result + c.PRINCIPAL_MASS.rotation),
    inverseInertia: readMatrix(result + c.PRINCIPAL_MASS.inverseInertia),
  };
}
