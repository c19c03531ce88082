// The public surface of the C library.

/** @import { Entry } from './guard.js' */
/** @import { Declaration, Header } from './headers.js' */

/**
 * @param {Header[]} headers
 * @returns {Entry[]}
 */
export function describeHeaders(headers) {
  return headers.flatMap(({ file, declarations }) => declarations.flatMap((each) => entriesOf(each, file)));
}

/**
 * @param {Declaration} declaration
 * @param {string} file
 * @returns {Entry[]}
 */
function entriesOf(declaration, file) {
  const { kind, name, type, parameters, members } = declaration;
  switch (kind) {
    case 'function': {
      const list = parameters.map((each) => `${each.type} ${each.name}`.replace('* ', '*')).join(', ');
      return [commented(`function ${name}(${list}): ${type}`, declaration, file)];
    }
    case 'struct':
      return [{ line: `struct ${name}` }, ...members.flatMap((field, index) => fieldsOf(name, field, index, file))];
    case 'enum':
      return members.map((value) => ({ line: `enum ${name || '(unnamed)'} ${value.name} = ${value.type}` }));
    default:
      return [{ line: `${kind} ${name} = ${type}` }];
  }
}

/**
 * Fields are numbered, so that one can be added only at the end. The members of a union share its number.
 * @param {string} struct
 * @param {Declaration} field
 * @param {number} index
 * @param {string} file
 * @returns {Entry[]}
 */
function fieldsOf(struct, field, index, file) {
  if (field.kind === 'struct') return field.members.flatMap((member) => fieldsOf(struct, member, index, file));
  return [commented(`struct ${struct} #${index} ${field.name}: ${field.type}`, field, file)];
}

/**
 * @param {string} line
 * @param {Declaration} declaration
 * @param {string} file
 * @returns {Entry}
 */
function commented(line, { isDocumented, firstLine }, file) {
  return isDocumented ? { line } : { line, uncommentedAt: `${file}:${firstLine + 1}` };
}
