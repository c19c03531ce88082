// All that `cairn-physics/three` exports but init(). Nothing outside this folder imports Three.js.
export { createBodiesFromInstances, createBodyFromObject } from './bodies.js';
export { DebugRenderer } from './debug/renderer.js';
export { createBodiesFromGLTF } from './gltf/bodies.js';
export { registerGLTFPhysics } from './gltf/plugin.js';
export { createRagdollFromSkeleton, RagdollSkeleton } from './skeleton.js';
export { createClothFromMesh, createSoftBodyFromMesh } from './soft.js';
export { SceneSync } from './sync.js';

/** @typedef {import('./bodies.js').ObjectBodyOptions} ObjectBodyOptions */
/** @typedef {import('./colliders.js').ColliderType} ColliderType */
/** @typedef {import('./gltf/bodies.js').GLTFBodies} GLTFBodies */
/** @typedef {import('./gltf/bodies.js').GLTFBodyOptions} GLTFBodyOptions */
/** @typedef {import('./gltf/bodies.js').GLTFNote} GLTFNote */
/** @typedef {import('./skeleton.js').SkeletonOptions} SkeletonOptions */
