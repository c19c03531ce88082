// The files that came with a model. They are the only place where its buffers, materials and images are looked for.
import { Texture } from 'three';

/**
 * @typedef {{ name: string, bytes: Uint8Array<ArrayBuffer> }} NamedBytes the name may be a path
 * @typedef {(image: Blob) => Promise<ImageBitmap | null>} ImageDecoder
 */

const DATA_URI = /^data:/i;

/**
 * The parts of a path, last first, in a form that is the same however a system or an exporter spelled it.
 * @param {string} path
 */
function partsOf(path) {
  return path.normalize().toLowerCase().split(/[\\/]/).reverse();
}

/** @param {string} uri */
function unescaped(uri) {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri; // it has a bare percent sign, so it was never escaped
  }
}

/** @param {string} uri */
export function labelOf(uri) {
  return DATA_URI.test(uri) ? 'embedded data' : `“${unescaped(uri)}”`;
}

export class Folder {
  /** @type {Set<string>} */
  notes = new Set();
  #files;
  #decodeImage;

  /**
   * @param {NamedBytes[]} files
   * @param {ImageDecoder} decodeImage
   */
  constructor(files, decodeImage) {
    this.#files = files;
    this.#decodeImage = decodeImage;
  }

  /**
   * Files that are picked lose their folders, so a file is known by as little of the end of its path as tells it apart.
   * @param {string} path
   */
  #find(path) {
    let candidates = this.#files;
    for (const [depth, part] of partsOf(path).entries()) {
      candidates = candidates.filter(({ name }) => partsOf(name)[depth] === part);
      if (candidates.length <= 1) break;
    }
    return candidates[0]?.bytes;
  }

  /**
   * @param {string} uri
   * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
   */
  async read(uri) {
    if (!DATA_URI.test(uri)) return this.#find(unescaped(uri)) ?? this.#find(uri);
    const response = await fetch(uri).catch(() => Promise.reject(new Error('its embedded data is damaged')));
    return new Uint8Array(await response.arrayBuffer());
  }

  /**
   * Gives null, and takes a note, for an image that is absent or cannot be decoded.
   * @param {BufferSource | undefined} bytes
   * @param {string} label
   */
  async decodeTexture(bytes, label) {
    if (!bytes) {
      this.notes.add(`The texture ${label} is missing. Open it together with the model.`);
      return null;
    }
    try {
      return Object.assign(new Texture(await this.#decodeImage(new Blob([bytes]))), { needsUpdate: true });
    } catch {
      this.notes.add(`The texture ${label} is not an image that this browser can read.`);
      return null;
    }
  }
}
