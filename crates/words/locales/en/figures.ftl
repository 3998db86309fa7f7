## Labels inside figures. They have one line, and must fit a phone: the scene tests say when one does not.

figure-some-keys = { $shown } of { $all } keys

## ttl

figure-main = main dict
figure-keys = keys
figure-keys-of = keys of db { $db }
figure-expires = expires dict
figure-ends = ends { $time }
figure-deadline-set = new deadline
figure-deadline-kept = value changed, deadline kept
figure-deadline-dropped = deadline dropped: stays for ever

## lazy

figure-now = now
figure-deadline = deadline
figure-lingering = striped: expired, still in memory
figure-found-dead = { $freed ->
    [yes] expired: freed
   *[no] expired!
}

## sweep

figure-volatile = { $keys } with a TTL
figure-unfound = { $keys } expired, still in memory
figure-sampling = Round { $round }: sampling { $random ->
    [yes] at random
   *[no] at the cursor
}
figure-threshold = rule: repeat if over { $limit } had expired
figure-tally = { $expired } of { $sampled } had expired
figure-again = { $found }: repeat
figure-enough = { $found }: stop
figure-nothing-left = none left
figure-out-of-time = its { $budget } are up

## gate

figure-limit = { $over ->
    [yes] { $excess } over limit
   *[no] maxmemory
}
figure-no-victim = { $policy }: none may go
figure-evicts = { $policy } evicts { $keys }
figure-evicts-key = { $policy } evicts { $key }
figure-let-in = let in: under the limit before
figure-checked-first = Memory is checked before each command

## policies

figure-safe = pale: safe
figure-goes-first = goes first →
figure-first-lru = idle longest
figure-first-lfu = used least
figure-first-ttl = ends soonest
figure-first-random = any of them
figure-first-none = none goes

## lru

figure-by-age = { $last ->
    [yes] idle longest: { $idle }
   *[no] idle { $idle }
}
figure-by-counter = { $last ->
    [yes] lowest counter: { $counter }
   *[no] counter { $counter }
}
figure-by-deadline = { $last ->
    [yes] ends soonest: { $left }
   *[no] { $left } left
}
figure-sees-only = Redis samples { $count }
figure-must-evict = Memory is full: a key must go
figure-pooled = ● kept from earlier samples
figure-victim = { $rank ->
    [0] evicts { $key }
   *[other] evicts { $key }, no. { $rank } in line
}
figure-exact = exact { $policy } would take this one

## pool

figure-pool-lru = the pool: seconds idle
figure-pool-lfu = the pool: counters
figure-pool-ttl = the pool: seconds left
figure-pool-end = goes next →
figure-pool-dashed = dashed: gone, and the pool is not told
figure-sample-lru = the sample, by seconds idle
figure-sample-lfu = the sample: the lower the counter, the taller
figure-sample-ttl = the sample: the fewer seconds left, the taller
figure-slides-in = { $full ->
    [yes] { $key } gets in; the shortest is forgotten
   *[no] { $key } takes its place in order
}
figure-turned-away = { $key } is turned away: none here is shorter
figure-pool-victim = { $key } is the tallest, and is evicted
figure-pool-ghost = That key had already gone

## bits

figure-bits = The 24 bits of { $key }
figure-clock = The server's clock: second { $seconds }
figure-stamp = Key { $key } last used: second { $seconds }
figure-idle = the difference: idle { $idle }
figure-copied = clock copied: no longer idle
figure-minute = minute of last use
figure-counter = counter { $counter }
figure-decay = idle { $minutes } min: counter − { $lost }
figure-decay-due = idle: its next use takes off { $lost }
figure-odds = { $odds ->
    [1] chance of +1: certain
   *[other] chance of +1: 1 in { $odds }
}
figure-roll = { $won ->
    [yes] rolled inside: +1
   *[no] rolled outside: +0
}
figure-uses = { $uses } uses (log scale)
figure-here = { $uses ->
    [0] a new key starts at 5
    [one] about 1 use to reach { $counter }
   *[other] about { $uses } uses to reach { $counter }
}

## budget and threads

figure-thread = The one thread, over the last { $span }
figure-slow = sweep: { $took } (budget { $budget })
figure-backlog = { $keys } to free
figure-fast = thin lines: fast sweeps, up to { $budget } each
figure-waits = { $waited ->
    [yes] bars: how long requests wait, up to { $longest }
   *[no] no request has to wait
}
figure-main-thread = Main thread: serves requests
figure-background = Background thread
figure-freeing = freeing: { $takes }

## Servers and files

figure-primary = Primary
figure-replica = Replica
figure-old-primary = Old primary
figure-promoted = New primary
figure-node = Node { $node }
figure-memory = Memory
figure-and-more = +{ $keys }
figure-rdb = RDB file
figure-aof = AOF file
figure-down = the server is down
figure-stopped = Redis stops: its memory is lost
figure-loading = Redis starts again, from the file
figure-holds-too-much = keys: { $keys }, over limit
figure-holds = { $stale ->
    [0] keys: { $keys }
   *[other] keys: { $keys }, expired: { $stale }
}
figure-saved = keys: { $keys }, as of { $time }
figure-logged = keys: { $keys }, then writes: { $writes }
figure-stream = { $writes ->
    [0] writes take { $lag } to arrive
   *[other] { $writes } on the way, taking { $lag }
}
figure-fullness = { $evicted ->
    [0] { $percent }% full
   *[other] { $evicted } evicted
}

## fork

figure-host = The machine's { $total }, with { $free } free
figure-redis = Redis: { $used }
figure-copies = copies: { $copied }
figure-shared-pages = Redis and its child share these pages
figure-written = child saves: dark is done
figure-changed = written, so copied
figure-killed = No memory left: Redis is killed

## feed

figure-heard = Events heard by a subscriber: { $count }
figure-late = { $late } late
figure-cursor = the sweep is here →

## Keys in order, and the linked list

figure-order-buckets = The main dict: { $buckets } buckets
figure-order-age = Just used first, idle longest last
figure-order-frequency = Used most first, used least last
figure-order-deadline = No TTL first, soonest to expire last
figure-used = used { $uses }×
figure-shared = shared value
figure-no-ttl = no TTL
figure-unseen-order = Redis cannot see this order
figure-list = A textbook's list, newest first
figure-list-moved = Each read moves its key to the front
figure-list-cost = the list: two pointers, { $bits } more bits a key
figure-bits-cost = Redis: no list, only { $bits } spare bits a key

## Legends and totals

figure-family = { $prefix }…
figure-expired = expired
figure-just-gone = just removed
figure-timed = has a TTL
figure-in-use = in use: { $used }
figure-evicted-so-far = evicted so far: { $keys }
figure-refused-so-far = refused so far: { $commands }
figure-next-sample = { $hz } times a second, about { $keys } are checked here
figure-sweep-off = The sweep is switched off
figure-pool-outdated = { $asking ->
    [yes] ● { $key } has been used since
   *[no] ● { $key } was used; its old score stays
}
figure-time-now = now { $time }
figure-until = { $key } until { $time }
figure-slots = data in the { $slots } slots, and who owns them
figure-slot = its name gives slot { $slot }

## The figures' names

picture-ttl = The two dicts
picture-lazy = Lifetimes
picture-sweep = The sweep
picture-budget = The thread's time
picture-gate = Memory as a tank
picture-policies = Every policy
picture-lru = The line-up
picture-list = The textbook's list
picture-pool = The pool
picture-bits = The 24 bits
picture-misread = The bits, read the other way
picture-buckets = Keys by bucket
picture-age = Keys by age
picture-frequency = Keys by use
picture-deadline = Keys by deadline
picture-threads = Who frees it
picture-feed = What a subscriber hears
picture-replica = Primary and replica
picture-restart = Memory and files
picture-fork = The host's RAM
picture-cluster = The cluster

## The app and its database

picture-app = The app and its database
figure-app = Your app
figure-cache = Redis{ $limited ->
    [yes] { " " }· { $policy }
   *[no] { "" }
}
figure-database = Database
figure-requests = requests
figure-lane-hits = hits
figure-misses = misses
figure-refills = refills
figure-queue = { $count } in the queue
figure-sleepers = { $count } waiting for the lock
figure-at-once = { $count } at once
figure-hits = Hits
figure-load = DB load
figure-queries = Queries
figure-query-rate = Queries/s
figure-capacity = a query takes { $latency }{ $connections ->
    [0] { "" }
   *[other] ; { $connections } at a time
}
figure-slowest = Slowest
figure-percent = { $percent }%
figure-instant = < 1 ms
figure-reading = { $title } { $value }

## Redis 8 and Valkey, fields, stalled clients and slabs

figure-first-lrm = oldest write
figure-hash-order = { $scanned ->
    [yes] hashes in no order: Valkey has to look
   *[no] hashes in order of their first deadline
}
figure-stale-fields = hatched: expired, and still in memory
figure-fields-freed = fields deleted: { $fields }
figure-field-expired = expired
figure-field-left = { $left }
figure-field-permanent = no TTL
figure-more-fields = +{ $fields }
figure-room = { $limited ->
    [yes] { $over ->
        [yes] over the { $room } left for data
       *[no] maxmemory leaves { $room } for data
    }
   *[no] no maxmemory
}
figure-keys-take = { $keys ->
    [0] no keys
    [one] 1 key: { $bytes }
   *[other] { $keys } keys: { $bytes }
}
figure-replies-take = replies waiting: { $bytes }
figure-client = { $closed ->
    [yes] disconnected
   *[no] not reading
}
figure-slabs = a model: { $slabs } slabs for pieces of { $size }
figure-redis-counts = used_memory: { $used }
figure-system-sees = the system sees { $resident }: ratio { $ratio }
figure-holes = holes in slabs: { $holes }
figure-program = grey: the program
figure-record = { $version }: { $bytes } bytes in { $pieces } { $pieces ->
    [one] allocation
   *[other] allocations
}
figure-part-entry = entry
figure-part-object = object
figure-part-name = name
figure-part-deadline = TTL
figure-part-value = value
figure-header = the first 64 bits of an object in { $version }
picture-record = What a key is made of
picture-fields = Fields with TTLs
picture-buffers = Replies against keys
picture-slabs = The allocator's slabs
figure-lapped = end of table: stop
figure-order-places = The main dict: { $buckets } buckets of 7 places
figure-link = link ↓
figure-order-rehash = The main dict is moving: { $old } buckets → { $new }
figure-given-back = dashed: empty, and given back
figure-all-parts = all in one
