## The shop of the living picture.

shop-sale = Flash sale
shop-night = 3 a.m.
shop-hot-key = A hot key expires
shop-sale-cure = Cure it: switch to LFU
shop-night-cure = Cure it: add jitter
shop-hot-key-cure = Cure it: take a lock
shop-calm = Redis answers <alive>{ $percent }% of reads</>, so the database has little to do. Now break it.
shop-coming = { $incident ->
    [sale] The sale opens. Each visitor leaves a key that nobody will read again.
    [night] Last night's job gave every best seller <stale>the same deadline</>.
   *[hot-key] Everyone wants one key, and <stale>its TTL is running out</>.
}
shop-harm = { $incident ->
    [sale] Visitors pushed the <alive>best sellers</> out.
    [night] All the best sellers <stale>expired at once</>.
   *[hot-key] One key expired, and <stale>everyone asked for it</>.
} The database's queue reached <refused>{ $queue }</>, and a read took <refused>{ $wait }</>.
shop-curing = { $incident ->
    [sale] Redis now evicts the key that is <look>used least</>. Once the queue has cleared, the same crowd comes again…
    [night] The same job again, with <look>a random extra</> on each TTL…
   *[hot-key] The same key again. Now a miss must <look>win a lock</> before it may ask…
}
shop-cured = { $incident ->
    [sale] Under LFU the visitors <alive>evict each other</>.
    [night] With jitter the keys expire <alive>one by one</>.
   *[hot-key] With a lock, <alive>one reader asks</> for everyone.
} The slowest read took <alive>{ $wait }</>, against <refused>{ $before }</>.
