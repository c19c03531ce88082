// Debug drawing: the engine's callbacks, passed on to a renderer's.
//
// The engine knows a drawable by a number. The vectors and the transform that callbacks receive are reused, so a
// frame makes no garbage, and a renderer must copy what it keeps.
import * as c from '../../dist/engine.js';
import { begin, defer, finish, guarded, withBlock } from './bridge/call.js';
import { functionPointer, i32, readText, refreshViews } from './bridge/memory.js';
import { optionTable, requireOptions, writeOptions } from './bridge/options.js';
import { bits, optionalFunction, writeFlag, writeFloat } from './bridge/values.js';
import { readPosition, readTransform, readVec3, writeAabb } from './bridge/vectors.js';
import { readDebugGeometry } from './geometry.js';

/** @import { AabbLike, Transform, Vec3 } from './bridge/vectors.js' */
/** @import { WorldOptions } from './world-options.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * A renderer. Colours are 0xRRGGBB. Callbacks may read the world but not change it.
 * @typedef {object} DrawOptions
 * @property {(drawable: any, transform: Transform, color: number) => void} [drawShape] At its body's transform.
 * @property {(from: Vec3, to: Vec3, color: number) => void} [drawSegment] Draws a line.
 * @property {(transform: Transform) => void} [drawTransform] Three axes.
 * @property {(point: Vec3, size: number, color: number) => void} [drawPoint] `size` is in pixels.
 * @property {(center: Vec3, radius: number, color: number) => void} [drawSphere] Draws a sphere.
 * @property {(center1: Vec3, center2: Vec3, radius: number, color: number) => void} [drawCapsule] Draws all that is
 *   within `radius` of a segment.
 * @property {(transform: Transform, halfExtents: Vec3, color: number) => void} [drawBox] Draws a box about a transform.
 * @property {(point: Vec3, text: string, color: number) => void} [drawString] Show `text` as plain text.
 * @property {boolean} [drawShapes] True, and the other switches false.
 * @property {boolean} [drawBounds] Each shape's box in the broad phase.
 * @property {boolean} [drawMass] Each dynamic body's centre of mass, with its mass.
 * @property {boolean} [drawBodyNames] Each named body's name, at its centre of mass.
 * @property {boolean} [drawContacts] Each contact point.
 * @property {boolean} [drawContactNormals] A short line from each contact point.
 * @property {boolean} [drawContactForces] A line from each contact point, as long as its force.
 * @property {boolean} [drawIslands] The bounds of each awake island.
 * @property {number} [forceScale] m of line for each N of contact force; 0.0001.
 * @property {boolean} [drawJoints] Each joint: its frames, their links to the bodies, and its limits.
 * @property {boolean} [drawSoftBodies] The edges and the pins of each.
 * @property {number} [jointScale] m, the radius of the arcs and cones of joints; 0.25.
 * @property {AabbLike} [drawingBounds] Only what reaches into this box is drawn; everywhere.
 * @property {number | bigint} [maskBits] The categories to draw; all.
 */

/** @typedef {{ create: WorldOptions['createDebugShape'], destroy: WorldOptions['destroyDebugShape'] }} DrawableHooks */

/** @type {{ owner: WorldState, renderer: Required<DrawOptions> }} The draw call in progress. */
let pass;

/** @type {({ value: any, hooks: DrawableHooks } | null)[]} By number. The engine takes 0 for none. */
const drawables = [null];
/** @type {number[]} */
const freeNumbers = [];

const createDrawable = guarded((/** @type {number} */ shapeId, /** @type {number} */ geometry) => {
  refreshViews();
  const { shapes, drawableHooks: hooks } = pass.owner;
  const value = hooks?.create?.(shapes.find(shapeId), readDebugGeometry(geometry));
  if (!hooks || value === undefined || value === null) return 0;
  const number = freeNumbers.pop() ?? drawables.length;
  drawables[number] = { value, hooks };
  return number;
}, 0);

/** @param {number} number */
function destroyDrawable(number) {
  const drawable = drawables[number];
  drawables[number] = null;
  freeNumbers.push(number);
  defer(() => drawable?.hooks.destroy?.(drawable.value));
}

/**
 * Points a world's definition at the drawable hooks, if the options have them.
 * @param {number} def
 * @param {WorldOptions} options
 * @returns {DrawableHooks | null}
 */
export function installDrawableHooks(def, options) {
  const create = optionalFunction(options.createDebugShape, 'createDebugShape');
  const destroy = optionalFunction(options.destroyDebugShape, 'destroyDebugShape');
  if (!create) return null;
  i32[(def + c.WORLD_DEF.createDebugShape) >> 2] = functionPointer('iiii', createDrawable);
  i32[(def + c.WORLD_DEF.destroyDebugShape) >> 2] = functionPointer('vii', destroyDrawable);
  return { create, destroy };
}

const reusedTransform = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
const reusedFirst = { x: 0, y: 0, z: 0 };
const reusedSecond = { x: 0, y: 0, z: 0 };

/** @param {number} address */
const transformAt = (address) => readTransform(address, reusedTransform);
/** @param {number} address */
const firstAt = (address) => readPosition(address, reusedFirst);
/** @param {number} address */
const secondAt = (address) => readPosition(address, reusedSecond);

/**
 * The option for one of a renderer's callbacks.
 * @param {string} signature Of the C callback, whose last argument is a context.
 * @param {(...values: number[]) => void} relay
 * @returns {import('./bridge/values.js').Writer}
 */
function callbackWriter(signature, relay) {
  const callback = guarded(relay);
  return (address, value, name) => {
    if (optionalFunction(value, name)) i32[address >> 2] = functionPointer(signature, callback);
  };
}

const CALLBACKS = {
  drawShape: callbackWriter('viiii', (number, transform, color) => {
    pass.renderer.drawShape(drawables[number]?.value, transformAt(transform), color);
  }),
  drawSegment: callbackWriter('viiii', (from, to, color) => {
    pass.renderer.drawSegment(firstAt(from), secondAt(to), color);
  }),
  drawTransform: callbackWriter('vii', (transform) => {
    pass.renderer.drawTransform(transformAt(transform));
  }),
  drawPoint: callbackWriter('vifii', (point, size, color) => {
    pass.renderer.drawPoint(firstAt(point), size, color);
  }),
  drawSphere: callbackWriter('vifii', (center, radius, color) => {
    pass.renderer.drawSphere(firstAt(center), radius, color);
  }),
  drawCapsule: callbackWriter('viifii', (center1, center2, radius, color) => {
    pass.renderer.drawCapsule(firstAt(center1), secondAt(center2), radius, color);
  }),
  drawBox: callbackWriter('viiii', (transform, halfExtents, color) => {
    pass.renderer.drawBox(transformAt(transform), readVec3(halfExtents, reusedFirst), color);
  }),
  drawString: callbackWriter('viiii', (point, text, color) => {
    pass.renderer.drawString(firstAt(point), readText(text), color);
  }),
};

const DRAW_OPTIONS = optionTable({
  drawShape: [c.DEBUG_DRAW.drawShape, CALLBACKS.drawShape],
  drawSegment: [c.DEBUG_DRAW.drawSegment, CALLBACKS.drawSegment],
  drawTransform: [c.DEBUG_DRAW.drawTransform, CALLBACKS.drawTransform],
  drawPoint: [c.DEBUG_DRAW.drawPoint, CALLBACKS.drawPoint],
  drawSphere: [c.DEBUG_DRAW.drawSphere, CALLBACKS.drawSphere],
  drawCapsule: [c.DEBUG_DRAW.drawCapsule, CALLBACKS.drawCapsule],
  drawBox: [c.DEBUG_DRAW.drawBox, CALLBACKS.drawBox],
  drawString: [c.DEBUG_DRAW.drawString, CALLBACKS.drawString],
  drawShapes: [c.DEBUG_DRAW.drawShapes, writeFlag],
  drawBounds: [c.DEBUG_DRAW.drawBounds, writeFlag],
  drawMass: [c.DEBUG_DRAW.drawMass, writeFlag],
  drawBodyNames: [c.DEBUG_DRAW.drawBodyNames, writeFlag],
  drawContacts: [c.DEBUG_DRAW.drawContacts, writeFlag],
  drawContactNormals: [c.DEBUG_DRAW.drawContactNormals, writeFlag],
  drawContactForces: [c.DEBUG_DRAW.drawContactForces, writeFlag],
  drawIslands: [c.DEBUG_DRAW.drawIslands, writeFlag],
  forceScale: [c.DEBUG_DRAW.forceScale, writeFloat],
  drawJoints: [c.DEBUG_DRAW.drawJoints, writeFlag],
  drawSoftBodies: [c.DEBUG_DRAW.drawSoftBodies, writeFlag],
  jointScale: [c.DEBUG_DRAW.jointScale, writeFloat],
  drawingBounds: [c.DEBUG_DRAW.drawingBounds, writeAabb],
  maskBits: null,
});

/**
 * A renderer may be an instance of a class, whose methods are inherited and whose other fields are its own business.
 * @param {any} renderer
 */
function optionsOf(renderer) {
  if (Object.getPrototypeOf(renderer) === Object.prototype) return renderer;
  return Object.fromEntries(Array.from(DRAW_OPTIONS.keys(), (name) => [name, renderer[name]]));
}

/**
 * @param {WorldState} owner
 * @param {DrawOptions} renderer
 */
export function drawWorld(owner, renderer) {
  begin('draw');
  requireOptions(renderer, 'options');
  const { maskBits = -1 } = renderer;
  const outerPass = pass;
  // Not scratch space, which the callbacks' own calls would come round to.
  withBlock(c.DEBUG_DRAW.sizeof, (draw) => {
    c.cairn_init_debug_draw(draw, c.DEBUG_DRAW.sizeof);
    writeOptions(draw, DRAW_OPTIONS, optionsOf(renderer));
    const mask = bits(maskBits, 'maskBits');
    pass = { owner, renderer: /** @type {Required<DrawOptions>} */ (renderer) };
    c.cairn_world_draw(owner.id, draw, mask);
    pass = outerPass;
  });
  finish();
}
