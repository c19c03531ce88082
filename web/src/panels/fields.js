// Labelled inputs. Each gives its row, and a function that shows a value in it.
import { create, styled } from '../dom.js';

/** @typedef {{ row: HTMLElement, show: (value: any) => void }} Field */

/**
 * A float as it was typed, without the noise of its last bits.
 * @param {number} value
 */
export function tidy(value) {
  return Number(value.toPrecision(6));
}

/**
 * @param {string} label
 * @param {(flag: boolean) => void} onChange
 * @returns {Field}
 */
export function createToggle(label, onChange) {
  const input = Object.assign(create('input'), { type: 'checkbox' });
  input.addEventListener('change', () => onChange(input.checked));
  return { row: styled('label', 'toggle', label, input), show: (flag) => (input.checked = flag) };
}

/**
 * @param {{ label: string, unit?: string }} looks
 * @param {{ min: number, max: number, step: number }} range
 * @param {(value: number) => void} onChange
 * @returns {Field}
 */
export function createSlider({ label, unit = '' }, range, onChange) {
  const input = Object.assign(create('input'), { type: 'range', ariaLabel: label }, range);
  const figure = styled('span', 'figure');
  /** @param {number} value */
  function show(value) {
    const text = `${tidy(value)} ${unit}`.trim();
    if (text === figure.textContent) return;
    input.valueAsNumber = value;
    input.ariaValueText = figure.textContent = text;
    input.style.setProperty('--share', `${(value - range.min) / (range.max - range.min)}`);
  }
  input.addEventListener('input', () => onChange(input.valueAsNumber));
  return { row: styled('div', 'field', create('span', label), input, figure), show };
}

/**
 * @param {{ label: string, unit?: string }} looks
 * @param {(vector: number[]) => void} onChange
 * @returns {Field}
 */
export function createVector({ label, unit }, onChange) {
  const inputs = ['X', 'Y', 'Z'].map((axis) => {
    const name = `${label} ${axis}, in ${unit}`;
    return Object.assign(create('input'), {
      type: 'number',
      step: 'any',
      required: true,
      ariaLabel: name,
      title: name,
    });
  });
  const row = styled('div', 'field', create('span', label), styled('div', 'vector', ...inputs));
  let isBeingTyped = false;
  row.addEventListener('input', () => (isBeingTyped = true));
  row.addEventListener('focusout', () => (isBeingTyped = false));
  row.addEventListener('change', () => {
    isBeingTyped = false;
    onChange(inputs.map((input) => input.valueAsNumber));
  });

  /** @param {number[]} vector */
  function show(vector) {
    for (const [axis, input] of inputs.entries()) {
      if (!isBeingTyped && input.valueAsNumber !== tidy(vector[axis])) input.valueAsNumber = tidy(vector[axis]);
    }
  }
  return { row, show };
}
