// JavaScript as coloured text. It is built from Prism's tokens, so no markup is ever parsed.
import Prism from 'prismjs';
import { styled } from '../dom.js';

/**
 * @param {Prism.TokenStream} tokens
 * @returns {(Node | string)[]}
 */
function toNodes(tokens) {
  return [tokens]
    .flat()
    .map((token) => (typeof token === 'string' ? token : styled('span', token.type, ...toNodes(token.content))));
}

/** @param {string} code */
export function highlight(code) {
  return toNodes(Prism.tokenize(code, Prism.languages.javascript));
}
