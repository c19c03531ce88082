// 2D shapes. A method that is not described here is as the main entry point's, in the world's own units.
import { begin } from '../bridge/call.js';
import { ownerOf } from '../handle.js';
import { Shape as SolidShape } from '../shape.js';
import {
  faceOn,
  FACES,
  gets,
  HANDLE_METHODS,
  innerOf,
  OBJECT,
  relay,
  RESULTS,
  OBJECTS,
  scaleOf,
  sets,
} from './facade.js';
import { geometryOf, SETTING_NAMES, withSolid } from './geometry.js';
import { AABB, MASS_DATA, plain, record, VECTOR } from './measures.js';

/** @import { ContactData, ShapeOptions as SolidOptions, SurfaceMaterial, SurfaceOptions } from '../api.js' */
/** @import { Body } from './body.js' */
/** @import { Facade, Flat } from './facade.js' */
/** @import { GeometryOptions } from './geometry.js' */
/** @import { Measure, Vec2Like } from './measures.js' */

/**
 * As in 3D, with a velocity of the plane.
 * @typedef {Omit<SurfaceOptions, 'tangentVelocity'> & { tangentVelocity?: Vec2Like }} Surface
 */
/**
 * The density is in kg/m^2 whatever the world's units, and 1 by default.
 * @typedef {Surface & Omit<SolidOptions, 'type' | 'materials' | 'position' | 'rotation' | 'scale' | 'tangentVelocity'>} ShapeSettings
 */
/** @typedef {GeometryOptions & ShapeSettings} ShapeOptions */

export const SURFACE_FIELDS = {
  ...plain(['friction', 'restitution', 'rollingResistance', 'frictionCombine', 'restitutionCombine']),
  ...plain(['userMaterialId', 'customColor']),
  tangentVelocity: VECTOR,
};

const SURFACE_RECORD = record(SURFACE_FIELDS);

/** @type {Measure<Surface | string, Flat<SurfaceMaterial>>} */
const SURFACE = {
  ...SURFACE_RECORD,
  take: (value, units, name) => (typeof value === 'string' ? value : SURFACE_RECORD.take(value, units, name)),
};

/**
 * @param {Facade} body
 * @param {any} options
 * @returns {Shape}
 */
export function addShape(body, options) {
  begin('addShape');
  return withSolid(ownerOf(innerOf(body)).id, options, 'options', (solid) => {
    for (const name of SETTING_NAMES) {
      if (options[name] !== undefined) solid[name] = options[name];
    }
    if (options.density === undefined && options.material === undefined) solid.density = 1;
    if (options.tangentVelocity !== undefined) {
      solid.tangentVelocity = VECTOR.take(options.tangentVelocity, scaleOf(body).units, 'tangentVelocity');
    }
    return relay(body, 'addShape', {}, [solid], OBJECT);
  });
}

/** Geometry on a 2D body, with a material and a filter, made by `body.addShape()`. */
export class Shape extends faceOn(
  SolidShape,
  [
    ...HANDLE_METHODS,
    'setDensity',
    'getDensity',
    'setFriction',
    'getFriction',
    'setRestitution',
    'getRestitution',
    'applyMaterial',
    'setFilter',
    'getFilter',
    'isSensor',
    'enableContactEvents',
    'areContactEventsEnabled',
    'enableHitEvents',
    'areHitEventsEnabled',
    'enablePersistEvents',
    'arePersistEventsEnabled',
    'enableSensorEvents',
    'areSensorEventsEnabled',
    'enablePreSolveEvents',
    'arePreSolveEventsEnabled',
    'enableCustomFiltering',
    'isCustomFilteringEnabled',
  ],
  {
    /** The tight bounds, in the world. */
    getAabb: gets(AABB),
    /** Its own share of its body's mass. */
    computeMassData: gets(MASS_DATA),
    /** Sets its whole surface: friction, restitution and the rest. */
    setSurfaceMaterial: sets(SURFACE, 'material'),
    /** Its whole surface: friction, restitution and the rest. */
    getSurfaceMaterial: gets(SURFACE),
  },
) {
  /** @type {number} The same on every machine that runs the same simulation. */
  get id() {
    return innerOf(this).id;
  }

  /**
   * The body that it is on.
   * @returns {Body}
   */
  getBody() {
    return relay(this, 'getBody', {}, [], OBJECT);
  }

  /**
   * The world that it is in.
   * @returns {import('./world.js').World}
   */
  getWorld() {
    return relay(this, 'getWorld', {}, [], OBJECT);
  }

  /** The kind of its geometry. */
  getType() {
    return geometryOf(innerOf(this), 'getType').type;
  }

  /** In the body's frame, and in a form that addShape() takes. */
  getGeometry() {
    return geometryOf(innerOf(this), 'getGeometry');
  }

  /**
   * Gives it new geometry of any kind, and updates its body's mass.
   * @param {GeometryOptions} geometry
   */
  setGeometry(geometry) {
    begin('setGeometry');
    withSolid(ownerOf(innerOf(this)).id, geometry, 'geometry', (solid) => relay(this, 'setGeometry', {}, [solid]));
  }

  /**
   * The shapes that were in this sensor at the end of the last step.
   * @returns {Shape[]}
   */
  getSensorOverlaps() {
    return relay(this, 'getSensorOverlaps', {}, [], OBJECTS);
  }

  /**
   * Each place in which it now touches another.
   * @returns {Flat<ContactData>[]}
   */
  getContactData() {
    return relay(this, 'getContactData', {}, [], RESULTS);
  }
}

FACES.set(SolidShape, Shape);
