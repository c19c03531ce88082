// OBJ files, and the colours and diffuse maps of their MTL files.
//
// Three.js's loader checks nothing: it reads "1,5" as 1, makes NaN of a bad index, and takes every face of an object for
// a line if the object has one line. So it is given only statements that have been checked, and no lines or points.
import { Color, MeshLambertMaterial, RepeatWrapping, SRGBColorSpace } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { countOf } from '../dom.js';

/** @typedef {import('./folder.js').Folder} Folder */

const PLAIN_COLOR = 0xc9b79c;
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** What a corner of a face refers to, in its order. */
const LISTS = [
  { keyword: 'v', noun: 'vertex', size: 3 },
  { keyword: 'vt', noun: 'texture coordinate', size: 1 },
  { keyword: 'vn', noun: 'normal', size: 3 },
];
const NAMING_KEYWORDS = ['o', 'g', 's', 'usemtl', 'mtllib'];
/** Characters of a word that a message quotes. */
const LONGEST_QUOTE = 40;

/** @param {string} word */
function quote(word) {
  return `“${word.length > LONGEST_QUOTE ? `${word.slice(0, LONGEST_QUOTE)}…` : word}”`;
}

/**
 * Each statement's words, with the line on which it ends.
 * @param {string} text
 */
function* statementsOf(text) {
  let continued = '';
  for (const [index, line] of [...text.split(/\r\n?|\n/), ''].entries()) {
    const content = line.replace(/(^|\s)#.*/, '').trim();
    if (content.endsWith('\\')) {
      continued += `${content.slice(0, -1)} `;
      continue;
    }
    const [keyword, ...words] = (continued + content).trim().split(/\s+/);
    continued = '';
    if (keyword !== '') yield { keyword, words, line: index + 1 };
  }
}

/**
 * @param {string[]} words
 * @param {(typeof LISTS)[number]} list
 */
function faultOfNumbers(words, { keyword, noun, size }) {
  if (words.length < size) return `a ${noun} has ${countOf(words.length, 'number')}, and needs ${size}`;
  // Exporters do write NaN for the normal of a face with no area, and that harms only its shading.
  const wrong = keyword === 'v' && words.find((word) => !NUMBER.test(word) || !Number.isFinite(Math.fround(+word)));
  return wrong && `a ${noun} has ${quote(wrong)}, which is not a finite number such as -1.5`;
}

/**
 * @param {string[]} corners
 * @param {number[]} counts of each list so far
 */
function faultOfFace(corners, counts) {
  if (corners.length < 3) return `a face has ${countOf(corners.length, 'corner')}, and needs 3`;
  for (const corner of corners) {
    if (!/^[-+]?\d+(\/([-+]?\d+)?){0,2}$/.test(corner)) return `a face has ${quote(corner)} for a corner`;
    for (const [list, index] of corner.split('/').entries()) {
      if (index === '' || (+index !== 0 && Math.abs(+index) <= counts[list])) continue;
      return `a face uses ${LISTS[list].noun} ${index}, which is not among the ${counts[list]} before it`;
    }
  }
  return '';
}

/**
 * The statements that Three.js reads rightly.
 * @param {string} text
 * @param {Set<string>} notes
 */
function checked(text, notes) {
  const counts = LISTS.map(() => 0);
  const kept = [];
  const skipped = new Map();
  for (const { keyword, words, line } of statementsOf(text)) {
    const list = LISTS.findIndex((each) => each.keyword === keyword);
    const fault = list >= 0 ? faultOfNumbers(words, LISTS[list]) : keyword === 'f' && faultOfFace(words, counts);
    if (fault) throw new Error(`on line ${line}, ${fault}`);
    if (list >= 0) counts[list]++;
    if (list >= 0 || keyword === 'f' || NAMING_KEYWORDS.includes(keyword)) kept.push(`${keyword} ${words.join(' ')}`);
    else if (!skipped.has(keyword)) skipped.set(keyword, line);
  }
  const [first] = skipped;
  if (counts[0] === 0) {
    throw new Error(
      first ? `it is not an OBJ model: line ${first[1]} starts with ${quote(first[0])}` : 'it has no triangles',
    );
  }
  for (const [keyword, line] of skipped) notes.add(`Statements ${quote(keyword)} are left out, from line ${line} on.`);
  return kept.join('\n');
}

/**
 * @param {string[]} libraries each the rest of an `mtllib` line: one name with spaces in it, or several names
 * @param {Folder} folder
 */
async function readMaterials(libraries, folder) {
  const texts = [];
  for (const library of libraries.flatMap((line) => line.split(/(?<=\.mtl) /i))) {
    const bytes = await folder.read(library);
    if (bytes) texts.push(new TextDecoder().decode(bytes));
    else folder.notes.add(`The materials in “${library}” are missing. Open that file together with the model.`);
  }

  const creator = new MTLLoader().parse(texts.join('\n'), '');
  /** @type {Map<string, import('three').MeshLambertMaterialParameters>} */
  const materials = new Map();
  for (const [name, { kd = [1, 1, 1], map_kd }] of Object.entries(creator.materialsInfo)) {
    const path = map_kd && creator.getTextureParams(map_kd, {}).url;
    const map = path ? await folder.decodeTexture(await folder.read(path), `“${path}”`) : null;
    if (map) {
      Object.assign(map, { colorSpace: SRGBColorSpace, flipY: false, wrapS: RepeatWrapping, wrapT: RepeatWrapping });
      map.repeat.y = -1; // a bitmap cannot be flipped as it is uploaded
    }
    materials.set(name, { color: new Color().setRGB(kd[0], kd[1], kd[2], SRGBColorSpace), map });
  }
  return materials;
}

/**
 * @param {Uint8Array} bytes
 * @param {Folder} folder
 * @returns {Promise<import('./read.js').Model>}
 */
export async function readObj(bytes, folder) {
  const object = new OBJLoader().parse(checked(new TextDecoder().decode(bytes), folder.notes));
  const materials = await readMaterials(/** @type {any} */ (object).materialLibraries, folder);
  /** @param {import('three').Material} plain */
  const dress = ({ name, vertexColors }) =>
    new MeshLambertMaterial({
      vertexColors,
      ...(materials.get(name) ?? { color: vertexColors ? 0xffffff : PLAIN_COLOR, flatShading: true }),
    });
  for (const mesh of /** @type {import('three').Mesh[]} */ (object.children)) {
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map(dress) : dress(mesh.material);
  }
  return { object };
}
