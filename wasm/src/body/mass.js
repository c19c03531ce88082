// The methods of `Body` for its mass.
//
// This comes from the shapes' densities, except for the parts that have been set, which outlast changes of shapes and of
// type until applyMassFromShapes(). A body that is not dynamic reports zero mass and inertia.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { scratch } from '../bridge/memory.js';
import { number } from '../bridge/values.js';
import { readMatrix, resultOf, writeMatrix } from '../bridge/vectors.js';
import { handle } from '../handle.js';
import { massData, readMassData } from '../records.js';
import { BodySettings } from './settings.js';

/** @import { Numbers } from '../bridge/vectors.js' */
/** @import { MassData, MassDataLike } from '../records.js' */

export class BodyMass extends BodySettings {
  /**
   * Sets the mass, and scales the inertia to match, unless only setLocalRotationalInertia() has set that.
   * @param {number} mass kg
   */
  setMass(mass) {
    finish(c.cairn_body_set_mass(handle(this, 'setMass'), number(mass, 'mass')));
  }

  /** Its mass (kg). */
  getMass() {
    return finish(c.cairn_body_get_mass(handle(this, 'getMass')));
  }

  /**
   * Sets its inertia (kg m^2) about the centre of mass, along its own axes.
   * @param {ArrayLike<number>} inertia Nine numbers (kg m^2): symmetric, with no negative principal moment.
   */
  setLocalRotationalInertia(inertia) {
    const body = handle(this, 'setLocalRotationalInertia');
    finish(c.cairn_body_set_local_rotational_inertia(body, writeMatrix(scratch(c.MAT3.sizeof), inertia, 'inertia')));
  }

  /**
   * Its inertia (kg m^2) about the centre of mass, along its own axes.
   * @template {Numbers} [T=number[]]
   * @param {T} [out]
   */
  getLocalRotationalInertia(out) {
    const body = handle(this, 'getLocalRotationalInertia');
    return readMatrix(resultOf(c.MAT3, c.cairn_body_get_local_rotational_inertia, body), out);
  }

  /**
   * Sets its mass, centre of mass and inertia.
   * @param {MassDataLike} data
   */
  setMassData(data) {
    finish(c.cairn_body_set_mass_data(handle(this, 'setMassData'), massData(data)));
  }

  /**
   * Its mass, centre of mass and inertia.
   * @param {MassData} [out]
   */
  getMassData(out) {
    return readMassData(resultOf(c.MASS_DATA, c.cairn_body_get_mass_data, handle(this, 'getMassData')), out);
  }

  /** Forgets what was set, and computes mass, centre and inertia from the shapes. */
  applyMassFromShapes() {
    finish(c.cairn_body_apply_mass_from_shapes(handle(this, 'applyMassFromShapes')));
  }
}
