// A round tower of bricks, and balls to throw at it.
import { init, World } from 'cairn-physics';
import { createBodiesFromInstances, createBodyFromObject, SceneSync } from 'cairn-physics/three';
import * as THREE from 'three';
import { camera, onClick, renderer, scene } from './stage.js';

const ROWS = 16;
const BRICKS_PER_ROW = 12;
const TOWER_RADIUS = 2.4; // m
const BRICK = { width: 1.1, height: 0.5, depth: 0.55 }; // m
const THROW_SPEED = 35; // m/s

await init();
const world = new World();
const sync = new SceneSync(world);

function addGround() {
  const ground = new THREE.Mesh(new THREE.BoxGeometry(200, 1, 200), new THREE.MeshLambertMaterial({ color: 0xcfd8de }));
  ground.position.y = -0.5;
  ground.receiveShadow = true;
  scene.add(ground);
  createBodyFromObject(world, ground, { collider: 'box' });
}

/** One draw call, with a body for each instance. */
function addTower() {
  const geometry = new THREE.BoxGeometry(BRICK.width, BRICK.height, BRICK.depth);
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshLambertMaterial(), ROWS * BRICKS_PER_ROW);
  mesh.castShadow = mesh.receiveShadow = true;
  for (let i = 0; i < mesh.count; i++) {
    const row = Math.floor(i / BRICKS_PER_ROW);
    const angle = (2 * Math.PI * (i + row / 2)) / BRICKS_PER_ROW;
    const position = new THREE.Vector3().setFromCylindricalCoords(TOWER_RADIUS, angle, (row + 0.5) * BRICK.height);
    mesh.setMatrixAt(i, new THREE.Matrix4().makeRotationY(angle).setPosition(position));
    mesh.setColorAt(i, new THREE.Color().setHSL((0.12 * row) / ROWS, 0.8, 0.58 + 0.08 * Math.random(), 'srgb'));
  }
  scene.add(mesh);

  const bodies = createBodiesFromInstances(world, mesh, { type: 'dynamic', collider: 'box' });
  sync.addInstances(bodies, mesh);
  return bodies.map((body) => ({ body, home: body.getPosition(new THREE.Vector3()) }));
}

const ballGeometry = new THREE.SphereGeometry(0.6);
const ballMaterial = new THREE.MeshPhongMaterial({ color: 0x2f6fb5 });

/** @param {THREE.Ray} ray */
function throwBall({ origin, direction }) {
  const ball = new THREE.Mesh(ballGeometry, ballMaterial);
  ball.position.copy(origin).addScaledVector(direction, 2);
  ball.castShadow = true;
  scene.add(ball);

  const body = createBodyFromObject(world, ball, { type: 'dynamic', collider: 'sphere', shape: { density: 4000 } });
  body.setLinearVelocity(direction.multiplyScalar(THROW_SPEED));
  sync.add(body, ball);
}

addGround();
const bricks = addTower();
onClick(throwBall);

const score = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
const timer = new THREE.Timer();
const position = new THREE.Vector3();

renderer.setAnimationLoop(() => {
  sync.advance(timer.update().getDelta());
  const standing = bricks.filter(({ body, home }) => home.distanceTo(body.getPosition(position)) < BRICK.height);
  score.value = `${standing.length} of ${bricks.length} bricks standing`;
  renderer.render(scene, camera);
});
