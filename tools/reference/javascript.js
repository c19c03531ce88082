// The JavaScript reference, by TypeDoc, from the source.
import path from 'node:path';
import { Application, Converter, ReflectionKind } from 'typedoc';
import { ROOT, TaskError } from '../../wasm/scripts/run.js';

/** @import { DeclarationReflection, ProjectReflection } from 'typedoc' */
/** @import { EntryPoint } from '../surface/javascript.js' */

/** The parameters by which a constructor that is inherited from a table of methods is known. */
const WORKINGS = /^(table|inner)$/;

/**
 * @param {EntryPoint[]} entryPoints
 * @param {string} folder
 */
export async function writeModules(entryPoints, folder) {
  const names = new Map(entryPoints.map(({ name, source }) => [path.basename(source, '.js'), name]));
  const app = await Application.bootstrapWithPlugins({
    name: 'Cairn from JavaScript',
    entryPoints: entryPoints.map(({ source }) => path.join(ROOT, source).replaceAll('\\', '/')),
    tsconfig: path.join(ROOT, 'tools/reference/tsconfig.json'),
    plugin: ['typedoc-plugin-missing-exports'],
    navigationLinks: { 'C reference': '../c/index.html' },
    readme: 'none',
    includeHierarchySummary: false,
    navigation: { includeGroups: true },
    sort: ['kind', 'source-order'], // a comment may lean on the one before
    disableSources: true,
    excludeExternals: true,
    excludeInternal: true,
    skipErrorChecking: true, // `npm run lint` does that, with the compiler that the package is built by
    validation: { notExported: false },
    logLevel: 'Warn',
  });
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.getChildrenByKind(ReflectionKind.Module))
      module.name = names.get(module.name) ?? module.name;
  });
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => hideWorkings(project));
  app.converter.on(Converter.EVENT_END, ({ project }) => hideInheritance(project));
  const project = await app.convert();
  if (project) {
    app.validate(project);
    await app.generateDocs(project, folder);
  }
  if (!project || app.logger.hasErrors() || app.logger.hasWarnings()) throw new TaskError('TypeDoc found faults.');
}

/**
 * Of what is not exported, users need the types that calls take and give, but not the classes that ours are built from.
 * @param {ProjectReflection} project
 */
function hideWorkings(project) {
  for (const each of reflectionsOf(project, ReflectionKind.Constructor)) {
    if (WORKINGS.test(each.signatures?.[0].parameters?.[0]?.name ?? '')) project.removeReflection(each);
  }
  for (const module of reflectionsOf(project, ReflectionKind.Module).filter(({ name }) => name === '<internal>')) {
    module.name = 'other types';
    const workings = module.getChildrenByKind(ReflectionKind.Class | ReflectionKind.Function | ReflectionKind.Variable);
    for (const each of workings) project.removeReflection(each);
  }
}

/**
 * Each class lists all its members, and its base may be a whole table of methods, which TypeDoc would quote for each.
 * @param {ProjectReflection} project
 */
function hideInheritance(project) {
  for (const each of reflectionsOf(project, ReflectionKind.All)) {
    each.inheritedFrom = each.overwrites = each.extendedTypes = each.extendedBy = each.typeHierarchy = undefined;
    if (each.defaultValue === '...') each.defaultValue = undefined;
  }
}

/**
 * @param {ProjectReflection} project
 * @param {ReflectionKind} kind
 */
function reflectionsOf(project, kind) {
  return /** @type {DeclarationReflection[]} */ (project.getReflectionsByKind(kind));
}
