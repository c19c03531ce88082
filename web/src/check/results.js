// The table of scenes, and the verdict over it.
import { GOLDEN_SCENES } from '../../scenes/golden.js';
import { countOf, create, element, showText } from '../dom.js';

/** @typedef {import('./compare.js').Progress} Progress */

/**
 * @param {string} label
 * @param {string} line of the trace
 */
function describeLine(label, line) {
  const [, , hash, digest] = line.split(' ');
  return `${label} ${line ? `state ${hash}, events and queries ${digest}` : 'has no such step'}`;
}

class Row {
  #bar = create('progress');
  #outcome = create('td', 'Waiting');
  #hash = create('td');
  #detail = create('td');
  element = create('tbody');

  /** @param {import('../../scenes/scene.js').Scene} scene */
  constructor({ name, title, goldenSteps = 0 }) {
    this.title = title;
    this.stepCount = goldenSteps;
    Object.assign(this.#bar, { max: goldenSteps, value: 0, ariaLabel: title });
    this.#outcome.className = 'outcome';
    this.#hash.className = 'hash';
    Object.assign(this.#detail, { className: 'detail', colSpan: 4 });
    const link = Object.assign(create('a', title), { href: `./?scene=${name}` });
    const cells = [create('th', link), create('td', this.#bar), this.#outcome, this.#hash];
    this.element.append(create('tr', ...cells), create('tr', this.#detail));
    this.element.dataset.scene = name;
  }

  /**
   * @param {'running' | 'good' | 'bad'} state
   * @param {string} outcome
   */
  show(state, outcome, detail = '') {
    this.element.className = state;
    this.#outcome.textContent = outcome;
    this.#detail.textContent = detail;
  }

  /** @param {Progress} progress */
  showProgress({ step, actual }) {
    this.#bar.value = step;
    this.#hash.textContent = actual.split(' ')[2] ?? '';
    this.show('running', `Step ${step} of ${this.stepCount}`);
  }
}

/** What one run has found so far. Making one clears the page of the last. */
export class Results {
  #rows = new Map(GOLDEN_SCENES.map((scene) => [scene.name, new Row(scene)]));
  #stepCount = [...this.#rows.values()].reduce((sum, row) => sum + row.stepCount, 0);
  #stepsDone = 0;
  #workers = 0;
  /** @type {string[]} one for each scene that did not match */
  #faults = [];

  constructor() {
    element('scenes', HTMLTableElement).replaceChildren(...[...this.#rows.values()].map((row) => row.element));
    this.#showVerdict('running', 'Starting the engine', '');
    this.#showSteps(0);
  }

  /** @param {import('./worker.js').Report} report */
  take(report) {
    if (report.type === 'failure') return this.#showVerdict('bad', 'The check could not run', report.message);
    if (report.type === 'end') return this.#conclude();

    const row = /** @type {Row} */ (this.#rows.get(report.scene));
    if (report.type === 'sceneFailure') {
      row.show('bad', 'Failed', report.message);
      this.#faults.push(`${row.title}, which failed`);
    } else {
      this.#showProgress(row, report.progress);
      if (report.type === 'progress') return;
      this.#judge(row, report.progress);
    }
    this.#stepsDone += row.stepCount;
    this.#showSteps(this.#stepsDone);
  }

  /**
   * @param {Row} row
   * @param {Progress} progress
   */
  #showProgress(row, progress) {
    this.#workers = progress.workers;
    row.showProgress(progress);
    const steps = this.#stepsDone + progress.step;
    this.#showSteps(steps);
    const summary = `Step ${steps.toLocaleString('en')} of ${this.#stepCount.toLocaleString('en')}`;
    this.#showVerdict('running', 'Checking', `${summary}, on ${countOf(this.#workers, 'worker')}.`);
  }

  /**
   * @param {Row} row
   * @param {Progress} last
   */
  #judge(row, { step, golden, actual }) {
    if (actual === golden) return row.show('good', `${step} steps match`);
    row.show(
      'bad',
      `Differs at step ${step}`,
      `${describeLine('Golden:', golden)}\n${describeLine('Here:  ', actual)}`,
    );
    this.#faults.push(`${row.title}, at step ${step}`);
  }

  #conclude() {
    const scenes = countOf(this.#rows.size, 'scene');
    const workers = countOf(this.#workers, 'worker');
    if (this.#faults.length === 0) {
      const summary = `All ${countOf(this.#stepCount, 'step')} of ${scenes} gave the same bits, on ${workers}.`;
      this.#showVerdict('good', 'This browser matches', summary);
    } else {
      const summary = `${this.#faults.length} of ${scenes} left the trace, on ${workers}. The first is ${this.#faults[0]}.`;
      this.#showVerdict('bad', 'This browser differs', summary);
    }
  }

  /** @param {number} steps */
  #showSteps(steps) {
    element('progress', HTMLProgressElement).value = steps / this.#stepCount;
  }

  /**
   * @param {'running' | 'good' | 'bad'} state
   * @param {string} headline
   * @param {string} summary
   */
  #showVerdict(state, headline, summary) {
    element('verdict', HTMLElement).className = `card ${state}`;
    showText('headline', headline);
    showText('summary', summary);
  }
}
