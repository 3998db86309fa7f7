// Assets are beside the page, under names with a hash in them, or else inside the single file.
/* exported assetAddress, assetText, loadProgram */

const KINDS = { js: "text/javascript", css: "text/css", txt: "text/plain" };

/** @param {string} name */
function assetAddress(name) {
  const embedded = document.getElementById(name)?.textContent;
  if (embedded === undefined) {
    return new URL(document.querySelector(`meta[name="asset ${name}"]`).content, location.href).href;
  }
  if (name.endsWith(".wasm")) return `data:application/wasm;base64,${embedded}`;
  return `data:${KINDS[name.split(".").at(-1)]};charset=utf-8,${encodeURIComponent(embedded)}`;
}

/** @param {string} name */
async function assetText(name) {
  const response = await fetch(assetAddress(name));
  if (!response.ok || response.headers.get("content-type")?.includes("html")) throw new Error(`${name} is missing`);
  return response.text();
}

/**
 * Fetches a program's two halves at once, and returns what it exports.
 * @param {string} name
 */
async function loadProgram(name) {
  const [source, binary] = await Promise.all([assetText(`${name}.js`), fetch(assetAddress(`${name}_bg.wasm`))]);
  // A browser never tries again to import a module that it once failed to fetch, so the text is fetched apart.
  const glue = await import(URL.createObjectURL(new Blob([source], { type: KINDS.js })));
  await glue.default({ module_or_path: binary });
  return glue;
}
