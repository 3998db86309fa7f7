// If the WebAssembly stops, nothing in it can run again. This says so, and hands back the script that the page last
// left in `keyfallScript`.
for (const kind of ["error", "unhandledrejection"]) {
  addEventListener(kind, (event) => {
    if (!((event.error ?? event.reason) instanceof WebAssembly.RuntimeError) || document.querySelector(".rescue")) return;
    const [page, script] = [document.getElementById("rescue").content.cloneNode(true), globalThis.keyfallScript ?? ""];
    page.querySelector("textarea").value = script;
    page.querySelector("a").href = URL.createObjectURL(new Blob([script]));
    // The address, and the Sandbox that the tab remembers, would lead straight back to the fault.
    page.querySelector("button").onclick = () => {
      history.pushState(null, "", "#/sandbox?scenario=empty&fresh=1");
      location.reload();
    };
    document.body.replaceChildren(page);
  });
}
