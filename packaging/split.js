/* global REST */

// This goes in front of the page's glue, when its WebAssembly has been cut in two. REST is the second part's address.

/** @type {WebAssembly.Exports} */
let primary;
let isWhole = false;

/** @param {WebAssembly.Module} module */
function join(module) {
  isWhole ||= Boolean(new WebAssembly.Instance(module, { primary }));
}

/** The page awaits this before it does anything that may need the second part. */
globalThis.keyfallRest = async () => join(await WebAssembly.compile(await (await fetch(REST)).arrayBuffer()));

/** Stands in for a function of the second part, should one be called sooner. A call cannot wait, so this blocks. */
export const placeholder = new Proxy({}, {
  get: (_, slot) => (...args) => {
    const request = new XMLHttpRequest();
    request.open("GET", REST, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    const module = new WebAssembly.Module(Uint8Array.from(request.responseText, (byte) => byte.charCodeAt(0)));
    join(module);
    // Joining has put the real functions into the first table that the second part imports.
    return primary[WebAssembly.Module.imports(module).find((part) => part.kind === "table").name].get(Number(slot))(...args);
  },
});

/** @param {WebAssembly.Exports} exports */
export function keepExports(exports) {
  primary = exports;
}
