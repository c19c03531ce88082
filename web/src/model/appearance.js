// A model's own meshes, which follow its bodies in whichever world shows: the live one, a replay or a branch.
//
// A body finds its object by its `userId`, which saves and recordings keep.
import { SceneSync } from 'cairn-physics/three';
import { Light, MeshStandardMaterial, Texture } from 'three';

/**
 * @typedef {import('three').Object3D} Object3D
 * @typedef {import('cairn-physics').World} World
 */

/** The stage has nothing for a metal to reflect, so a purer one would be black. */
const MOST_METALNESS = 0.3;

/** @param {Object3D} object */
function materialsOf(object) {
  return [/** @type {import('three').Mesh} */ (object).material ?? []].flat();
}

export class Appearance {
  #objects;
  #hasMeshes;
  /** @type {{ world: World, bodies: import('cairn-physics').Body[], sync: SceneSync } | undefined} */
  #following;

  /**
   * @param {Object3D} root
   * @param {Map<Object3D, import('cairn-physics').Body>} bodies
   */
  constructor(root, bodies) {
    this.root = root;
    this.#objects = [...bodies.keys()];
    this.#hasMeshes = root.getObjectByProperty('isMesh', true) !== undefined;
    for (const [index, body] of [...bodies.values()].entries()) body.setUserId(index + 1);

    root.traverse((object) => {
      if (object instanceof Light)
        object.intensity = 0; // the stage has its own
      else object.castShadow = object.receiveShadow = true;
      for (const material of materialsOf(object)) {
        if (material instanceof MeshStandardMaterial) material.metalness = Math.min(material.metalness, MOST_METALNESS);
      }
    });
  }

  /**
   * Whether the meshes stand for a shape, which then need not be drawn.
   * @param {import('cairn-physics').Shape} shape
   */
  covers(shape) {
    return this.#hasMeshes && shape.getBody().getUserId() !== 0 && !shape.isSensor();
  }

  /** @param {World} world */
  follow(world) {
    // A seek to the start of a replay loads its world again, which ends every handle.
    if (this.#following?.world !== world || !this.#following.bodies.every((body) => body.isValid())) {
      const sync = new SceneSync(world);
      const bodies = world.getBodies().filter((body) => body.getUserId() !== 0 && body.getType() !== 'static');
      for (const body of bodies) sync.add(body, this.#objects[Number(body.getUserId()) - 1]);
      this.#following = { world, bodies, sync };
    }
    this.#following.sync.update();
  }

  /** Frees what it holds on the GPU. */
  dispose() {
    this.root.removeFromParent();
    this.root.traverse((object) => {
      const mesh = /** @type {import('three').SkinnedMesh & import('three').InstancedMesh} */ (object);
      mesh.geometry?.dispose();
      mesh.skeleton?.dispose();
      if (mesh.isInstancedMesh) mesh.dispose();
      for (const material of materialsOf(object)) {
        for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
        material.dispose();
      }
    });
  }
}
