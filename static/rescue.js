// What is left to say when the WebAssembly cannot: that it never started, or that it has stopped.

/** @param {string} id */
function replacePage(id) {
  document.body.replaceChildren(document.getElementById(id).content.cloneNode(true));
  return document.querySelector(".rescue");
}

/** @param {"fetch" | "browser"} cause */
function sayItNeverStarted(cause) {
  const page = replacePage("not-started");
  page.querySelectorAll("[data-cause]").forEach((line) => (line.hidden = line.dataset.cause !== cause));
  page.querySelector("button").onclick = () => location.reload();
}

/** Hands back the text that the page last left in `keyfallScript`. */
function sayItHasStopped() {
  const page = replacePage("rescue");
  const script = globalThis.keyfallScript ?? "";
  page.querySelector("textarea").value = script;
  page.querySelector("a").href = URL.createObjectURL(new Blob([script]));
  // The address could lead straight back to the fault.
  page.querySelector("button").onclick = () => {
    history.pushState(null, "", "#/sandbox?scenario=empty");
    location.reload();
  };
}

/** @param {ErrorEvent & PromiseRejectionEvent} event */
function rescue(event) {
  const error = event.error ?? event.reason;
  // The page empties the body when it starts.
  const hasStarted = !document.querySelector("body > noscript");
  if (document.querySelector(".rescue")) return;
  if (error instanceof WebAssembly.RuntimeError) sayItHasStopped();
  else if (!hasStarted && event.target instanceof HTMLScriptElement) sayItNeverStarted("fetch");
  else if (error && !hasStarted) {
    // A page of HTML in place of the WebAssembly fails to compile too, at its very first bytes.
    sayItNeverStarted(error instanceof WebAssembly.CompileError && !/magic/.test(error.message) ? "browser" : "fetch");
  }
}

// A script that fails to load says so only to itself, and to those who listen on the way down.
addEventListener("error", rescue, true);
addEventListener("unhandledrejection", rescue);
// A page that has stopped must not take back its mark on the document that stopped it.
addEventListener("pagehide", (event) => document.querySelector(".rescue") && event.stopImmediatePropagation());
