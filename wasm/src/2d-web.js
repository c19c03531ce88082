// The entry point `cairn-physics/2d`, for browsers and bundlers.
export * from './planar/api.js';
export { init } from './web.js';
