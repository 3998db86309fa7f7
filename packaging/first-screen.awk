# Lists the functions that the first screen may need, from the call graph that wasm-opt prints.
#
# It follows calls from every export and every function that has an address, and stops at the modules below. A function
# on that border must be #[inline(never)]. A wrong guess costs only time: see split.js.
BEGIN {
  FS = "\""
  later = "^<?(pulldown_cmark|unicase|qrcode)|5d::(lab|lesson|drill|question|headroom|lfu_table|compare|pages|disk|pool|link::Link>::unpack)"
  later = later "|commands::(strings|keys|collections|config|info|help|deadlines|around|omitted)::|load::(traffic|repeat)"
  later = later "|Server>::(free_excess|copy_pages|fork|boot|stop|synchronise|replicate|take_in|give_up)"
  later = later "|frame::around::(caption|outline|path)::|picture::(Side>|Ram>|File>|files)|model::(lab|draft|course)::"
  later = later "|caption::eviction|outline::(eviction|counter|clock|gate)|detail::(Eviction|Bits)>|story::Story>::record"
  later = later "|Incident>::run|Server>::(snapshot|obey|load|flush)|value::(set|hash|list|zset)::|5d::files::|workers::Workers>::hire"
  later = later "|view::(lab|compare|editor|share|about|dialog|markdown|challenge|incident|tree|figures|question|story::story)"
  later = later "|pages::(author|cheat_sheet|class|closing|decks|lesson|worksheet)::|stage::(around|bits|pool|memory|ram|feed|threads)::"
}

# Generic and derived functions are shared, and may bear the name of any of their users.
function is_later(name) {
  if (name ~ /CompStateInner<keyfall_web.*::view::(figures|compare|dialog|lab|tree|editor)::.*::view$/) return 1
  return name ~ later && name ~ /^<*(keyfall_|pulldown_cmark|unicase|qrcode)/ && name !~ /^<[^>]*20as.20core/
}

/ -> / { calls[$2] = calls[$2] "\n" $4; next }
/^  ".*(fillcolor="gray"|rounded)/ { queue[++count] = $2 }
END {
  for (next_up = 1; next_up <= count; next_up++) {
    name = queue[next_up]
    if (seen[name]++ || is_later(name)) continue
    print name
    callees = split(calls[name], callee, "\n")
    for (index_of = 2; index_of <= callees; index_of++) queue[++count] = callee[index_of]
  }
}
