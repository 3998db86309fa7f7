### Captions, outlines and errors.
### A phrase between <tone> and </> takes that tone's colour: alive, stale, look, gone, victim, refused, or b for bold.
### "yes" and "no" selectors carry facts of the step. Key names and commands arrive already marked as code.

value = { $value }
answer = { $yes ->
    [yes] yes
   *[no] no
}
unit-micros = { $amount } µs
unit-millis = { $amount } ms
unit-seconds = { $amount } s
unit-minutes = { $amount } min
unit-hours = { $amount } h
unit-days = { $amount } days

## A command looks for a key

lookup = { $found ->
    [yes] { $command } <look>finds { $key }</> in the main dict. Before using a key, Redis always asks whether it has a deadline.
   *[no] { $command } looks in the one bucket where { $key } could be, and it is <b>not there</>.
}
deadline-passed = The expires dict gives { $key } a deadline of { $deadline }. That was <stale>{ $late } ago</>, so the value must not be used.
lazily-expired = { $key } is <gone>deleted on the spot</>, from both dicts. This is lazy expiry: the command that meets a dead key clears it.

## The 24 bits

decayed = { $key } has been idle for { $minutes } min and loses a point { $period ->
    [1] a minute
   *[other] every { $period } min
}: <b>{ $from } decays to { $to }</>. Redis works that out only now, on use.
rolled-certain = { $young ->
    [yes] The counter of { $key } is { $counter }. Up to 5, where new keys start, <alive>every use counts</>.
   *[no] With lfu-log-factor 0 <alive>every use counts</>, so the counter of { $key } rises from { $counter }.
}
rolled = At { $counter }, a use of { $key } counts <b>1 time in { $odds }</>. { $won ->
    [yes] The roll, { $roll }, is below { $chance }: <alive>this one counts</>.
   *[no] The roll, { $roll }, is not below { $chance }: <gone>the counter stays</>.
}
touched-lfu = { $won ->
    [yes] The bits flip: { $key } now holds <alive>counter { $counter }</>, stamped with this minute, { $minute }.
   *[no] { $key } stores counter { $counter }, stamped with this minute, { $minute }. Decay is counted from here.
}
touched-lru = The LRU clock is <look>copied into the 24 bits</> of { $key }, so its idle time drops from { $idle } to 0. No list is reordered.
touched-same-second = { $key } was already used in this second of the LRU clock, so its <b>24 bits stay the same</>.

## The expiry cycle

cycle-slow = The cron ticks, as it does { $hz ->
    [one] once
   *[other] { $hz } times
} a second, and <look>starts the expiry cycle</>. It may take { $budget }, which is { $percent }% of a tick.
cycle-fast = The last cycle ran out of time, so before Redis waits for commands it fits in a <look>fast cycle</> of { $budget }.
too-sparse = In db { $db }, expires has { $keys } keys in { $buckets } buckets. That is <b>under 1% full</>, so the cycle leaves it until it shrinks.
sampled = { $cursor ->
    [yes] The cursor reaches { $key }, key { $nth } of this round.
   *[no] Random draw { $nth } lands on { $key }.
} { $expired ->
    [yes] It <stale>expired { $span } ago</>, so it is deleted.
   *[no] It has <alive>{ $span } to live</>, so it stays.
}
round-sampled = Round { $round } { $cursor ->
    [yes] takes <look>the next { $sampled } { $sampled ->
        [one] key
       *[other] keys
    }</> at the cursor.
   *[no] makes <look>{ $sampled } random { $sampled ->
        [one] draw
       *[other] draws
    }</>.
} { $expired ->
    [0] <alive>None has expired</>, so nothing is deleted.
    [one] <stale>1 had expired</> and is deleted.
   *[other] <stale>{ $expired } had expired</> and are deleted.
}
judged-share = { $expired } of { $sampled } is <stale>{ $percent }% expired</>. { $again ->
    [yes] That is above the { $limit }% that Redis tolerates, so there are probably more: it <b>goes again</>.
   *[no] That is not above the { $limit }% that Redis tolerates, so more work would find little: it <b>stops</>.
}
judged-count = <stale>{ $expired } of { $sampled }</> had expired. { $again ->
    [yes] That is more than { $limit }, a quarter of a full sample, so there are probably more: it <b>goes again</>.
   *[no] That is not more than { $limit }, a quarter of a full sample, so more work would find little: it <b>stops</>.
}
judged-empty = This round met only empty buckets, which tells Redis nothing, so it <b>goes again</>.
judged-nothing-left = <stale>{ $expired } of { $sampled }</> had expired, which calls for another round. But { $left ->
    [0] no key with a TTL is left to sample
   *[other] the table is now too sparse to sample
}, so it <b>stops</>.
judged-folded = On to round { $rounds }: { $judgement }
out-of-time = By round { $rounds } the sample is still <stale>{ $percent }% expired</>, but the cycle has used { $elapsed } of its { $budget }. It <b>stops, out of time</>, to let clients in.
cycle-cut = This cycle freed <gone>{ $expired } keys</> and left the rest. The next one <b>carries on</> from there.
cycle-ended = The cycle freed <gone>{ $expired } { $expired ->
    [one] key
   *[other] keys
}</> in { $elapsed }. { $left ->
    [0] No expired key is left.
    [one] <stale>1 expired key remains</>, which Redis does not know.
   *[other] <stale>{ $left } expired keys remain</>, which Redis does not know.
}

## Eviction

score-idle = idle { $span }
score-counter = counter { $counter }
score-ttl = { $past ->
    [yes] expired { $span } ago
   *[no] { $span } to live
}
score-foreign = a score left by another policy
over-limit = Memory is <refused>{ $excess } over the limit</>. Redis checks before every command, so { $command } has to wait.
over-limit-timer = Memory is <refused>{ $excess } over the limit</>, so the eviction timer runs without waiting for a command.
drawn = The sampler walks on to <look>{ $key }</> ({ $score }), key { $nth } of this sample.
sample-all = { $count ->
    [one] Only <look>one key</> is a candidate, so it is the whole sample.
   *[other] Only <look>{ $count } keys</> are candidates, so the sample is as large as it can be.
}
sample-drawn = Ranking all { $all } { $volatile ->
    [yes] keys with a TTL
   *[no] keys
} each time would be slow, so Redis <look>samples { $count }</> from neighbouring buckets.
offer-kept = { $key } ({ $score }) { $filled ->
    [yes] <look>takes the pool's last free place</>.
   *[no] <look>joins the pool</>, which has room.
} { $behind ->
    [0] It is the best candidate so far, so it goes on the right.
    [one] One better candidate stays to its right.
   *[other] { $behind } better candidates stay to its right.
}
offer-pushed = { $key } ({ $score }) <look>joins the full pool</>{ $behind ->
    [0] , as its best candidate.
   *[other] , with { $behind } ahead of it.
} The weakest, { $other }, falls off the left end.
offer-tied = { $same ->
    [yes] { $key } ({ $score }) is in the pool already, but Redis does not check: it <look>takes a second place</>.
   *[no] { $key } ({ $score }) <look>joins the pool</> in a <b>tie</> with { $other }. The newcomer goes to the left, and so leaves later.
}
offer-dropped = { $key } ({ $score }) is <gone>dropped</>: it is no better a candidate than any of the { $places } in the pool.
ghost = The pool's best entry is a <gone>ghost</>: { $key } is no longer a candidate, and nothing told the pool. Redis tries the next.
chosen = <victim>{ $key } is the victim</>, the best in the pool ({ $score } when sampled). { $remark }
remark-outdated = That score is old. It is really { $score }, but Redis does not look again.
remark-tie = It ties with its neighbour, and was offered first.
remark-ghosts = { $ghosts ->
    [one] One entry ahead of it named a key already gone.
   *[other] { $ghosts } entries ahead of it named keys already gone.
}
remark-sample = { $fresh ->
    [yes] It came with this sample.
   *[no] The pool remembered it from an earlier sample.
}
chosen-random = <victim>{ $key } is the victim</>, drawn at random from { $volatile ->
    [yes] the keys with a TTL
   *[no] all keys
}. There is no score and no pool.
evicted = <victim>{ $key } is evicted</>, which frees { $freed }. { $enough ->
    [yes] That is enough, and Redis frees no more than it must.
   *[no] Memory is still { $short } over, so Redis needs another victim.
}
eviction-folded = It went on the same way. In all, <victim>{ $victims } keys were evicted</> to free { $freed }.
eviction-unfinished = After <victim>{ $victims } evictions</>, the { $limit } allowed are up. Commands go through, <b>even writes</>, and a timer carries on.
failed-noeviction = The policy is noeviction, so Redis <refused>may not evict anything</> and stays over the limit.
failed-volatile = { $policy } may evict only keys with a TTL, and <refused>none is left</>. The other { $keys } are permanent, so Redis stays over the limit.
failed-empty = <refused>No key is left to evict</>, and the empty server alone takes { $used }. The limit is below that.
gate = { $refused ->
    [yes] Now the command's own flag decides. { $command } <refused>can add data</>, so it may not run.
   *[no] Now the command's own flag decides. { $command } <alive>cannot add data</>, so it runs, full or not.
}
gate-queueing = Inside MULTI, queueing a command takes memory, so <refused>even { $command } is refused</>.

## Replies. $why is one of the why- entries.

reply = { $command } answers { $reply }. { $why }
reply-long = { $command } gives a long reply. { $why }
reply-error = { $command } fails with { $reply }
reply-refused-node = { $command } is <refused>refused with OOM</> by node { $node }, which owns its slot and is full. Room on the other nodes is no help.
reply-refused = { $command } is <refused>refused with OOM</> and writes nothing. Reads still work, and so does DEL, which is the way out.
why-allowed = { $over ->
    [yes] Memory is still over the limit, but only commands that add data are refused.
   *[no] That takes memory <alive>back under the limit</>, so writes will work again.
}
why-evictable = Memory is still over the limit, but the policy now has keys to evict, so <alive>the next command makes room</>.
why-overshoot = It leaves memory <refused>{ $excess } over the limit</>: Redis checks only before a command, so the next one pays.
why-expired = { $count ->
    [one] To the client, the expired key <b>was never there</>.
   *[other] On its way it deleted <gone>{ $count } expired keys</>.
}
why-waited = It had to wait for <victim>{ $victims } { $victims ->
    [one] eviction
   *[other] evictions
}</> first.
why-dbsize = It only reads the dict's size, so it counts <stale>{ $stale } expired { $stale ->
    [one] key
   *[other] keys
}</> too.
why-keys = It passes over <stale>{ $stale } expired { $stale ->
    [one] key
   *[other] keys
}</>, but deletes none.
why-renewed = The <b>deadline of { $key } is overwritten</>, and is now { $left } away. There is no timer to move.
why-unlinked = A value of one or a few allocations is <b>freed on the spot</>, since handing it over would cost more.
remark-expired = It happens to have expired, which played no part.
why-deadline = { $key } gets a <b>deadline in the expires dict</>, { $left } from now. No timer is set.
why-born-stale = Its deadline is in the past, so { $key } is stored <stale>already expired</>.
why-permanent = { $replaced ->
    [yes] Replacing the whole value <b>drops the TTL</>, so { $key } is now permanent.
   *[no] { $key } leaves the expires dict and is now <b>permanent</>.
}
why-deleted = It removed <gone>{ $count } { $count ->
    [one] key
   *[other] keys
}</>, which counts as neither an expiry nor an eviction.
why-created = { $key } is new, and takes { $bytes } of memory.
why-created-lfu = { $key } starts with <b>counter { $counter }</>, so that it is not evicted before anyone can read it.
why-changed = { $volatile ->
    [yes] The value changes and the <b>TTL stays</>.
   *[no] The value changes in place.
}
why-missing = There is no key { $key }.
why-found = { $touched ->
    [yes] The key is <alive>alive</>, and this counts as a use of it.
   *[no] The key is <alive>alive</>. Asking about a key does not count as a use.
}
why-several = Of the { $asked } keys that it names, <b>{ $found ->
    [0] none is
    [one] 1 is
   *[other] { $found } are
} there</>.
why-no-deadline = That means the key is there, but has <b>no deadline</>.
why-ttl = That is its deadline, { $deadline }, less the time now. Asking does not count as a use.
why-freq = { $lost ->
    [0] That is the <b>stored counter</>. Asking does not count as a use.
   *[other] The stored { $stored } <b>less { $lost }</> for { $minutes } idle min. Asking stores nothing.
}
why-idle = That is the LRU clock <b>less the key's 24 bits</>, in seconds. Asking does not count as a use.
why-nothing = { "" }

## Directives. $state is one of the state- entries.

begin = Redis holds <b>{ $keys } { $keys ->
    [one] key
   *[other] keys
}</>, { $volatile ->
    [0] none
   *[other] { $volatile }
} with a TTL. { $state }
begin-empty = The server holds <b>no keys</>, and already uses { $used } for itself.
state-over = The last write left memory <refused>{ $excess } over the limit</>.
state-stale = <stale>{ $stale } { $stale ->
    [one] key has expired</> but is
   *[other] keys have expired</> but are
} still in memory, unknown to Redis.
state-room = There is { $room } of room under the limit.
state-calm = { "" }
version = From here on the server follows the rules of <b>Redis { $version }</>.
seed = Random choices now come from seed { $seed }.
clock = The server starts at Unix time { $seconds }.
clients = { $count } clients are connected. With dynamic-hz, ticks speed up beyond 200 clients a tick.
databases = The server has { $count } databases, and a tick visits at most 16.
waited = <b>{ $span }</> went by.{ $what } { $state }
wait-off = { " " }The sweep is off.
wait-no-tick = { " " }No tick fell due.
wait-evicted = { " " }The timer evicted <victim>{ $evicted }</>.
wait-swept = { " " }In { $ticks } { $ticks ->
    [one] tick
   *[other] ticks
} the sweep { $expired ->
    [0] met no expired key.
    [one] freed <gone>1 key</>.
   *[other] freed <gone>{ $expired } keys</>.
}
filled = <b>{ $count } { $count ->
    [one] write
   *[other] writes
}</> took { $span }. { $cost }
traffic = <b>{ $count } requests</> took { $span }, and <alive>{ $percent }% of reads hit</>. { $cost }
repeated = { $command } ran <b>{ $count } times</>. { $cost }
load-refused = <refused>{ $refused } got OOM</>.
load-evicted = Making room cost <victim>{ $evicted } { $evicted ->
    [one] eviction
   *[other] evictions
}</>.
load-counter = The counter of { $key } is <b>{ $counter }</>, since each point is harder to win than the last.
no-more = No { $mark ->
    [expiry] key expires
    [eviction] key is evicted
    [refusal] command is refused
    [query] read goes to the database
   *[increment] counter goes up
} in the rest of this script.

## A key's story

story-written = { $created ->
    [yes] Created.
   *[no] Given a new value.
}
story-used = Used.
story-counted = Used, with the counter then at { $counter }.
story-decayed = Decayed from { $from } to { $to }.
story-deadline = Deadline set to { $deadline }.
story-persisted = TTL removed.
story-sampled = Sampled by the sweep, and found <alive>alive</>.
story-offered = { $kept ->
    [yes] Sampled, and <look>kept in the pool</> ({ $score }).
   *[no] Sampled, but not kept in the pool ({ $score }).
}
story-pushed-out = Pushed out of the pool by a better candidate.
story-missed = Asked for, and missed.
story-deleted = <gone>Deleted</> by a command.
story-flushed = <gone>Flushed</> with its database.
story-expired-lazily = <gone>Deleted lazily</> by a command, { $late } after its deadline.
story-swept = <gone>Deleted by the sweep</>, { $late } after its deadline.
story-evicted = <victim>Evicted</> by { $policy }.

## Outlines: pseudocode, at most about 28 characters a line

outline-budget = set the time budget
outline-each-db = for each database
outline-repeat = repeat
outline-round = round { $round }
outline-scan = take ~{ $keys } keys at cursor
outline-draw = draw { $keys } random keys
outline-delete-expired = delete the expired
outline-every-16th = on every 16th round:
outline-over-budget = stop if over budget
outline-while = while expired > { $limit }
outline-remember-db = note where to go on
outline-find = find key in main dict
outline-find-deadline = find it in expires
outline-if-past = if now > deadline
outline-delete-both = delete from both
outline-as-missing = answer as if missing
outline-use = otherwise use the value
outline-need = need = used − limit
outline-while-short = while freed < need
outline-give-up = no candidates? give up
outline-pick = draw a random key
outline-sample = sample a few keys
outline-offer = offer each to pool
outline-kept = { $kept } kept
outline-take-best = take the pool's best
outline-delete-victim = delete it
outline-yield = out of time? go on later
outline-idle-minutes = idle = minute − stamp
outline-decay = c = counter − idle / decay
outline-odds = n = (c − 5) × factor + 1
outline-roll = if random() < 1/n
outline-increment = c = c + 1
outline-store = store the minute and c
outline-on-tick = on each tick:
outline-clock = clock = seconds
outline-on-use = on each use of a key:
outline-copy-clock = bits = clock
outline-on-sample = when a key is sampled:
outline-idle = idle = clock − bits
outline-if-over = if used > maxmemory
outline-evict = evict, by the policy
outline-if-failed = if that failed
outline-if-adds = if it can add data
outline-refuse = refuse with OOM
outline-run = run the command

## Errors in scripts

error-at-line = line { $line }: { $cause }
error-quotes = Invalid argument(s): a quote is left open, or has no space after it
error-directive = { $name } is not a directive. These are: { $known }
error-usage = this is written as: { $usage }
error-version = the version must be 5.0 or 7.2, not { $text }
error-number = { $what } takes a whole number from { $low } to { $high }, not { $text }
error-duration = { $text } is not a duration. Give a number and one of ms, s, m, h or d, as in 1500ms
error-too-long = that takes more than the limit of 100 years
error-last-moment = that would take the clock past its limit, the year 2150
error-not-option = { $text } is not an option of the form name=value
error-option = there is no option { $name } here. These are: { $known }
error-option-twice = { $name } is given twice
error-either = give { $one }= or { $other }=, not both
error-jitter = jitter= needs ttl= or at=
error-zero-ttl = ttl= must be at least 1ms
error-size = size takes bytes, such as 100 or 64kb, up to { $most }, not { $text }
error-skew = skew takes a number from 0 to 5, not { $text }
error-pattern = { $text } is not a traffic pattern. These are: zipf uniform scan loop shift recent
error-operation = op takes cache, get, set, renew or del, not { $text }
error-requests = that is more than the limit of { $most } requests
error-keys = that would hold { $keys } keys at once, and the limit here is { $most }
error-budget = that would take more than { $most } of this computer's memory at once, for values, queues and replies
error-draws = with this maxmemory-samples, one eviction would draw more than { $most } keys. Use a smaller sample
error-long-line = a line may be up to { $most }
error-repeat = that command cannot run: { $reply }
error-start-only = this must come before any command or wait
error-not-keys = this is not a text file with one key to a line

## Questions

ask-round = { $expired } of these { $sampled } keys had expired. What does Redis do next?
ask-ending = Round after round finds more. How does this cycle end?
ask-cycle = This cycle is over. When does the sweep next run?
ask-offer = { $key } ({ $score }) is offered to the pool. What happens to it?
ask-victim = Which key does { $policy } evict?
ask-gate = Memory is still over the limit. What happens to { $command }?
ask-odds = The counter of { $key } is { $counter }, and lfu-log-factor is { $factor }. How often does a use add 1?
ask-reply = What will { $command } answer?
choice-key = { $key } ({ $score }{ $state ->
    [expired] , expired
    [spared] , no TTL
   *[other] {""}
})
score-no-ttl = no TTL
choice-again = It samples another round
choice-enough = It stops: few had expired
choice-out-of-time = It stops: its time is up
choice-whole-table = It checks the whole table
choice-nothing-left = It stops, with nothing left to sample
choice-all-gone = It keeps on until it has seen every key
choice-clean-sample = A sample comes up nearly clean
choice-next-tick = At a later tick
choice-fast-cycle = At once, but only briefly
choice-thread = It carries on in another thread
choice-kept = It joins the pool
choice-dropped = It is left out
choice-evicted-now = It is evicted at once
choice-runs = It runs
choice-refused = It is refused with OOM
choice-waits = It waits until there is room
choice-odds = { $odds ->
    [1] Every time
   *[other] 1 time in { $odds }
}
choice-value = The value
choice-nil = <code>(nil)</>
choice-error = An error

## Goals

goal = { $measure } { $comparison } { $wanted }
measure = { $measure ->
    [refused] Commands refused
    [evicted] Keys evicted
    [hit-percent] Percent of reads that hit
    [time-outs] Cycles out of time
    [expired] Keys freed by expiry
    [freeing-ms] Clients' wait for big values, in ms
    [memory] Memory in use, in bytes
    [up] Redis is running (1 is yes)
    [saved] Keys in the RDB
    [queries] Queries to the database
    [queue] The database's longest queue
    [wait-ms] The slowest read, in ms
    [stale-reads] Reads of an old value
    [wrongly-rejected] Real keys turned away
    [late-ms] The latest expired event, in ms
    [stale] Expired keys in memory
    [budget-ms] A cycle's budget, in ms
    [keys] Keys starting with { $key }
    [bytes] Bytes in keys starting with { $key }
    [sweep] The sweep (1 is on)
    [ttl] TTL of { $key }
    [counter] Counter of { $key }
   *[value] Value of { $key }
}

## A lesson drafted from a run

draft-title = My lesson
draft-summary = Say in a sentence what it teaches.
draft-start = Where we start
draft-page = Step { $number }
draft-before = Say what to look at before answering.

## Errors in links and lessons

link-damaged = This link is damaged, or was cut short when it was copied. Ask for it again.
link-newer = This link is in format { $format }, from a newer Keyfall. Open it with the latest version.
link-too-big = A link may hold up to { $most }, and this is more.
compare-invalid = { $name } cannot be compared at { $value }.
lesson-header = a lesson starts with the line @lesson 1
lesson-newer = this lesson is in format { $format }, from a newer Keyfall
lesson-too-big = a lesson may be up to { $most }
lesson-translation = a translation needs the same { $pages } pages as its lesson
lesson-no-title = a lesson needs a title, on a line that starts with # and a space
lesson-no-pages = a lesson needs a page, which starts with ## and a heading
lesson-solution-fails = this challenge's solution does not meet its goals
lesson-no-move = this challenge is solved by doing nothing
lesson-no-goal = a challenge needs at least one @goal
lesson-open-fence = this block is never closed with ```
lesson-keyword = { $name } is not a keyword of lessons, and script lines go inside a ```redis block. The keywords are: { $known }
lesson-one-of = { $what } does not take { $text }. It takes: { $known }
lesson-needs = { $what } must come after { $needs }
lesson-one-stop = a page has one @stop, @walk, @ask or @challenge
lesson-challenge-first = @challenge comes right after its heading
lesson-begin = a lesson needs no @begin: its set-up is whatever comes before the first page
lesson-goal = a goal is a measure, one of = < <= > >=, and a value. The measures are { $measures }, any setting, and with a key: { $keyed }
lesson-never = no "{ $cue }" step happens after the previous page
lesson-long-walk = the walk to "{ $cue }" takes over 200 steps. Use @stop to go straight there
lesson-no-question = there is nothing to ask about this "{ $cue }" step. For a reply, give wrong answers with @choices

## The user's files

file-over-limit = the file is over the limit of { $most }, unpacked
file-too-many = the file is over the limit of { $requests } requests or { $keys } different names
file-broken = the file cannot be read: { $cause }
file-binary = this is not a text file
file-info = this is the output of INFO, which is not read. For settings, use redis.conf or CONFIG GET *
file-is-settings = this looks like settings, not traffic. Give it with --config, or add --plain-keys if these are keys
file-no-requests = there are no keys in it
file-no-settings = it has none of the settings that are simulated
table-no-header = this looks like a table, but no header names a key column. Add one, such as: time,key,size
table-two-keys = the header names two key columns
table-no-key = this row has no key, or one with a line break in it
table-row = this row has { $cells } cells, and the header has { $columns }. A key that holds the separator needs quotes
table-cell = { $text } is not { $what ->
    [size] a size in whole bytes, up to 16 MB, with no separator between thousands
    [ttl] a TTL in seconds, with no separator between thousands
    [time] a time as a plain number, such as Unix seconds
   *[operation] an operation. These are get, set and del
}
time-backwards = the time goes back here. Sort the file by time
time-too-long = this is over ten years after the first line. If the times are not in seconds, name the column time_ms or time_us
monitor-line = this is not a whole line of MONITOR. If the capture was cut off here, delete the line
setting-refused = Redis would refuse this { $name }: { $reason }
setting-shape = { $name } takes one value, after a space. A comment needs a line of its own
lines-used = { $lines } { $lines ->
    [one] line
   *[other] lines
} used, read as { $format ->
    [Keys] one key to a line
    [Table] a table
   *[Monitor] a MONITOR capture
}
lines-skipped = { $lines } skipped: { $cause ->
    [Heading] a title or header
    [NoKey] commands that use no key, such as PING, MULTI and TTL
    [NotModelled] commands that are not modelled
   *[Refused] commands that Redis would have refused
}

## The Lab's runs and findings

run-one-deadline = one deadline
run-jitter = { $seconds } s of jitter
run-samples = { $samples } samples
run-exact = { $baseline ->
    [Lru] exact LRU
    [Lfu] exact LFU
   *[Belady] optimum
}
run-login = { $variant ->
    [lazy] lazy only
    [defaults] defaults
    [tuned] hz 50, effort { $effort }
    [classic] Redis 5.0
    [sliding] sliding { $minutes } min
   *[evict] eviction, no TTL
}
found-wait = With one deadline a client waits up to <b>{ $one }</>, in the queue behind cycles and evictions. With jitter, { $jitter }.
found-stale = In these seconds up to <b>{ $one }</> expired keys sit in memory at once, against { $jitter } with jitter.
found-cpu = The sweep takes up to <b>{ $one }%</> of the thread, against { $jitter }% with jitter.
found-memory = After ten seconds Redis uses { $one }, or { $jitter } with jitter, where some keys have yet to expire.
found-evicted = <b>{ $one }</> live keys are evicted with one deadline, and <b>{ $jitter }</> with jitter. LRU looks at idle time, and never asks whether a key has expired.
found-waste = Expired keys hold <b>{ $usual }%</> of memory at the defaults, { $tuned }% tuned, and { $classic }% in 5.0. With lazy deletion alone it is { $lazy }% and rising.
found-saving = The defaults need { $usual }. A sliding TTL needs <b>{ $sliding }</> and finds { $sliding_hits }% of returning users; eviction needs <b>{ $evict }</> and finds { $evict_hits }%.
found-timers = The road not taken, as an estimate: a timer for each key, at { $each } bytes in a heap, would cost <b>{ $cost }</> to save the { $saved } wasted at the defaults, and every write would have to sort it in.
logins-scale = { $times ->
    [1] This is the full size: { $logins } logins a day.
   *[other] This run has { $logins } logins at the same rate, with the day shortened to { $day }. For ten million, multiply its memory, less the empty server's { $empty }, by about { $times }.
}
found-picture = Of the evicted keys, <b>{ $three }%</> were among the oldest third with 3 samples, <b>{ $five }%</> with 5, and <b>{ $ten }%</> with 10. Exact LRU takes only those.
found-race = <b>{ $best }</> leads with { $hits }% hits. { $ahead ->
    [lru] LRU beats LFU by { $points } points here.
    [lfu] LFU beats LRU by { $points } points here.
   *[tie] LRU and LFU tie.
}
found-tie = Nothing had to be evicted, so every policy gets <b>{ $hits }%</> hits.
found-gap = The best policy is { $small_gap } points short of the optimum at { $small }, and { $large_gap } points at { $large }.
found-target = For { $target }% hits on this capture, <b>{ $memory }</> is enough: { $policy } gets { $hits }% there.
found-unreachable = No limit reaches { $target }% on this capture. Even with room for everything it gets <b>{ $most }%</>, since a key's first read always misses.
own-limit = Ranked at a limit of <b>{ $limit }</>. To evict nothing, this capture needs { $footprint }.
own-no-verdict = <b>These figures are no verdict on your server.</> A MONITOR capture has no replies, and does not show the keys that were there before it. Real hit ratios can be far off, and another policy may evict data that it never saw.
own-simulated = They are for an empty cache of { $limit } that gets these commands alone. To evict nothing, that one needs { $footprint }.
own-rough-size = This size counts only the keys in the capture. A server that runs for longer needs more.
own-keep-limit = That is less than your { $limit }, so <b>keep your limit</>: the capture can rank policies, but cannot size this server.
own-best = <b>{ $policy }</> does best, with <b>{ $hits }%</> hits{ $short ->
    [yes] , which is <refused>short of your { $target }%</>.
   *[no] .
}
own-yours = Your { $policy } gets <b>{ $hits }%</>{ $refused ->
    [0] .
   *[other] { " " }and <refused>refuses { $refused } writes</>.
}
own-volatile = A volatile policy may evict any key with a TTL, locks too, and refuses writes once none is left.
own-unfilled = This capture is too short to fill the cache: it needs { $footprint } of { $limit }, so nothing is evicted and every policy ties. Capture for longer, or try a smaller limit.
baseline-note = The optimum is Belady's rule: evict the key whose next read is furthest away. It is truly optimal only if all keys are the same size and none expires. A policy that refuses writes is ranked last.
lesson-lab = @lab takes an experiment (mass, logins, race or picture) and its dials as the Lab's address has them, such as: race workload=shift

## Around the server: freeing and notifications

big-value = The { $parts } parts of { $key }
big-database = The { $keys } keys of this database
freed = { $lazily ->
    [yes] { $what } go to a <alive>background thread</>, which needs { $takes } for them. No client waits, but until then the memory counts as used.
   *[no] { $what } are freed one by one <refused>on the main thread</>. For { $takes }, no client is served.
}
why-freed = { $lazily ->
    [yes] It returns <alive>at once</>, while another thread spends { $takes } on the freeing.
   *[no] The freeing held up <refused>every client for { $takes }</>.
}
notice-expired = { $key } is deleted, and only now does a subscriber hear that it expired: <stale>{ $late } after its deadline</>. At the deadline itself nothing runs.
notice-evicted = A subscriber hears that { $key } was <victim>evicted</>. It will never get an expired event for this key.
notice-del = A subscriber hears <gone>del</> for { $key }. { $replica ->
    [yes] On a replica, even an expiry arrives as a DEL.
   *[no] A command removed it, so there is no expired event.
}

## Around the server: the stream and the replica

target = { $replica ->
    [yes] { $aof ->
        [yes] the replica and the AOF
       *[no] the replica
    }
   *[no] the AOF
}
propagated = { $write } <look>goes to { $target }</>. { $why ->
    [expiry] The key has just been deleted as expired, and that travels as an ordinary command: only one server decides.
    [eviction] An eviction travels as an ordinary deletion, since no other run would pick the same key.
    [deadline] It carries a deadline and not a TTL, so no lag or replay can lengthen the key's life.
    [ttl] This version sends the TTL as given, so on the replica it starts again on arrival.
   *[plain] Running it there gives the same result.
}
applied = After { $lag }, { $write } <look>reaches the replica</>, which carries it out. { $why }
applied-removal = Only now is the key <gone>gone from its memory</>.
applied-deadline = { $past ->
    [yes] By its own clock the key <stale>expired { $left } ago</>.
   *[no] By its own clock the key has { $left } left.
}
spared = { $hidden ->
    [yes] A replica may not delete on its own. It <stale>hides { $key }</> from the client, and keeps it until the primary's DEL comes.
   *[no] A replica may not delete on its own, and <b>before Redis 3.2</> it did not hide the key either: it <refused>goes on with the expired { $key }</>.
}
why-spared = { $hidden ->
    [yes] The expired key is hidden, but <stale>still in the replica's memory</>.
   *[no] That is <refused>from an expired key</>, as before Redis 3.2.
}
why-found-forked = The key is <alive>alive</>. While a child lives, no use is recorded.
reply-read-only = { $command } is <refused>refused with READONLY</>. A replica takes writes only from its primary.
load-read-only = A replica <refused>refused every write</>.
promoted = The replica is <b>now a primary</>, so from here it sweeps and evicts for itself. { $stale ->
    [0] { "" }
    [one] It has <stale>1 expired key</> to catch up on.
   *[other] It has <stale>{ $stale } expired keys</> to catch up on.
}
replica = A <b>replica</> now follows this server, { $lag } behind. { $rest }
replica-skew = Its clock is <b>{ $skew } { $ahead ->
    [yes] fast
   *[no] slow
}</>.
replica-old = It answers reads <b>as before Redis 3.2</>.
on = Commands now go to the <b>{ $replica ->
    [yes] replica
   *[no] primary
}</>.
state-replica-stale = The replica holds <stale>{ $stale } expired { $stale ->
    [one] key
   *[other] keys
}</>, and waits for the primary's DEL.
state-replica-over = The replica is <refused>{ $excess } over its limit</>, which it ignores.

## Around the server: files and forks

saved = SAVE writes <b>all { $keys } { $keys ->
    [one] key
   *[other] keys
}</> to the RDB, each TTL as a deadline. { $stale ->
    [0] Clients wait the { $took } that it takes.
    [one] That includes <stale>1 that has expired</>: saving checks no deadline.
   *[other] That includes <stale>{ $stale } that have expired</>: saving checks no deadline.
}
forked = In { $took }, Redis <look>forks a child</> to write the { $rewrite ->
    [yes] AOF's new base
   *[no] RDB
}. The two share all { $size }: a page is copied only when Redis changes it.
untouched = A child lives, so this use of { $key } is <b>not recorded</>. Writing its 24 bits would cost a copy of a whole page.
pages-copied = { $any ->
    [yes] The child must still see { $key } as it was, so the system <refused>copies { $bytes }</> of pages before Redis may change it.
   *[no] The pages of { $key } have been copied before, so this change <alive>costs nothing more</>.
}
child-ended = After { $took } the child has written the { $rewrite ->
    [yes] AOF's base
   *[no] RDB
} and <alive>ends</>, which frees the copies. They came to <b>{ $peak } at most</>.
killed = { $forked ->
    [yes] Redis's { $used } and { $copied } of copies no longer fit in { $ram }, so the system <refused>kills Redis</>. maxmemory does not count copies.
   *[no] Redis's { $used } no longer fit in { $ram }, so the system <refused>kills Redis</>. Only maxmemory could have stopped it growing.
}
down = { $killed ->
    [yes] Redis has been <refused>killed for lack of memory</>, and answers nothing until it is restarted.
   *[no] Redis is <refused>down</>.
}
stopping = Redis <refused>stops</>, and the { $keys } { $keys ->
    [one] key in memory goes
   *[other] keys in memory go
} with it. Only the files are left, and the clock runs on.
loading = { $file ->
    [aof] Redis starts, and <look>loads the AOF</>: its base, and then every write since. Nothing expires while it loads.
    [sync] The replica starts with a full sync: it <look>loads an RDB</> of the primary as it is now.
   *[rdb] { $replica ->
        [yes] The replica
       *[no] Redis
    } starts, and <look>loads the RDB</>. It has nothing that was written after that save.
}
load-permanent = { $key } has no deadline, and is <alive>loaded</>.
load-alive = { $key } is <alive>loaded</> with the same deadline, { $deadline }. That leaves { $span }: time spent down has counted.
load-dropped = { $key } <stale>expired { $span } ago</>. A primary reading an RDB has the last word, so it <gone>leaves the key out</>.
load-kept = { $key } <stale>expired { $span } ago</>, yet it is <b>loaded</>. { $aof ->
    [yes] A later line of the AOF may still renew it.
   *[no] A replica leaves every deletion to its primary.
}
replayed = { $write } <look>runs again</>. { $kind ->
    [past] Its deadline has passed, but nothing expires during a load: a later line may need the key.
    [removal] The key goes at the same place in the order as it did the first time.
   *[plain] It does just what it did the first time.
}
loaded = The load is over, with <b>{ $keys } { $keys ->
    [one] key
   *[other] keys
}</>. { $rest }
loaded-dropped = <gone>{ $dropped } had expired</> and { $dropped ->
    [one] was
   *[other] were
} left out.
loaded-stale = <stale>{ $stale } of them { $stale ->
    [one] has
   *[other] have
} expired</>, and { $replica ->
    [yes] will stay until the primary's DEL.
   *[no] from here on expiry works as usual.
}
loaded-nothing = Redis starts, and there is <b>no file to load</>: it was never saved, and the AOF is off. Every key is lost.
restarted = After <b>{ $down } down</>, Redis is serving again with { $keys } { $keys ->
    [one] key
   *[other] keys
}.
host = Redis runs on a host with <b>{ $ram } of RAM</> for it.
state-host = Redis uses <b>{ $used }</> of the host's { $ram }.
state-child = The child has saved { $percent }%, and <refused>{ $copied }</> exists twice.

## Around the server: the cluster

routed = { $tagged ->
    [yes] Only the tag, { $part }, is hashed.
   *[no] All of { $part } is hashed.
} Its CRC16, { $sum }, gives <look>slot { $slot }</>, and that belongs to <b>node { $node }</>, full or not.
cluster = There are now <b>three nodes</>, each with a third of the 16,384 slots and a limit of its own.
shards = Nodes A, B and C hold <b>{ $a }, { $b } and { $c } keys</>.
on-node = Commands that name no key now go to <b>node { $node }</>.
on-split = Commands now go to the <b>{ $server ->
    [replica] promoted replica
   *[other] old primary
}</>.
on-server = <b>{ $server ->
    [replica] Promoted replica
   *[other] Old primary
}:</> { $caption }
on-shard = <b>Node { $node }:</> { $caption }
moved = <b>{ $slots } { $slots ->
    [one] slot moves
   *[other] slots move
}</> to node { $node }, keys and all. { $shards }
reply-no-cluster = { $command } fails, as it does on any single server. On an empty one, the directive <code>@cluster</> makes a cluster.

## Around the server: stories, outlines, questions and errors

story-spared = Asked for on the replica after its deadline, and { $hidden ->
    [yes] hidden.
   *[no] <refused>served</>.
}
story-replica-deleted = <gone>Deleted on the replica</>.
story-loaded = { $kept ->
    [yes] Loaded
   *[no] <gone>Left out</>, being expired,
} by the { $replica ->
    [yes] replica.
   *[no] primary.
}
story-stopped = <gone>Lost from memory</> as Redis stopped.
story-notified = Subscribers heard { $event }.
story-migrated = Moved to another node with its slot.
outline-leave-it = leave it for the DEL
outline-on-delete = when a key is deleted:
outline-if-class = if its class is on
outline-publish = publish the event
outline-on-deadline = when a deadline passes:
outline-nothing = nothing runs
outline-unlink = take it out of the dicts
outline-if-lazy = if lazy, and over 64 parts
outline-hand-over = hand it to a thread
outline-otherwise = otherwise
outline-free-now = free every part now
outline-on-change = after each change:
outline-absolute = a TTL becomes a deadline
outline-as-del = a removal becomes DEL
outline-append = add to AOF and stream
outline-on-replica = on the replica:
outline-apply = run it, expired or not
outline-if-tag = if the name has a { "{" }tag{ "}" }
outline-hash-tag = hash only the tag
outline-slot = slot = CRC16 mod 16384
outline-owner = go to the slot's owner
outline-if-primary = if this is a primary
outline-run-cycle = run the expiry cycle
outline-mind-limit = keep to maxmemory
outline-await-del = wait for its DELs
outline-each-key = for each key
outline-write-deadline = write any deadline
outline-write-key = write name and value
outline-fork = fork a child
outline-while-child = while it lives:
outline-copy-page = a write copies pages
outline-no-touch = record no uses
outline-no-resize = resize no tables
outline-reap = free the copies
outline-choose-file = AOF if on, else the RDB
outline-if-droppable = if past, RDB and primary
outline-leave-out = leave it out
outline-add = otherwise add it
outline-replay = run the AOF's writes
outline-serve = let keys expire again
ask-load = The file gives { $key } a deadline of { $deadline }. What becomes of it?
ask-freed = How is the big value freed?
ask-notice = When does a subscriber hear that { $key } has expired?
ask-child = How does this save end?
choice-loaded = It is loaded, with that deadline
choice-left-out = It is left out
choice-fresh-ttl = It is loaded, and its TTL starts again
choice-main-thread = In one go, while every client waits
choice-background = By another thread, and nobody waits
choice-in-slices = In slices, between commands
choice-on-time = At its deadline
choice-within-second = Within a second of it
choice-later = Over a second later
choice-survives = The save finishes
choice-killed = The system kills Redis
choice-makes-room = Redis evicts keys to make room
error-no-node = there is no { $name } here. There is: { $known }
error-no-cluster = there is no cluster. @cluster makes one
error-cluster-first = @cluster needs one running server, on database 0, with no keys and no replica
error-replica-in-cluster = a replica within a cluster is not simulated
error-down = a server is down. @restart starts it
error-before-1970 = that would set the replica's clock before 1970
error-lag = lag and skew may each be up to a day
error-ram = @host takes a size from 2mb to 16384gb, not { $text }
lesson-no-cause = @causes needs a list under it, with as many lines starting with "- " as its number

## The drill. A phrase in <code> becomes code in Markdown.

drill-title = Drill { $seed }
drill-watch = Watch it step by step
drill-end = That was ten
drill-victim-title = Which key goes?
drill-victim = The policy is { $policy }, and one sample sees every key. These were given a TTL in the last minute: { $ttls }. Now the limit is lowered.
drill-round-title = Does the cycle repeat?
drill-round = This is Redis { $version }{ $effort ->
    [1] , with its default settings
   *[other] , with <code>active-expire-effort { $effort }</>
}. The sweep has just taken its first sample.
drill-counter-title = What is the counter now?
drill-counter = <code>song</> has just been written, under <code>allkeys-lfu</>. With <code>lfu-log-factor 0</> every use counts, and <code>lfu-decay-time</> is { $period }.
drill-replica-title = What does the replica answer?
drill-replica = The only key, <code>otp</>, has just been given a TTL of { $ttl } s. The replica has it, and lags by { $lag } s. These lines go to the replica.
drill-gate-title = Is this command refused?
drill-gate = The policy is { $policy }, no key has a TTL, and memory is over the limit.

## The app and its database

error-latency = a query may take up to { $most }
error-cure-amount = { $text }: this cure takes no amount. It uses the traffic's ttl=
error-cure-span = { $text }: the least is 1ms
error-no-database = this needs a database. Put a line such as @database latency=200ms connections=40 before it
error-bloom-rows = a Bloom filter is built from the database's rows, so @database needs rows=, of up to { $most }
app-connected = A miss now asks the database. A query takes <b>{ $latency }</>{ $connections ->
    [0] .
   *[other] , and <b>{ $connections } can run at once</>.
}
app-uncured = The app does nothing to spare its database.
app-cured = The app now uses <b>{ $cures }</>.
app-and = { $first } and { $second }
cure-name = { $cure ->
    [jitter] jitter
    [lock] a lock
    [early] early refresh
    [logical] logical expiry
    [empty] cached empty answers
   *[bloom] a Bloom filter
}
app-served = { $command } <alive>hits</>. The database hears nothing of it.
app-served-late = A reader that was waiting tries again, and { $command } <alive>hits</>. It waited { $waited }, and sent no query.
app-served-stale = { $command } hits, and the deadline inside the value has passed. The user gets the <stale>old value</> at once.
app-to-filter = { $command } <refused>misses</>. Before any query, the app asks the filter whether such a key can exist.
app-to-lock = { $command } <refused>misses</>. Before any query, the app tries to take the key's lock.
app-probed = { $command } finds this bit set. The key may exist only if all of its bits are.
app-rejected = { $command } finds a 0, so the app answers <look>"no such key"</> with no query. { $exists ->
    [yes] <refused>That is wrong</>: the filter has lost its bits.
   *[no] A filter is never wrong about that.
}
app-timed = { $command } says that { $due ->
    [yes] the key is <stale>near its deadline</>, so it is time to load it again.
   *[no] the key has time left, so there is nothing to do.
}
app-lock-won = { $command } <look>wins the lock</>. It looks once more, in case the key has been refilled since its miss.
app-locked-out = { $command } fails: <look>someone else holds the lock</>. This reader sleeps for { $retry }, and will try GET again.
app-left-to-another = { $command } fails: someone else is already loading the key. This user has an answer, and need not wait.
app-refreshing = { $command } wins the lock. One query <look>loads the key in the background</>, and nobody waits for it.
app-queried = { $command } { $how ->
    [lock] still misses, so <look>the holder of the lock</> asks the database.
    [filter] finds the last bit set too, so the app <refused>asks the database</>.
    [miss] misses, so the app <refused>asks the database</>.
   *[refused] is refused, so the app <refused>asks the database</> with no lock.
} { $fate }
app-fate = { $queue ->
    [0] The answer takes { $takes }.
   *[other] It is <refused>no. { $queue } in the queue</>, and will wait { $takes }.
}
app-no-row = It will find <b>no such row</>.
app-stored = { $empty ->
    [yes] The database had no such row. { $command } <alive>caches that answer</>, so the next read will hit.
   *[no] The database has answered, and { $command } <alive>refills the cache</>.
}
app-not-stored = The database has answered, but <refused>Redis refuses</> { $command }. The next read will miss again.
app-unlocked = { $command } lets go of the lock.
app-entered = { $command } enters a row in the filter.
app-summary = { $reads } { $reads ->
    [one] read
   *[other] reads
} sent <refused>{ $queries } { $queries ->
    [one] query
   *[other] queries
}</> to the database, and the slowest waited <b>{ $wait }</>. { $cost }
app-cost-wrong = The filter <refused>wrongly turned away { $count }</>.
app-cost-stale = <stale>{ $count } got an old value</>.
app-cost-queue = Its queue reached { $count }.
app-cost-rejected = The filter turned away { $count }.
ask-queries = How many of these { $reads } reads lead to a query?
