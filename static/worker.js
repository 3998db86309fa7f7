/* global wasm_bindgen, WASM, FileReaderSync */

// The page puts the engine's glue and WASM, its address or its bytes, in front of this.
const ready = wasm_bindgen({ module_or_path: WASM });

/**
 * Answers with [isWhole, outcome]. The outcome is null if the engine stopped, as it does when memory runs out.
 * @param {MessageEvent<[string, Blob?]>} message
 */
onmessage = async ({ data: [task, file] }) => {
  try {
    await ready;
    const read = () => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
    postMessage([true, wasm_bindgen.run(task, read, (partial) => postMessage([false, partial]))]);
  } catch {
    postMessage([true, null]);
  }
};
