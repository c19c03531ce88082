// The public surface of the npm package: what its entry points export, and every type that can be reached from that.
//
// A type goes by its name, after that of the first entry point to reach it, as in `2d.Body`. One with no name is written
// `object`, and its members are listed under the way to it, as in `World.getCounters().bodyCount`. No line depends on
// which file holds what. Members tagged `@internal` are left out.
import path from 'node:path';
import ts from 'typescript';
import { INTERFACE_MODULE } from '../../wasm/scripts/interface.js';
import { ROOT } from '../../wasm/scripts/run.js';

/** @import { Entry } from './guard.js' */

/** @typedef {{ name: string, source: string }} EntryPoint Such as `cairn-physics/2d`, and the path of its module. */

const { TypeFlags, SymbolFlags, SignatureKind } = ts;

/**
 * @param {EntryPoint[]} entryPoints The main one first.
 * @returns {Entry[]}
 */
export function describeModules(entryPoints) {
  const { config } = ts.readConfigFile(path.join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, types: [] }, ROOT);
  const sources = entryPoints.map(({ source }) => path.resolve(ROOT, source));
  const program = ts.createProgram(sources, options);
  const walk = new Walk(program);
  entryPoints.forEach(({ name }, index) => walk.addEntryPoint(name, sources[index]));
  return walk.entries;
}

class Walk {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Map<ts.Type, string>} */
  #names = new Map();
  /** @type {(() => void)[]} Named types are described after the entry point's exports all have their names. */
  #waiting = [];
  /** @type {Set<ts.Type>} The nameless types on the way to the present one. */
  #open = new Set();
  #prefix = '';
  #program;
  #checker;

  /** @param {ts.Program} program */
  constructor(program) {
    this.#program = program;
    this.#checker = program.getTypeChecker();
  }

  /**
   * @param {string} entryName
   * @param {string} source
   */
  addEntryPoint(entryName, source) {
    const checker = this.#checker;
    const file = this.#program.getSourceFile(source);
    const module = file && checker.getSymbolAtLocation(file);
    if (!module) throw new Error(`${source} is not a module`);
    this.#prefix = entryName.includes('/') ? `${path.basename(entryName)}.` : '';

    for (const exported of checker.getExportsOfModule(module)) {
      const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      const start = `import { ${exported.name} } from '${entryName}'`;
      if (symbol.flags & SymbolFlags.Type) {
        const name = this.#name(checker.getDeclaredTypeOfSymbol(symbol), exported.name);
        const isClass = (symbol.flags & SymbolFlags.Class) !== 0;
        this.#add(`${start}: ${isClass ? 'class' : 'type'} ${name}`, isClass ? symbol : undefined);
      } else {
        const type = checker.getTypeOfSymbol(symbol);
        this.#waiting.push(() => this.#add(`${start}: ${this.#write(type, this.#prefix + exported.name)}`, symbol));
      }
    }
    while (this.#waiting.length > 0) this.#waiting.shift()?.();
  }

  /**
   * @param {string} line
   * @param {ts.Symbol} [symbol] If it must have a comment.
   */
  #add(line, symbol) {
    const declaration = symbol?.declarations?.[0];
    const hasOwn = Boolean(symbol?.getDocumentationComment(this.#checker).length);
    if (!declaration || hasOwn || hasCommentElsewhere(declaration)) {
      this.entries.push({ line });
      return;
    }
    const file = declaration.getSourceFile();
    const lineNumber = file.getLineAndCharacterOfPosition(declaration.getStart()).line + 1;
    this.entries.push({ line, uncommentedAt: `${path.relative(ROOT, file.fileName)}:${lineNumber}` });
  }

  /**
   * @param {ts.Type} type
   * @param {string} ownName
   */
  #name(type, ownName) {
    let name = this.#names.get(type);
    if (name) return name;
    const fresh = (name = this.#prefix + ownName);
    this.#names.set(type, name);
    this.#waiting.push(() => (type.isClass() ? this.#addClass(type, fresh) : this.#addAlias(type, fresh)));
    return name;
  }

  /**
   * @param {ts.Type} type
   * @param {string} name
   */
  #addAlias(type, name) {
    const isGeneric = (type.flags & TypeFlags.Instantiable) !== 0;
    const resolved = (isGeneric && this.#checker.getBaseConstraintOfType(type)) || type;
    for (const choice of this.#choicesOf(resolved, name)) this.#add(`${name} = ${choice}`);
  }

  /**
   * @param {ts.InterfaceType} type
   * @param {string} name
   */
  #addClass(type, name) {
    const bases = this.#checker.getBaseTypes(type).flatMap((base) => (base.isIntersection() ? base.types : [base]));
    const isForeignClass = (/** @type {ts.Type} */ base) => !base.aliasSymbol && this.#isForeign(base.symbol);
    const publicBases = bases.filter((base) => this.#names.has(base) || isForeignClass(base));
    for (const base of publicBases) this.#add(`${name} extends ${this.#write(base, name)}`);
    this.#addMembers(without(type.getProperties(), publicBases), name);

    const statics = this.#checker.getTypeOfSymbol(type.symbol);
    this.#addMembers(statics.getProperties(), `static ${name}`);
    for (const signature of statics.getConstructSignatures()) {
      if (!signature.declaration || !ts.isConstructorDeclaration(signature.declaration)) continue;
      if (isInternal(signature.declaration)) continue;
      this.#add(`new ${name}(${this.#writeParameters(signature, `new ${name}`)})`);
    }
  }

  /**
   * @param {ts.Symbol[]} members
   * @param {string} owner
   */
  #addMembers(members, owner) {
    for (const member of members) {
      const isHidden = /^(#|prototype$)/.test(member.name) || member.declarations?.some(isInternal);
      if (isHidden || this.#isForeign(member)) continue;
      const route = `${owner}.${member.name.replace(/^__@(\w+)@\d+$/, '[Symbol.$1]')}`;
      const type = this.#checker.getTypeOfSymbol(member);
      const isOptional = (member.flags & SymbolFlags.Optional) !== 0;
      const written = this.#write(type, route, isOptional);
      const isMethod = !isOptional && type.getCallSignatures().length > 0 && /^[(<]/.test(written);
      // The literal that tells the members of a union apart says what it is.
      const needsComment = !(type.flags & (TypeFlags.Literal | TypeFlags.Undefined));
      this.#add(`${route}${isMethod ? '' : isOptional ? '?: ' : ': '}${written}`, needsComment ? member : undefined);
    }
  }

  /**
   * A type as it appears in a line. What it holds gets lines of its own.
   * @param {ts.Type} type
   * @param {string} route To the type, under which its members go if it has no name.
   * @param {boolean} isOptional
   * @returns {string}
   */
  #write(type, route, isOptional = false) {
    const known = this.#nameOf(type);
    if (known) return known;
    if (this.#open.has(type)) return 'itself';
    this.#open.add(type);
    const choices = this.#choicesOf(type, route).filter((choice) => !isOptional || choice !== 'undefined');
    this.#open.delete(type);
    if (choices.length <= 1) return choices[0] ?? 'undefined';
    return choices.map((choice) => (/^[(<]/.test(choice) ? `(${choice})` : choice)).join(' | ');
  }

  /** @param {ts.Type} type */
  #nameOf(type) {
    if (this.#names.has(type)) return this.#names.get(type);
    const symbol = type.isClass() ? type.symbol : type.aliasTypeArguments ? undefined : type.aliasSymbol;
    if (!symbol) return undefined;
    return this.#isForeign(symbol) ? symbol.name : this.#name(type, symbol.name);
  }

  /**
   * The members of a union, sorted, or else the one type.
   * @param {ts.Type} type
   * @param {string} route
   * @returns {string[]}
   */
  #choicesOf(type, route) {
    if (!type.isUnion()) return [this.#spell(type, route)];
    // The compiler flattens unions, and keeps them as they were written only here.
    const { origin } = /** @type {{ origin?: ts.Type }} */ (type);
    const members = origin?.isUnion() ? origin.types : type.types;
    const choices = members.map((member) => this.#write(member, route + this.#tagOf(member)));
    const isBoolean = choices.includes('true') && choices.includes('false');
    return [...new Set(choices.map((each) => (isBoolean ? each.replace(/^(true|false)$/, 'boolean') : each)))].sort();
  }

  /**
   * What tells a member of a union from the others, such as `<'sphere'>`.
   * @param {ts.Type} type
   */
  #tagOf(type) {
    const fields = this.#checker.getPropertiesOfType(type).filter(({ name }) => name === 'type' || name === 'status');
    const tag = fields.map((field) => this.#checker.getTypeOfSymbol(field)).find((each) => each.isStringLiteral());
    return tag ? `<'${tag.value}'>` : '';
  }

  /**
   * @param {ts.Type} type Not a union.
   * @param {string} route
   * @returns {string}
   */
  #spell(type, route) {
    const checker = this.#checker;
    if (type.isStringLiteral()) return `'${type.value}'`;
    if (type.flags & TypeFlags.TypeParameter) return type.symbol.name;
    if (type.flags & TypeFlags.Instantiable) {
      const bound = checker.getBaseConstraintOfType(type);
      return bound && bound !== type ? this.#write(bound, route) : 'unknown';
    }
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection))) return checker.typeToString(type);

    const isTuple = checker.isTupleType(type);
    const signatures = checker.getSignaturesOfType(type, SignatureKind.Call);
    if (isTuple || (type.symbol?.flags & (SymbolFlags.Class | SymbolFlags.Interface) && this.#isForeign(type.symbol))) {
      const isCollection = isTuple || /^(Readonly)?(Array|ArrayLike|Iterable|Map|Set|Promise)$/.test(type.symbol.name);
      const held = isCollection ? checker.getTypeArguments(/** @type {ts.TypeReference} */ (type)) : [];
      const list = held.map((each) => this.#write(each, `${route}[]`)).join(', ');
      return isTuple ? `[${list}]` : type.symbol.name + (list && `<${list}>`);
    }
    if (signatures.length > 0) return signatures.map((each) => this.#writeSignature(each, route)).join(' & ');

    const parts = type.isIntersection() ? type.types : [];
    const named = parts.filter((part) => this.#nameOf(part));
    const own = without(checker.getPropertiesOfType(type), named);
    this.#addMembers(own, route);
    const names = named.map((part) => this.#nameOf(part)).sort();
    return (own.length > 0 || names.length === 0 ? [...names, 'object'] : names).join(' & ');
  }

  /**
   * @param {ts.Signature} signature
   * @param {string} route
   */
  #writeSignature(signature, route) {
    const generics = (signature.typeParameters ?? []).map((parameter) => {
      const bound = parameter.getConstraint();
      return parameter.symbol.name + (bound ? ` extends ${this.#write(bound, route)}` : '');
    });
    const result = this.#write(signature.getReturnType(), `${route}()`);
    const start = generics.length > 0 ? `<${generics.join(', ')}>` : '';
    return `${start}(${this.#writeParameters(signature, route)}) => ${result}`;
  }

  /**
   * @param {ts.Signature} signature
   * @param {string} route
   */
  #writeParameters(signature, route) {
    const parameters = signature.parameters.map((parameter) => {
      const node = parameter.valueDeclaration;
      const isDeclared = node !== undefined && ts.isParameter(node);
      const isOptional = isDeclared && this.#checker.isOptionalParameter(node);
      const name = parameter.name.replace(/^__\d+$/, 'options');
      const type = this.#write(this.#checker.getTypeOfSymbol(parameter), `${route}(${name})`, isOptional);
      return `${isDeclared && node.dotDotDotToken ? '...' : ''}${name}${isOptional ? '?' : ''}: ${type}`;
    });
    return parameters.join(', ');
  }

  /**
   * Whether it is the language's, or another package's.
   * @param {ts.Symbol | undefined} symbol
   */
  #isForeign(symbol) {
    return symbol?.declarations?.[0]?.getSourceFile().fileName.includes('/node_modules/') ?? false;
  }
}

/**
 * The members that none of the types has a line for already.
 * @param {ts.Symbol[]} members
 * @param {ts.Type[]} types
 */
function without(members, types) {
  const listed = new Set(types.flatMap((type) => type.getProperties()).flatMap((member) => member.declarations ?? []));
  return members.filter((member) => !member.declarations?.every((declaration) => listed.has(declaration)));
}

/** @param {ts.Node} declaration */
function isInternal(declaration) {
  return ts.getJSDocTags(declaration).some((tag) => ['internal', 'private'].includes(tag.tagName.text));
}

/**
 * Whether it is described after `@type` or `@returns`. A field of a type that is written inline has no room for a
 * comment, and shares that of the tag or the block that holds it. One that is generated from a C struct has its comment
 * in the header.
 * @param {ts.Node} declaration
 */
function hasCommentElsewhere(declaration) {
  if (declaration.getSourceFile().fileName.endsWith(INTERFACE_MODULE)) return true;
  if (ts.isPropertySignature(declaration)) {
    return Boolean(ts.findAncestor(declaration, (node) => Boolean('comment' in node && node.comment)));
  }
  return Boolean(ts.getJSDocTypeTag(declaration)?.comment ?? ts.getJSDocReturnTag(declaration)?.comment);
}
