// The renderer, the camera and the lights. Everything here is relative to the scene's origin.
import {
  DirectionalLight,
  HemisphereLight,
  NeutralToneMapping,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const FIELD_OF_VIEW_DEGREES = 42;
const MAX_PIXEL_RATIO = 2;
const SHADOW_MAP_SIZE = 2048;
const TOWARDS_SUN = new Vector3(-0.35, 0.8, 0.6).normalize();

export class Stage {
  scene = new Scene();
  camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, 0.3, 1000);
  #sun = new DirectionalLight(0xfff1dc, 2.6);
  #renderer;
  #orbit;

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
    this.scene.add(this.#sun, fill, new HemisphereLight(0xe6edff, 0x8a8294, 1.6));

    this.#orbit = new OrbitControls(this.camera, canvas);
    this.#orbit.maxDistance = 300;
    this.#orbit.addEventListener('change', onChange);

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
    this.camera.zoom = Math.min(1, this.camera.aspect);
    this.camera.updateProjectionMatrix();
  }

  /** @param {import('../scenes/scene.js').Scene['view']} view */
  frame({ eye, target, radius }) {
    this.camera.position.fromArray(eye);
    this.#orbit.target.fromArray(target);
    this.#orbit.update();

    const { shadow, position } = this.#sun;
    position.copy(TOWARDS_SUN).multiplyScalar(2 * radius);
    Object.assign(shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius, far: 4 * radius });
    shadow.camera.updateProjectionMatrix();
    const texelWidth = (2 * radius) / SHADOW_MAP_SIZE;
    shadow.normalBias = 2 * texelWidth;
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
   * @param {{ offsetX: number, offsetY: number }} pointer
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
