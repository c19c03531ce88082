// Typed access to the page's elements.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} with the id "${id}"`);
  return found;
}

/**
 * Shows text as it is, never as markup.
 * @param {string} id
 * @param {string} text
 */
export function showText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Makes an element. Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function create(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Such as "1 step" or "2,400 steps".
 * @param {number} count
 * @param {string} noun
 * @param {string} plural
 */
export function countOf(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/**
 * Makes an element of a class.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function styled(tag, className, ...children) {
  return Object.assign(create(tag, ...children), { className });
}

/**
 * A patch of colour, for a legend.
 * @param {number} color 0xRRGGBB
 */
export function swatch(color) {
  const patch = styled('span', 'swatch');
  patch.style.background = cssColor(color);
  return patch;
}

/** @param {number} color 0xRRGGBB */
export function cssColor(color) {
  return `#${color.toString(16).padStart(6, '0')}`;
}

/**
 * Whether a key is for the browser or for the control that has the focus, and so not for the scene.
 * @param {KeyboardEvent} event
 */
export function isForControl({ target, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element) || target.matches('body, canvas')) return false;
  return target.matches('select, input:not([type=checkbox], [type=range])') || /^(Arrow|Space)/.test(code);
}
