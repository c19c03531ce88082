// The renderer, the camera and the lights. Everything here is relative to the scene's origin.
import {
  DirectionalLight,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Spherical,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** @typedef {{ offsetX: number, offsetY: number }} CanvasPoint in CSS pixels from the canvas's corner */

/** Views are composed for this shape. A narrower canvas shows as much from side to side. */
const NARROWEST_ASPECT = 1.25;
const FIELD_OF_VIEW_DEGREES = 42;
const MAX_PIXEL_RATIO = 2;
const SHADOW_MAP_SIZE = 2048;
/** The time in which a following camera closes all but 1/e of its angle from the heading. */
const SWING_SECONDS = 0.5;
const TOWARDS_SUN = new Vector3(-0.35, 0.8, 0.6).normalize();

export class Stage {
  scene = new Scene();
  camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, 0.3, 1000);
  /** Where the visitor has put the camera, which a wall may keep it short of. */
  #rig = this.camera.clone();
  /** The share of the way from the target to the rig at which the camera is. */
  #reach = 1;
  #sun = new DirectionalLight(0xfff1dc, 2.6);
  #renderer;
  #orbit;
  #isHeld = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onChange called when the view must be drawn again
   */
  constructor(canvas, onChange) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;

    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_MAP_SIZE);
    this.#sun.shadow.radius = 2;
    const fill = new DirectionalLight(0xd4e0ff, 0.9);
    fill.position.set(1, 0.3, -0.2);
    this.scene.add(this.#sun, this.#sun.target, fill, new HemisphereLight(0xe6edff, 0x8a8294, 1.6));

    this.#orbit = new OrbitControls(this.#rig, canvas);
    this.#orbit.maxDistance = 300;
    this.#orbit.addEventListener('change', () => {
      this.#placeCamera();
      onChange();
    });
    this.#orbit.addEventListener('start', () => (this.#isHeld = true));
    this.#orbit.addEventListener('end', () => (this.#isHeld = false));

    new ResizeObserver(() => {
      this.#fit(canvas);
      onChange();
    }).observe(canvas);
    this.#fit(canvas);
  }

  /** @param {HTMLCanvasElement} canvas */
  #fit({ clientWidth, clientHeight }) {
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.#renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.zoom = Math.min(1, this.camera.aspect / NARROWEST_ASPECT);
    this.camera.updateProjectionMatrix();
  }

  /** @param {import('../scenes/scene.js').Scene['view']} view */
  frame({ eye, target, radius }) {
    this.#reach = 1;
    this.#rig.position.fromArray(eye);
    this.#orbit.target.fromArray(target);
    this.#orbit.update();
    this.#placeCamera();

    const { shadow, position } = this.#sun;
    this.#sun.target.position.setScalar(0);
    position.copy(TOWARDS_SUN).multiplyScalar(2 * radius);
    Object.assign(shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius, far: 4 * radius });
    shadow.camera.updateProjectionMatrix();
    const texelWidth = (2 * radius) / SHADOW_MAP_SIZE;
    shadow.normalBias = 2 * texelWidth;
  }

  #placeCamera() {
    this.camera.position.lerpVectors(this.#orbit.target, this.#rig.position, this.#reach);
    this.camera.quaternion.copy(this.#rig.quaternion);
    this.camera.updateMatrixWorld();
  }

  /** From the target to where the visitor has put the camera. */
  get boom() {
    return this.#rig.position.clone().sub(this.#orbit.target);
  }

  /** @param {number} reach the share of the boom that is clear */
  shortenBoom(reach) {
    this.#reach = reach;
    this.#placeCamera();
  }

  /** The level unit vector along which the camera looks. */
  get facing() {
    const azimuth = this.#orbit.getAzimuthalAngle();
    return { x: -Math.sin(azimuth), z: -Math.cos(azimuth) };
  }

  /**
   * Carries the camera and the shadows along, so as to look at a point.
   * @param {Vector3} point
   */
  moveTo(point) {
    this.#rig.position.add(point).sub(this.#orbit.target);
    this.#orbit.target.copy(point);
    this.#orbit.update();
    this.#sun.position.add(point).sub(this.#sun.target.position);
    this.#sun.target.position.copy(point);
  }

  /**
   * Turns the camera about its target, unless the visitor is turning it.
   * @param {{ x: number, z: number }} heading
   * @param {number} seconds
   */
  swingTowards(heading, seconds) {
    if (this.#isHeld) return;
    const { x, z } = this.facing;
    const angle = Math.atan2(z * heading.x - x * heading.z, x * heading.x + z * heading.z);
    const { target } = this.#orbit;
    const share = 1 - Math.exp(-seconds / SWING_SECONDS);
    this.#rig.position
      .sub(target)
      .applyAxisAngle(this.camera.up, share * angle)
      .add(target);
    this.#orbit.update();
  }

  /**
   * Moves the camera about its target.
   * @param {number} around rad, about the vertical
   * @param {number} down rad
   * @param {number} factor by which its distance grows
   */
  orbit(around, down, factor) {
    const { target } = this.#orbit;
    const { radius, phi, theta } = new Spherical().setFromVector3(this.#rig.position.sub(target));
    this.#rig.position
      .setFromSpherical(new Spherical(radius * factor, phi + down, theta + around).makeSafe())
      .add(target);
    this.#orbit.update();
  }

  /** How many geometries and textures are on the GPU. */
  get memory() {
    return this.#renderer.info.memory;
  }

  /** @param {boolean} flag */
  enableShadows(flag) {
    this.#sun.castShadow = flag;
  }

  /** @param {boolean} flag panning and zooming go on either way */
  enableOrbiting(flag) {
    this.#orbit.enableRotate = flag;
  }

  /**
   * The ray from the camera through a point of the canvas.
   * @param {CanvasPoint} point
   */
  rayThrough({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.#renderer.domElement;
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight), this.camera);
    return caster.ray;
  }

  render() {
    this.#renderer.render(this.scene, this.camera);
  }
}
