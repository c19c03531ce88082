// Uses what only a page has. A line after `@ts-expect-error` must be refused.
import { init, World, type Body } from 'cairn-physics';
import { createBodyFromObject, DebugRenderer, SceneSync } from 'cairn-physics/three';
import { Mesh, PerspectiveCamera, Scene, Vector3 } from 'three';

await init({ wasm: await WebAssembly.compileStreaming(fetch('single.wasm')) });

const debug = new DebugRenderer(new Scene(), { container: document.body, camera: new PerspectiveCamera() });
const world = new World({ ...debug.worldHooks, gravity: new Vector3(0, -10, 0) });
const mesh = new Mesh();
const body: Body = createBodyFromObject(world, mesh, { type: 'dynamic', collider: 'box' });
const position: Vector3 = body.getPosition(mesh.position);
new SceneSync(world).add(body, mesh);
// @ts-expect-error
createBodyFromObject(world, mesh, { collider: 'cube' });
// @ts-expect-error
new SceneSync(world).add(mesh, body);
