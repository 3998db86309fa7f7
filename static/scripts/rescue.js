// What is left to say when the WebAssembly cannot: that it never started, or that it has stopped.
/* exported sayItNeverStarted */

/** @param {string} id */
function replacePage(id) {
  document.documentElement.classList.remove("leaving");
  document.body.replaceChildren(document.getElementById(id).content.cloneNode(true));
  return document.querySelector(".rescue");
}

/** @param {unknown} error */
function sayItNeverStarted(error) {
  // A page of HTML in place of the WebAssembly fails to compile too, at its very first bytes.
  const cause = error instanceof WebAssembly.CompileError && !/magic/.test(error.message) ? "browser" : "fetch";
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
  if (error instanceof WebAssembly.RuntimeError && !document.querySelector(".rescue, .exhibit")) sayItHasStopped();
}

addEventListener("error", rescue);
addEventListener("unhandledrejection", rescue);
// A page that has stopped must not take back its mark on the document that stopped it.
addEventListener("pagehide", (event) => document.querySelector(".rescue") && event.stopImmediatePropagation());
