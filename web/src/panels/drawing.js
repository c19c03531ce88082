// The panel of debug switches, and the legend of the colours of states.
import { DebugRenderer } from 'cairn-physics/three';
import { create, element, swatch } from '../dom.js';
import { PICTURE_SWITCHES, SWITCH_NAMES, SWITCHES } from '../switches.js';
import { createToggle } from './fields.js';

/** @param {import('../playground.js').Playground} playground */
export function connectDrawing(playground) {
  const toggles = SWITCH_NAMES.map((name) => {
    const toggle = createToggle(SWITCHES[name].label, (flag) => playground.setSwitch(name, flag));
    element(PICTURE_SWITCHES.includes(name) ? 'picture' : 'overlay', HTMLElement).append(toggle.row);
    return { name, ...toggle };
  });
  const legend = element('legend', HTMLElement);
  for (const [state, color] of Object.entries(DebugRenderer.stateColors))
    legend.append(create('li', swatch(color), state));

  playground.addEventListener('draw', () => {
    const { switches, hasModel } = playground.view;
    for (const { name, row, show } of toggles) {
      show(switches.isOn(name));
      row.hidden = name === 'model' && !hasModel;
    }
    legend.hidden = !switches.isOn('colorByState');
  });
}
