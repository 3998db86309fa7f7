/* global wasm_bindgen, WASM, FileReaderSync */

// The page puts the engine's glue and WASM, its address or its bytes, in front of this.
const ready = wasm_bindgen({ module_or_path: WASM });

/**
 * Answers with [isWhole, outcome]. The outcome is null if the engine stopped, as it does when memory runs out, and
 * undefined if the engine could not be had.
 * @param {MessageEvent<[string, Blob?]>} message
 */
onmessage = async ({ data: [task, file] }) => {
  if (
    !(await ready.then(
      () => true,
      () => false,
    ))
  )
    return postMessage([true, undefined]);
  try {
    const read = () => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
    postMessage([true, wasm_bindgen.run(task, read, (partial) => postMessage([false, partial]))]);
  } catch {
    postMessage([true, null]);
  }
};
