// The queries that tell a function of each answer as the engine finds it.
//
// The engine has copied its arguments before it calls a visitor, so the visitor's own calls may reuse scratch space.
import * as c from '../../dist/engine.js';
import { begin, callInProgress, finish, guarded, mustBe, refusal } from './bridge/call.js';
import { functionPointer, scratch } from './bridge/memory.js';
import { narrowId } from './bridge/values.js';
import { position, readPosition, readVec3, vec3, writeAabb } from './bridge/vectors.js';
import { queryFilter } from './query.js';
import { withCast, withOverlap } from './shape-query.js';

/** @import { AabbLike, Vec3Like } from './bridge/vectors.js' */
/** @import { Pose, QueryOptions, RayHit } from './query.js' */
/** @import { QueryGeometry } from './shape-query.js' */
/** @import { Shape } from './shape.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * Told of one hit. It may read the world but not change it. It returns the fraction at which to clip the cast: the
 * hit's own to close in on the nearest, 1 or nothing to hear of every hit, 0 to stop, or -1 to ignore this one.
 * @callback CastVisitor
 * @param {RayHit} hit
 * @returns {number | void}
 */

/**
 * Told of one shape. It may read the world but not change it. It returns false to stop, and true or nothing to go on.
 * @callback OverlapVisitor
 * @param {Shape} shape
 * @returns {boolean | void}
 */

/** Each visit within another holds some of the engine's stack, which has no guard. */
const MAX_DEPTH = 16;

// The engine's answers, for either kind of visitor.
const STOP = 0;
const GO_ON = 1;

/** @type {{ owner: WorldState, visitor: Function, call: string }[]} Those in progress, the innermost last. */
const visits = [];

const innermost = () => visits[visits.length - 1];

/**
 * @param {RayHit | Shape} found
 * @param {'number' | 'boolean'} type Of the answer.
 */
function tell(found, type) {
  const { visitor, call } = innermost();
  const answer = visitor(found);
  if (answer === undefined) return GO_ON;
  if (typeof answer === type && !Number.isNaN(answer)) return Number(answer);
  begin(call);
  throw mustBe('the answer of visitor', `${type === 'number' ? 'a fraction' : 'true, false'} or nothing`, answer);
}

const tellHit = guarded(([shapeId, point, normal, fraction, userMaterialId, triangleIndex, childIndex]) => {
  const shape = innermost().owner.shapes.find(shapeId);
  const hit = {
    body: shape.getBody(),
    shape,
    point: readPosition(point),
    normal: readVec3(normal),
    fraction,
    userMaterialId: narrowId(userMaterialId),
    triangleIndex,
    childIndex,
  };
  return tell(hit, 'number');
}, STOP);

/** @typedef {{ signature: string, relay: Function }} VisitorKind */

/** @type {VisitorKind} */
const OF_HITS = { signature: 'fiiifjiii', relay: (/** @type {unknown[]} */ ...values) => tellHit(values) };
/** @type {VisitorKind} */
const OF_SHAPES = {
  signature: 'iii',
  relay: guarded((shapeId) => tell(innermost().owner.shapes.find(shapeId), 'boolean'), STOP),
};

/**
 * @param {WorldState} owner
 * @param {Function} visitor
 * @param {VisitorKind} kind
 * @param {(world: number, ...values: any[]) => number} ask The engine's function.
 * @param {number[]} question Its arguments between the world and the visitor.
 */
function visit(owner, visitor, { signature, relay }, ask, question) {
  if (typeof visitor !== 'function') throw mustBe('visitor', 'a function', visitor);
  if (visits.length === MAX_DEPTH) throw refusal(`visitors may be nested at most ${MAX_DEPTH} deep`, 'limit-exceeded');
  const pointer = functionPointer(signature, relay);
  visits.push({ owner, visitor, call: callInProgress() });
  ask(owner.id, ...question, pointer, 0);
  visits.pop();
  finish();
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} origin
 * @param {Vec3Like} translation
 * @param {CastVisitor} visitor
 * @param {QueryOptions} [options]
 */
export function castRayEach(owner, origin, translation, visitor, options) {
  begin('castRayEach');
  const question = [position(origin, 'origin'), vec3(translation, 'translation'), queryFilter(owner, options)];
  visit(owner, visitor, OF_HITS, c.cairn_world_cast_ray, question);
}

/**
 * @param {WorldState} owner
 * @param {QueryGeometry} geometry
 * @param {Pose} from
 * @param {Vec3Like} translation
 * @param {CastVisitor} visitor
 * @param {QueryOptions} [options]
 */
export function castShapeEach(owner, geometry, from, translation, visitor, options) {
  begin('castShapeEach');
  withCast(owner, [geometry, from, translation, options], (...question) =>
    visit(owner, visitor, OF_HITS, c.cairn_world_cast_shape, question),
  );
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} point
 * @param {OverlapVisitor} visitor
 * @param {QueryOptions} [options]
 */
export function overlapPointEach(owner, point, visitor, options) {
  begin('overlapPointEach');
  const question = [position(point, 'point'), queryFilter(owner, options)];
  visit(owner, visitor, OF_SHAPES, c.cairn_world_overlap_point, question);
}

/**
 * @param {WorldState} owner
 * @param {AabbLike} box
 * @param {OverlapVisitor} visitor
 * @param {QueryOptions} [options]
 */
export function overlapAabbEach(owner, box, visitor, options) {
  begin('overlapAabbEach');
  const question = [writeAabb(scratch(c.AABB.sizeof), box, 'box'), queryFilter(owner, options)];
  visit(owner, visitor, OF_SHAPES, c.cairn_world_overlap_aabb, question);
}

/**
 * @param {WorldState} owner
 * @param {QueryGeometry} geometry
 * @param {Pose} at
 * @param {OverlapVisitor} visitor
 * @param {QueryOptions} [options]
 */
export function overlapShapeEach(owner, geometry, at, visitor, options) {
  begin('overlapShapeEach');
  withOverlap(owner, [geometry, at, options], (...question) =>
    visit(owner, visitor, OF_SHAPES, c.cairn_world_overlap_shape, question),
  );
}
