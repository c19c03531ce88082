// A game that imports every entry point, starts the engine through one, and plays the start of a golden scene.
import * as inlined from 'cairn-physics';
import * as flat from 'cairn-physics/2d';
import * as files from 'cairn-physics/files';
import { closestPoints } from 'cairn-physics/geometry';
import { createBodyFromObject } from 'cairn-physics/three';
import { BoxGeometry, Mesh } from 'three';
import { pile } from '../../../web/scenes/pile.js';
import { startScene } from '../../../web/scenes/scene.js';

/** @param {{ entry: 'inlined' | 'files', workers: number, stepCount: number }} request */
export async function play({ entry, workers, stepCount }) {
  const started = await (entry === 'files' ? files.init({ workers }) : inlined.init({ workers }));

  const world = new files.World();
  const step = startScene(pile, world);
  for (let i = 0; i < stepCount; i++) step();

  return { workers: started.workers, hash: world.hash(), isShared: world.getCounters().taskCount > 0, ...useOthers() };
}

/** None of these entry points has been started, so each works only if it shares the engine. */
function useOthers() {
  const cube = { type: 'hull', hull: inlined.makeCubeHull(1) };
  const { distance } = closestPoints(cube, { position: [0, 0, 0] }, cube, { position: [5, 0, 0] });

  const plane = new flat.World();
  const square = plane.createBody({ type: 'dynamic' });
  square.addShape({ type: 'box', halfExtents: [1, 1] });

  const mesh = new Mesh(new BoxGeometry(1, 2, 3));
  const brick = createBodyFromObject(new inlined.World(), mesh, { type: 'dynamic', collider: 'box' });

  return { gap: distance, squareMass: Math.round(square.getMass()), brickMass: Math.round(brick.getMass()) };
}
