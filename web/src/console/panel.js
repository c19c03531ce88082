// The console's log and its prompt, where Up and Down go through what was typed.
import { element, styled } from '../dom.js';
import { runCommand } from './commands.js';

/** @param {import('../playground.js').Playground} playground */
export function connectConsole(playground) {
  const input = element('command', HTMLInputElement);
  const log = element('log', HTMLElement);
  /** @type {string[]} */
  const history = [];
  /** In the history; its length for the line that is being typed. */
  let place = 0;
  let draft = '';

  element('prompt', HTMLFormElement).addEventListener('submit', (event) => {
    event.preventDefault();
    const line = input.value.trim();
    if (line === '') return;
    place = history.push(line);
    input.value = '';
    const { text, isError } = runCommand(line, playground, history);
    log.append(styled('p', 'typed', line), styled('p', isError ? 'error' : 'answer', text));
    log.scrollTop = log.scrollHeight;
  });

  input.addEventListener('keydown', (event) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    if (place === history.length) draft = input.value;
    place = Math.min(Math.max(place + (event.key === 'ArrowUp' ? -1 : 1), 0), history.length);
    input.value = history[place] ?? draft;
  });
}
