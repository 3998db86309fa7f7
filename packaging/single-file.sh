#!/usr/bin/env bash
# Turns Trunk's output in dist/ into the site, whose WebAssembly comes in two parts, and into the single file.
set -euo pipefail

readonly FEATURES=(--enable-bulk-memory --enable-nontrapping-float-to-int --enable-reference-types)
PAGE=$(echo dist/keyfall-web-*_bg.wasm)
readonly GLUE=${PAGE%_bg.wasm}.js
readonly REST=${PAGE%_bg.wasm}_rest.wasm
readonly WORK=target/packaging
mkdir -p "$WORK"

# Inlining makes the file smaller but its gzip larger.
shrink() { wasm-opt "${FEATURES[@]}" -Oz --one-caller-inline-max-function-size 0 "$1" -o "$2"; }

inline_wasm() {
  printf '\nconst WASM = Uint8Array.from(atob("%s"), (byte) => byte.charCodeAt(0));\n' "$(base64 <"$1" | tr -d '\n')"
}

# The same page with everything inside it, so that it runs from a file.
single_file() {
  sed -e '/<script type="module">/,/<\/script>/d' -e 's/<link rel="\(module\)\{0,1\}preload"[^>]*>//g' -e '/<\/body>/,$d' dist/index.html
  for text in dist/*.txt; do
    printf '<script type="text/plain" id="%s">' "$(basename "$text")"
    cat "$text"
    printf '</script>'
  done
  echo '<script type="text/plain" id="lab-engine">'
  cat dist/lab.js
  inline_wasm dist/lab_bg.wasm
  echo '</script><script type="module">'
  cat "$GLUE"
  shrink "$PAGE" "$WORK/whole.wasm"
  inline_wasm "$WORK/whole.wasm"
  # The page empties the body when it starts.
  echo 'document.head.append(...document.querySelectorAll("script[type=\"text/plain\"]"));'
  echo '__wbg_init({ module_or_path: WASM });</script></body></html>'
}

split() {
  wasm-opt "${FEATURES[@]}" --quiet --print-call-graph "$PAGE" | awk -f packaging/first-screen.awk >"$WORK/first.txt"
  wasm-split "${FEATURES[@]}" --quiet --keep-funcs "@$WORK/first.txt" "$PAGE" -o1 "$WORK/first.wasm" -o2 "$WORK/rest.wasm"
  shrink "$WORK/first.wasm" "$PAGE"
  shrink "$WORK/rest.wasm" "$REST"
  {
    echo "const REST = new URL(\"$(basename "$REST")\", import.meta.url);"
    cat packaging/split.js
    sed -e 's/^\( *\)"\.\/keyfall-web_bg\.js": import0,/& placeholder,/' -e 's/^ *wasm = instance\.exports;/& keepExports(wasm);/' "$GLUE"
  } >"$WORK/glue.js"
  mv "$WORK/glue.js" "$GLUE"
}

single_file >dist/keyfall.html
split
