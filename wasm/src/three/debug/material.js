// The material of shapes: lit, and darkened along seams.
//
// A seam is where a mesh's `seam` attribute passes through zero: the edges of a flat face, which tell neighbours of
// one colour apart, or a line round a ball, which shows it turning.
import { MeshLambertMaterial } from 'three';

const SEAM_SHADING = `
  float seamPerPixel = max(fwidth(vSeam), 1e-6);
  float onSeam = 1.0 - smoothstep(0.4, 1.4, abs(vSeam) / seamPerPixel);
  float faceIsLarge = 1.0 - smoothstep(0.1, 0.7, seamPerPixel);
  diffuseColor.rgb *= 1.0 - 0.5 * onSeam * faceIsLarge;
`;

/** @param {import('three').MeshLambertMaterialParameters} [parameters] */
export function createShapeMaterial(parameters = {}) {
  const material = new MeshLambertMaterial(parameters);
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader
      .replace('#include <common>', '$&\nattribute float seam;\nvarying float vSeam;')
      .replace('#include <begin_vertex>', '$&\nvSeam = seam;');
    shader.fragmentShader = shader.fragmentShader
      .replace('#include <common>', '$&\nvarying float vSeam;')
      .replace('#include <color_fragment>', `$&${SEAM_SHADING}`);
  };
  return material;
}
