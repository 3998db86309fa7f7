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
  const [glue, binary] = await Promise.all([
    import(assetAddress(`${name}.js`)),
    fetch(assetAddress(`${name}_bg.wasm`)),
  ]);
  await glue.default({ module_or_path: binary });
  return glue;
}
