// Which panel shows. A wide page always has one open beside the view; a narrow one has at most one, under it.
import { element } from '../dom.js';

/** As in narrow.css. */
const NARROW = matchMedia('(max-width: 959px)');

function tabs() {
  return [...element('tabs', HTMLElement).querySelectorAll('button')];
}

/** @param {string} name or nothing, for none */
export function showPanel(name) {
  document.body.dataset.panel = name;
  for (const tab of tabs()) tab.ariaExpanded = `${tab.value === name}`;
  element('tabs', HTMLElement).dispatchEvent(new Event('change'));
}

/** Gives a narrow page back to the view. */
export function closeSheet() {
  if (NARROW.matches) showPanel('');
}

export function connectTabs() {
  for (const tab of tabs()) {
    tab.addEventListener('click', () =>
      NARROW.matches && tab.ariaExpanded === 'true' ? closeSheet() : showPanel(tab.value),
    );
  }
  const showUsual = () => showPanel(NARROW.matches ? '' : 'world');
  NARROW.addEventListener('change', showUsual);
  showUsual();
}
