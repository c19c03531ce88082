// A hook for Node's loader, which sends the package's entry points to their sources.

/** @type {import('node:module').ResolveHook} */
export async function resolve(specifier, context, nextResolve) {
  const found = await nextResolve(specifier, context);
  return { ...found, url: found.url.replace('/dist/wrapper/', '/wasm/src/') };
}
