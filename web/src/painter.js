// Turns the engine's debug drawing into Three.js objects. The playground draws nothing else but wheels and soft bodies.
//
// Positions arrive as doubles. The scene's origin is taken off before they become floats, so a distant scene is as
// steady on screen as a near one.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { Instances } from './instances.js';
import { Labels } from './labels.js';
import { Marks } from './marks.js';
import { CUBE_CORNERS } from './meshes.js';
import { Wheels } from './wheels.js';
import { SoftMeshes } from './soft-meshes.js';

/**
 * @typedef {import('three').Vector3Like} Point
 * @typedef {{ position: Point, rotation: import('three').QuaternionLike }} Transform
 * @typedef {import('./instances.js').Drawable} Drawable
 */

const AXIS_LENGTH = 0.3;
const AXES = [
  { tip: new Vector3(AXIS_LENGTH, 0, 0), color: 0xff5555 },
  { tip: new Vector3(0, AXIS_LENGTH, 0), color: 0x55ff55 },
  { tip: new Vector3(0, 0, AXIS_LENGTH), color: 0x5599ff },
];
const UNIT_SCALE = new Vector3(1, 1, 1);

/** The ends of a box's edges, in pairs. */
const BOX_EDGE_ENDS = [0, 1, 2, 3, 4, 5, 6, 7, 0, 2, 1, 3, 4, 6, 5, 7, 0, 4, 1, 5, 2, 6, 3, 7].map(
  (corner) => CUBE_CORNERS[corner],
);

const point = new Vector3();
const rotation = new Quaternion();
const matrix = new Matrix4();

export class Painter {
  origin = new Vector3();
  #lines = Marks.lines();
  #points = Marks.points();
  #instances;
  #labels;
  #wheels;
  #softMeshes;

  /**
   * @param {import('./stage.js').Stage} stage
   * @param {HTMLElement} labelContainer
   */
  constructor({ scene, camera }, labelContainer) {
    this.#instances = new Instances(scene);
    this.#wheels = new Wheels(this.#instances);
    this.#labels = new Labels(labelContainer, camera);
    this.#softMeshes = new SoftMeshes(scene);
    scene.add(this.#lines.object, this.#points.object);
  }

  /**
   * The options that a world needs in order to be painted.
   * @type {import('cairn-physics').WorldOptions}
   */
  worldHooks = {
    createDebugShape: (shape, geometry) => this.#instances.createDrawable(shape, geometry),
    destroyDebugShape: (drawable) => this.#instances.destroyDrawable(drawable),
  };

  /** @type {import('cairn-physics').DrawOptions} */
  #callbacks = {
    drawShape: (drawable, transform, color) => this.#instances.add(drawable, this.#toMatrix(transform), color),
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
    drawTransform: (transform) => {
      const frame = this.#toMatrix(transform);
      for (const { tip, color } of AXES) {
        this.#lines.add(point.setFromMatrixPosition(frame), color);
        this.#lines.add(point.copy(tip).applyMatrix4(frame), color);
      }
    },
    drawPoint: (position, size, color) => this.#points.add(this.#toStage(position), color, size),
    drawString: (position, text, color) => this.#labels.add(this.#toStage(position), text, color),
  };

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
   * @param {import('cairn-physics').World} world
   * @param {import('cairn-physics').DrawOptions} switches such as `drawContacts`
   */
  paint(world, switches) {
    const layers = [this.#instances, this.#lines, this.#points, this.#labels];
    for (const layer of layers) layer.clear();
    world.draw({ ...this.#callbacks, ...switches });
    if (switches.drawShapes !== false) this.#wheels.paint(world, (transform) => this.#toMatrix(transform));
    for (const layer of layers) layer.upload();
    this.#softMeshes.update(switches.drawShapes === false ? [] : world.getSoftBodies(), this.origin);
  }
}
