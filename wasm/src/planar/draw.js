// Debug drawing in 2D. The points that callbacks receive are reused, so a renderer must copy what it keeps.
import { begin } from '../bridge/call.js';
import { requireOptions } from '../bridge/options.js';
import { optionalFunction } from '../bridge/values.js';
import { relay, scaleOf } from './facade.js';
import { AABB, LENGTH, plain, record, VECTOR } from './measures.js';

/** @import { Vec3 } from '../bridge/vectors.js' */
/** @import { Facade } from './facade.js' */
/** @import { Vec2, Vec2Like } from './measures.js' */

/**
 * @typedef {object} Renderer Colours are 0xRRGGBB.
 * @property {(from: Vec2, to: Vec2, color: number) => void} [drawSegment] Draws a line.
 * @property {(center: Vec2, radius: number, color: number) => void} [drawCircle] Draws a circle.
 * @property {(center1: Vec2, center2: Vec2, radius: number, color: number) => void} [drawCapsule] Draws all that is
 *   within `radius` of a segment.
 * @property {(point: Vec2, pixels: number, color: number) => void} [drawPoint] Draws a dot.
 * @property {(point: Vec2, text: string, color: number) => void} [drawString] The text may be a user's name for a body:
 *   show it as plain text.
 * @property {{ lower: Vec2Like, upper: Vec2Like }} [drawingBounds] Only what reaches into this box is drawn.
 *
 * @typedef {Renderer & Pick<import('../draw.js').DrawOptions, (typeof SWITCHES)[number] | 'jointScale'>} DrawOptions
 */

const CALLBACKS = ['drawSegment', 'drawCircle', 'drawCapsule', 'drawPoint', 'drawString'];
const SWITCHES = /** @type {const} */ ([
  'drawShapes',
  'drawBounds',
  'drawMass',
  'drawBodyNames',
  'drawContacts',
  'drawContactNormals',
  'drawContactForces',
  'drawIslands',
  'drawJoints',
  'forceScale',
  'maskBits',
]);
const FIELDS = { ...plain([...CALLBACKS, ...SWITCHES]), jointScale: LENGTH, drawingBounds: AABB };
const OPTIONS = record(FIELDS);

/** m of line for each newton, so that a 2D body's weight shows as a 3D one's does. */
const FORCE_SCALE = 0.1;

const first = { x: 0.5, y: 0.5 };
const second = { x: 0.5, y: 0.5 };

/**
 * @param {Facade} world
 * @param {any} renderer a plain object, or one of a class
 */
export function drawWorld(world, renderer) {
  begin('draw');
  requireOptions(renderer, 'options');
  const { units } = scaleOf(world);
  const isPlain = Object.getPrototypeOf(renderer) === Object.prototype;
  const given = isPlain ? renderer : Object.fromEntries(Object.keys(FIELDS).map((name) => [name, renderer[name]]));
  const { drawCircle, ...options } = OPTIONS.take(given, units, 'options');
  for (const name of CALLBACKS) optionalFunction(renderer[name], name);
  /** @type {(point: Vec3, out: Vec2) => Vec2} */
  const at = (point, out) => VECTOR.give(point, units, out);
  /** @type {import('../draw.js').DrawOptions} */
  const callbacks = {
    drawSegment(from, to, color) {
      // A line that is seen end on, such as a joint's axle, is left out.
      if (from.x !== to.x || from.y !== to.y) renderer.drawSegment?.(at(from, first), at(to, second), color);
    },
    drawSphere: (center, radius, color) => drawCircle?.call(renderer, at(center, first), radius * units, color),
    drawCapsule: (from, to, radius, color) =>
      renderer.drawCapsule?.(at(from, first), at(to, second), radius * units, color),
    drawPoint: (point, pixels, color) => renderer.drawPoint?.(at(point, first), pixels, color),
    drawString: (point, text, color) => renderer.drawString?.(at(point, first), text, color),
  };
  relay(world, 'draw', {}, [{ forceScale: FORCE_SCALE, ...options, ...callbacks }]);
}
