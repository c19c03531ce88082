// The renderer, the camera and the lights. There is no physics here.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const SKY = 0xe9eef2;

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
export const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;

export const scene = new THREE.Scene();
scene.background = new THREE.Color(SKY);
scene.fog = new THREE.Fog(SKY, 30, 70);

const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(-9, 16, 16);
sun.castShadow = true;
sun.shadow.camera = new THREE.OrthographicCamera(-14, 14, 14, -14, 1, 60);
sun.shadow.mapSize.set(1024, 1024);
sun.shadow.normalBias = 0.04;
scene.add(sun, new THREE.HemisphereLight(0xffffff, 0xc3ccd6, 1.8));

export const camera = new THREE.PerspectiveCamera(40, 1, 0.1, 200);
camera.position.set(6, 8, 19);

const controls = new OrbitControls(camera, canvas);
controls.target.set(0, 4, 0);
controls.maxPolarAngle = Math.PI / 2;
controls.update();

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

/**
 * Calls back with the ray under the pointer at each click that is not the end of a drag.
 * @param {(ray: THREE.Ray) => void} listener
 */
export function onClick(listener) {
  const pressed = new THREE.Vector2();
  canvas.addEventListener('pointerdown', ({ x, y }) => pressed.set(x, y));
  canvas.addEventListener('pointerup', ({ x, y }) => {
    if (pressed.distanceTo({ x, y }) > 5) return;
    const caster = new THREE.Raycaster();
    caster.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), camera);
    listener(caster.ray);
  });
}
