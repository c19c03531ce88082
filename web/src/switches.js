// What is drawn: the debug renderer's switches, and two of the page's own.

/** By the renderer's names. `word` is the console's. */
export const SWITCHES = {
  drawShapes: { label: 'Shapes', word: 'shapes' },
  shadows: { label: 'Shadows', word: 'shadows' },
  model: { label: 'Model', word: 'model' },
  colorByState: { label: 'Colour by state', word: 'state' },
  drawBounds: { label: 'Bounds', word: 'bounds' },
  drawIslands: { label: 'Islands', word: 'islands' },
  drawMass: { label: 'Mass', word: 'mass' },
  drawBodyNames: { label: 'Names', word: 'names' },
  drawContacts: { label: 'Contacts', word: 'contacts' },
  drawContactNormals: { label: 'Normals', word: 'normals' },
  drawContactForces: { label: 'Forces', word: 'forces' },
  drawJoints: { label: 'Joints', word: 'joints' },
  drawSoftBodies: { label: 'Soft edges', word: 'soft' },
};

/** @typedef {keyof typeof SWITCHES} SwitchName */

export const SWITCH_NAMES = /** @type {SwitchName[]} */ (Object.keys(SWITCHES));
/** @type {SwitchName[]} These make the picture, and start on. The others are the overlay. */
export const PICTURE_SWITCHES = ['drawShapes', 'shadows', 'model'];

export class Switches {
  /** @type {Partial<Record<SwitchName, boolean>>} */
  #chosen = {};
  /** @type {Set<string>} Those that are on only because the scene asks for them. */
  #lent = new Set();

  /** @param {SwitchName} name */
  isOn(name) {
    return this.#lent.has(name) || (this.#chosen[name] ?? PICTURE_SWITCHES.includes(name));
  }

  /**
   * @param {SwitchName} name
   * @param {boolean} flag
   */
  set(name, flag) {
    this.#lent.delete(name);
    this.#chosen[name] = flag;
  }

  /** @param {string[]} names which a scene asks for, in place of those that the last one did */
  lend(names) {
    this.#lent = new Set(names);
  }

  get all() {
    return /** @type {Record<SwitchName, boolean>} */ (
      Object.fromEntries(SWITCH_NAMES.map((name) => [name, this.isOn(name)]))
    );
  }
}
