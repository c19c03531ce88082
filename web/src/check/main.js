// The page that checks the visitor's browser against the golden trace.
import { element, showText } from '../dom.js';
import { showFailures, workersToOffer } from '../page.js';
import { Results } from './results.js';

/** @type {Worker | undefined} */
let worker;

/**
 * Gives up any run in progress, and starts another in a fresh engine.
 * @param {number} workers
 */
function run(workers) {
  worker?.terminate();
  const results = new Results();
  const runner = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  worker = runner;

  /** @param {import('./worker.js').Report} report */
  function take(report) {
    if (worker !== runner) return;
    results.take(report);
    if (report.type === 'end' || report.type === 'failure') runner.terminate();
  }
  runner.addEventListener('message', ({ data }) => take(data));
  runner.addEventListener('error', (event) => {
    event.preventDefault();
    take({ type: 'failure', message: event.message || 'The browser did not start the worker that runs it.' });
  });
  runner.postMessage({ workers });
}

function start() {
  const available = crossOriginIsolated ? workersToOffer() : 1;
  const picker = element('workers', HTMLSelectElement);
  for (let count = 1; count <= available; count++) picker.append(new Option(`${count}`));
  // Half of the cores are left to the page, but threads are part of what is checked.
  picker.value = `${Math.min(available, Math.max(2, Math.ceil(available / 2)))}`;
  picker.disabled = available === 1;
  element('isolation', HTMLElement).hidden = crossOriginIsolated;
  showText('browser', navigator.userAgent);

  const runAsPicked = () => run(Number(picker.value));
  picker.addEventListener('change', runAsPicked);
  element('again', HTMLButtonElement).addEventListener('click', runAsPicked);
  runAsPicked();
}

showFailures();
start();
