// The page. It draws the newest frame that the worker has sent, and never loads the engine.
import * as THREE from 'three';

/** @import { Frame } from './physics.js' */

const NIGHT = 0x131a26;

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const status = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });

const camera = new THREE.PerspectiveCamera(40, 1, 0.1, 300);
camera.position.set(19, 15, 29);
camera.lookAt(0, 5, 0);

const scene = new THREE.Scene();
scene.background = new THREE.Color(NIGHT);
scene.fog = new THREE.Fog(NIGHT, 35, 90);
const moon = new THREE.DirectionalLight(0xffffff, 2.2);
moon.position.set(-1, 3, 2);
scene.add(moon, new THREE.HemisphereLight(0xbfd4ff, NIGHT, 1.2), new THREE.GridHelper(160, 80, 0x34445e, 0x34445e));

/** @param {Float32Array} matrices */
function addCubes(matrices) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), new THREE.MeshLambertMaterial(), matrices.length / 16);
  for (let i = 0; i < mesh.count; i++) {
    const height = matrices[16 * i + 13];
    mesh.setColorAt(i, new THREE.Color().setHSL(0.62 - height / 28, 0.7, 0.55 + 0.08 * Math.random(), 'srgb'));
  }
  mesh.frustumCulled = false;
  scene.add(mesh);
  return mesh;
}

const physics = new Worker(new URL('./physics.js', import.meta.url), { type: 'module' });

/** @type {THREE.InstancedMesh | undefined} */
let cubes;
/** @type {Float32Array | null} Null while the worker has it, so that requests cannot pile up. */
let spare = null;

/** @param {MessageEvent<Frame>} event */
physics.onmessage = ({ data: { matrices, awakeCount, workers } }) => {
  cubes ??= addCubes(matrices);
  cubes.instanceMatrix.set(matrices).needsUpdate = true;
  status.value = `${awakeCount} of ${cubes.count} cubes awake, on ${workers} ${workers > 1 ? 'threads' : 'thread'}`;
  spare = matrices;
};

canvas.addEventListener('pointerdown', ({ x, y }) => {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(new THREE.Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight), camera);
  const { origin, direction } = caster.ray;
  physics.postMessage({ type: 'blast', origin: [...origin], translation: [...direction.setLength(camera.far)] });
});

function resize() {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => {
  if (spare) {
    physics.postMessage({ type: 'advance', seconds: timer.update().getDelta(), matrices: spare }, [spare.buffer]);
    spare = null;
  }
  renderer.render(scene, camera);
});
