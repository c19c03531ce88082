// Turns the engine's debug drawing into Three.js objects, and adds vehicles' wheels and soft bodies.
//
// Positions arrive as doubles. The scene's origin is taken off before they become floats, so a distant scene is as
// steady on screen as a near one.
import { Group, Matrix4, Quaternion, Vector3 } from 'three';
import { begin } from '../../bridge/call.js';
import { checkOptions, optionTable, requireOptions } from '../../bridge/options.js';
import { flag, optionalFunction } from '../../bridge/values.js';
import { requireObject, requireWorld, UNIT_SCALE } from '../frames.js';
import { Instances } from './instances.js';
import { Labels } from './labels.js';
import { Marks } from './marks.js';
import { CUBE_CORNERS } from './meshes.js';
import { SoftMeshes } from './soft-meshes.js';
import { STATE_COLORS, stateOf } from './states.js';
import { Wheels } from './wheels.js';

/**
 * @typedef {import('three').Vector3Like} Point
 * @typedef {{ position: Point, rotation: import('three').QuaternionLike }} Transform
 * @typedef {import('../../api.js').Shape} Shape
 * @typedef {{ shape: Shape, pieces: import('./instances.js').Drawable }} Drawable
 */
/**
 * @typedef {object} PaintOptions
 * @property {boolean} [colorByState] Shapes take `DebugRenderer.stateColors` in place of their own; false.
 * @property {((shape: Shape) => unknown) | null} [include] Asked of each solid shape. One that is left out is not drawn.
 */

const LABEL_OPTIONS = optionTable({ container: null, camera: null });
const AXIS_LENGTH = 0.3;
const AXES = [
  { tip: new Vector3(AXIS_LENGTH, 0, 0), color: 0xff5555 },
  { tip: new Vector3(0, AXIS_LENGTH, 0), color: 0x55ff55 },
  { tip: new Vector3(0, 0, AXIS_LENGTH), color: 0x5599ff },
];

/** The ends of a box's edges, in pairs. */
const BOX_EDGE_ENDS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7].map(
  (corner) => CUBE_CORNERS[corner],
);

const CIRCLE_SEGMENTS = 24;

/** The ends of the segments of three unit circles, one about each axis, in pairs. */
const BALL_SEGMENT_ENDS = [0, 1, 2].flatMap((axis) =>
  Array.from({ length: 2 * CIRCLE_SEGMENTS }, (_, end) => {
    const angle = (2 * Math.PI * Math.ceil(end / 2)) / CIRCLE_SEGMENTS;
    return new Vector3().setComponent((axis + 1) % 3, Math.cos(angle)).setComponent((axis + 2) % 3, Math.sin(angle));
  }),
);
const CAPSULE_SIDES = [new Vector3(1, 0, 0), new Vector3(-1, 0, 0), new Vector3(0, 0, 1), new Vector3(0, 0, -1)];
const UP = new Vector3(0, 1, 0);

const offset = new Vector3();
const point = new Vector3();
const rotation = new Quaternion();
const matrix = new Matrix4();

/** Draws a world's shapes, joints and contacts into a Three.js scene. */
export class DebugRenderer {
  /**
   * What `colorByState` paints with, as 0xRRGGBB.
   * @readonly
   */
  static stateColors = STATE_COLORS;

  /**
   * Holds all that is drawn, but for the labels.
   * @readonly
   */
  object = new Group();
  /**
   * The point of the world that is drawn at the object's origin.
   * @readonly
   */
  origin = new Vector3();
  #lines = Marks.lines();
  #points = Marks.points();
  #instances = new Instances(this.object);
  #wheels = new Wheels(this.#instances);
  #softMeshes = new SoftMeshes(this.object);
  #labels;
  /** @type {PaintOptions} Of the picture in progress. */
  #options = {};

  /**
   * @param {import('three').Object3D} scene
   * @param {{ container: HTMLElement, camera: import('three').Camera }} [labels] For text: an element that covers the
   *   canvas, and the camera.
   */
  constructor(scene, labels) {
    begin('new DebugRenderer');
    requireObject(scene, 'scene');
    if (labels !== undefined) {
      checkOptions(LABEL_OPTIONS, labels, 'labels');
      requireObject(labels.camera, 'labels.camera');
      requireOptions(labels.container, 'labels.container');
    }
    this.#labels = labels && new Labels(labels.container, labels.camera);
    scene.add(this.object.add(this.#lines.object, this.#points.object));
  }

  /**
   * The options that a world needs for its shapes to be drawn solid, and not in outline.
   * @type {import('../../api.js').WorldOptions}
   */
  worldHooks = {
    createDebugShape: (shape, geometry) => ({ shape, pieces: this.#instances.createDrawable(shape, geometry) }),
    destroyDebugShape: (drawable) => this.#instances.destroyDrawable(drawable.pieces),
  };

  /** @type {import('../../api.js').DrawOptions} */
  #callbacks = {
    drawShape: (drawable, transform, color) => this.#addShape(drawable, transform, color),
    drawSegment: (from, to, color) => {
      this.#lines.add(this.#toStage(from), color);
      this.#lines.add(this.#toStage(to), color);
    },
    drawBox: (transform, halfExtents, color) => {
      const frame = this.#toMatrix(transform);
      for (const end of BOX_EDGE_ENDS) {
        this.#lines.add(point.copy(end).multiply(halfExtents).applyMatrix4(frame), color);
      }
    },
    drawSphere: (center, radius, color) =>
      this.#outline([center], BALL_SEGMENT_ENDS, radius, rotation.identity(), color),
    drawCapsule: (center1, center2, radius, color) => {
      rotation.setFromUnitVectors(UP, point.subVectors(center2, center1).normalize());
      this.#outline([center1], BALL_SEGMENT_ENDS, radius, rotation, color);
      this.#outline([center2], BALL_SEGMENT_ENDS, radius, rotation, color);
      this.#outline([center1, center2], CAPSULE_SIDES, radius, rotation, color);
    },
    drawTransform: (transform) => {
      const frame = this.#toMatrix(transform);
      for (const { tip, color } of AXES) {
        this.#lines.add(point.setFromMatrixPosition(frame), color);
        this.#lines.add(point.copy(tip).applyMatrix4(frame), color);
      }
    },
    drawPoint: (position, size, color) => this.#points.add(this.#toStage(position), color, size),
    drawString: (position, text, color) => this.#labels?.add(this.#toStage(position), text, color),
  };

  /**
   * @param {Drawable} drawable
   * @param {Transform} transform
   * @param {number} color
   */
  #addShape({ shape, pieces }, transform, color) {
    const { colorByState, include } = this.#options;
    if (include && !include(shape)) return;
    const shown = colorByState ? STATE_COLORS[stateOf(shape)] : color;
    this.#instances.add(pieces, this.#toMatrix(transform), shown, colorByState);
  }

  /**
   * Adds the end of a line for each direction from each centre.
   * @param {Point[]} centers
   * @param {Vector3[]} directions
   * @param {number} radius
   * @param {Quaternion} turn
   * @param {number} color
   */
  #outline(centers, directions, radius, turn, color) {
    for (const direction of directions) {
      offset.copy(direction).applyQuaternion(turn).multiplyScalar(radius);
      for (const center of centers) this.#lines.add(this.#toStage(center).add(offset), color);
    }
  }

  /**
   * The result is valid until the next conversion.
   * @param {Point} position
   */
  #toStage(position) {
    return point.subVectors(position, this.origin);
  }

  /** @param {Transform} transform */
  #toMatrix(transform) {
    return matrix.compose(this.#toStage(transform.position), rotation.copy(transform.rotation), UNIT_SCALE);
  }

  /**
   * Replaces the picture with the world as it is now.
   * @param {import('../../api.js').World} world
   * @param {import('../../api.js').DrawOptions & PaintOptions} [switches] Such as `drawContacts`.
   */
  paint(world, switches = {}) {
    begin('paint');
    requireWorld(world);
    requireOptions(switches, 'switches');
    const { colorByState = false, include, ...engineSwitches } = switches;
    flag(colorByState, 'colorByState');
    this.#options = { colorByState, include: optionalFunction(include, 'include') };
    const layers = [this.#instances, this.#lines, this.#points, this.#labels];
    for (const layer of layers) layer?.clear();
    world.draw({ ...this.#callbacks, ...engineSwitches });
    if (switches.drawShapes !== false) this.#wheels.paint(world, (transform) => this.#toMatrix(transform));
    for (const layer of layers) layer?.upload();
    this.#softMeshes.update(switches.drawShapes === false ? [] : world.getSoftBodies(), this.origin);
  }

  /** Takes it all out of the scene, and frees what it holds on the GPU. */
  dispose() {
    this.object.removeFromParent();
    this.#softMeshes.update([], this.origin);
    for (const layer of [this.#instances, this.#lines, this.#points, this.#labels]) layer?.dispose();
  }
}
