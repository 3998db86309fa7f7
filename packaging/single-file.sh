#!/usr/bin/env bash
# Writes dist/keyfall.html: the site in dist/ with everything inside it, so that it runs from a file.
set -euo pipefail

PAGE=$(echo dist/keyfall-web-*_bg.wasm)

inline_wasm() {
  printf '\nconst WASM = Uint8Array.from(atob("%s"), (byte) => byte.charCodeAt(0));\n' "$(base64 <"$1" | tr -d '\n')"
}

{
  sed -e '/<script type="module">/,/<\/script>/d' -e 's/<link rel="\(module\)\{0,1\}preload"[^>]*>//g' -e '/<\/body>/,$d' dist/index.html
  for text in dist/*.txt; do
    printf '<script type="text/plain" id="%s">' "$(basename "${text%-*}").txt"
    cat "$text"
    printf '</script>'
  done
  echo '<script type="text/plain" id="lab-engine">'
  cat dist/lab-*.js
  inline_wasm dist/lab_bg-*.wasm
  echo '</script><script type="module">'
  cat "${PAGE%_bg.wasm}.js"
  inline_wasm "$PAGE"
  # The page empties the body when it starts.
  echo 'document.head.append(...document.querySelectorAll("script[type=\"text/plain\"]"));'
  echo '__wbg_init({ module_or_path: WASM });</script></body></html>'
} >dist/keyfall.html
