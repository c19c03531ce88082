// The bar with the timeline's slider and buttons, and the notice above it.
import { element, showText } from '../dom.js';

/** @param {string} text which may hold a file's name; none hides the notice */
export function showNotice(text, { isError = false } = {}) {
  showText('notice-text', text);
  element('notice', HTMLElement).hidden = text === '';
  element('notice', HTMLElement).classList.toggle('error', isError);
}

/** @param {import('./timeline.js').Timeline} timeline */
export function showTimeline({ reel, frame, goal, live, hasPresent, isSeeking }) {
  const slider = element('scrubber', HTMLInputElement);
  Object.assign(slider, { min: reel.firstFrame, max: reel.lastFrame, value: goal });
  slider.style.setProperty('--share', `${(goal - reel.firstFrame) / (reel.lastFrame - reel.firstFrame) || 0}`);
  showText('frame', `${frame}`);
  showText('last-frame', `${reel.lastFrame}`);
  showText('mode', live ? 'Live' : isSeeking ? 'Seeking' : 'Replay');
  element('timeline', HTMLElement).classList.toggle('live', live !== null);
  element('present', HTMLButtonElement).disabled = live !== null || !hasPresent;
  element('branch', HTMLButtonElement).disabled = live !== null || isSeeking;
  element('download-save', HTMLButtonElement).disabled = isSeeking;
}

/** @param {boolean} isPaused */
export function showPaused(isPaused) {
  showText('pause', isPaused ? 'Play' : 'Pause');
}
