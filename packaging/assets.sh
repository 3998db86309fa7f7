#!/bin/sh
# Trunk runs this after each build. It adds the texts, and gives them and the Lab's worker a hash in their names, as
# Trunk does for the page's own program. The page finds each name in a <meta> of index.html.
set -eu
site=$TRUNK_STAGING_DIR
packaging/gather-texts.sh "$site"

tags=
for path in "$site"/*.txt "$site/lab.js" "$site/lab_bg.wasm"; do
  name=$(basename "$path")
  hashed=$(printf '%s-%08x.%s' "${name%.*}" "$(cksum <"$path" | cut -d' ' -f1)" "${name##*.}")
  mv "$path" "$site/$hashed"
  tags="$tags<meta name=\"asset $name\" content=\"$hashed\">"
done

# The stylesheets' comments and indentation are of no use to a browser.
sed -e "s|</head>|$tags</head>|" -e 's/^ *//' -e '\|^/\*.*\*/$|d' -e '/^$/d' "$site/index.html" >"$site/index.tagged"
mv "$site/index.tagged" "$site/index.html"
