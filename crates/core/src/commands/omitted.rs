//! The commands and settings of Redis 7.2 that are not simulated, so that they are not mistaken for typing errors.

use crate::reply::Reply;

pub fn command(name: &str) -> Option<Reply> {
    listed(COMMANDS, name).map(|name| match name {
        "subscribe" | "psubscribe" => Reply::err(
            "Keyfall has a subscriber to keyspace events built in. CONFIG SET notify-keyspace-events KEA turns it on",
        ),
        _ => left_out(&name.replace('|', " ").to_uppercase(), "command"),
    })
}

pub fn setting(name: &str) -> Option<Reply> {
    listed(SETTINGS, name).map(|name| left_out(name, "setting"))
}

pub fn is_debug_subcommand(name: &str) -> bool {
    listed(DEBUG, name).is_some()
}

fn left_out(name: &str, kind: &str) -> Reply {
    Reply::err(format!("'{name}' is a real Redis {kind}, but Keyfall does not simulate it"))
}

fn listed(list: &'static str, name: &str) -> Option<&'static str> {
    list.split(' ').find(|listed| listed.eq_ignore_ascii_case(name))
}

const COMMANDS: &str = "\
    acl asking auth bitcount bitfield bitfield_ro bitop bitpos blmove blmpop blpop brpop brpoplpush bzmpop bzpopmax \
    bzpopmin client cluster|addslots cluster|addslotsrange cluster|bumpepoch cluster|count-failure-reports \
    cluster|delslots cluster|delslotsrange cluster|failover cluster|flushslots cluster|forget cluster|getkeysinslot \
    cluster|info cluster|links cluster|meet cluster|myid cluster|myshardid cluster|nodes cluster|replicas \
    cluster|replicate cluster|reset cluster|saveconfig cluster|set-config-epoch cluster|setslot cluster|shards \
    cluster|slaves cluster|slots command config|rewrite copy dump eval eval_ro evalsha evalsha_ro failover fcall \
    fcall_ro function geoadd geodist geohash geopos georadius georadius_ro georadiusbymember georadiusbymember_ro \
    geosearch geosearchstore getrange hello hexists hincrby hincrbyfloat hkeys hmget hmset hrandfield hscan \
    hsetnx hstrlen hvals incrbyfloat latency lcs lindex linsert lmove lmpop lolwut lpos lpushx lrem lset ltrim \
    memory|doctor memory|malloc-stats memory|purge memory|stats migrate module monitor move msetnx pfadd pfcount \
    pfdebug pfmerge pfselftest psubscribe psync publish pubsub punsubscribe quit readonly readwrite renamenx \
    replconf reset restore restore-asking role rpoplpush rpushx script sdiff sdiffstore shutdown sinter \
    sintercard sinterstore slowlog smismember smove sort sort_ro spop spublish srandmember sscan ssubscribe \
    subscribe substr sunion sunionstore sunsubscribe swapdb sync unsubscribe unwatch wait waitaof watch xack xadd \
    xautoclaim xclaim xdel xgroup xinfo xlen xpending xrange xread xreadgroup xrevrange xsetid xtrim zadd zcard \
    zcount zdiff zdiffstore zincrby zinter zintercard zinterstore zlexcount zmpop zmscore zpopmax zpopmin \
    zrandmember zrange zrangebylex zrangebyscore zrangestore zrank zrem zremrangebylex zremrangebyrank \
    zremrangebyscore zrevrange zrevrangebylex zrevrangebyscore zrevrank zscan zscore zunion zunionstore";

const DEBUG: &str = "\
    aof-flush-sleep assert change-repl-id client-eviction clusterlink config-rewrite-force-all crash-and-recover \
    digest digest-value drop-cluster-packet-filter error help htstats htstats-key jmap leak listpack loadaof log \
    mallctl mallctl-str object oom panic pause-cron populate protocol quicklist quicklist-packed-threshold reload \
    replicate replybuffer restart sdslen segfault set-skip-checksum-validation sleep stringmatch-test structsize \
    ziplist";

const SETTINGS: &str = "\
    acl-pubsub-default aclfile acllog-max-len active-defrag-cycle-max active-defrag-cycle-min \
    active-defrag-ignore-bytes active-defrag-max-scan-fields active-defrag-threshold-lower \
    active-defrag-threshold-upper activedefrag always-show-logo aof-load-truncated aof-rewrite-incremental-fsync \
    aof-timestamp-enabled aof-use-rdb-preamble aof_rewrite_cpulist appenddirname appendfilename appendfsync \
    auto-aof-rewrite-min-size auto-aof-rewrite-percentage bgsave_cpulist bind bind-source-addr bio_cpulist \
    busy-reply-threshold client-output-buffer-limit client-query-buffer-limit cluster-allow-pubsubshard-when-down \
    cluster-allow-reads-when-down cluster-allow-replica-migration cluster-announce-bus-port \
    cluster-announce-hostname cluster-announce-human-nodename cluster-announce-ip cluster-announce-port \
    cluster-announce-tls-port cluster-config-file cluster-enabled cluster-link-sendbuf-limit \
    cluster-migration-barrier cluster-node-timeout cluster-port cluster-preferred-endpoint-type \
    cluster-replica-no-failover cluster-replica-validity-factor cluster-require-full-coverage \
    cluster-slave-no-failover cluster-slave-validity-factor crash-log-enabled crash-memcheck-enabled daemonize \
    dbfilename dir disable-thp enable-debug-command enable-module-command enable-protected-configs \
    hash-max-listpack-entries hash-max-listpack-value hash-max-ziplist-entries hash-max-ziplist-value \
    hll-sparse-max-bytes ignore-warnings io-threads io-threads-do-reads jemalloc-bg-thread latency-monitor-threshold \
    latency-tracking latency-tracking-info-percentiles list-compress-depth list-max-listpack-size \
    list-max-ziplist-size locale-collate logfile loglevel lua-time-limit masterauth masteruser maxclients \
    maxmemory-clients min-replicas-max-lag min-replicas-to-write min-slaves-max-lag min-slaves-to-write \
    no-appendfsync-on-rewrite oom-score-adj oom-score-adj-values pidfile port proc-title-template \
    propagation-error-behavior protected-mode proto-max-bulk-len rdb-del-sync-files rdb-save-incremental-fsync \
    rdbchecksum rdbcompression repl-backlog-ttl repl-disable-tcp-nodelay repl-diskless-load \
    repl-diskless-sync repl-diskless-sync-delay repl-diskless-sync-max-replicas repl-ping-replica-period \
    repl-ping-slave-period repl-timeout replica-announce-ip replica-announce-port replica-announced \
    replica-ignore-disk-write-errors replica-lazy-flush replica-priority replica-read-only replica-serve-stale-data \
    replicaof requirepass sanitize-dump-payload save server_cpulist set-max-intset-entries set-max-listpack-entries \
    set-max-listpack-value set-proc-title shutdown-on-sigint shutdown-on-sigterm shutdown-timeout slave-announce-ip \
    slave-announce-port slave-lazy-flush slave-priority slave-read-only slave-serve-stale-data slaveof \
    slowlog-log-slower-than slowlog-max-len socket-mark-id stop-writes-on-bgsave-error stream-node-max-bytes \
    stream-node-max-entries supervised syslog-enabled syslog-facility syslog-ident tcp-backlog tcp-keepalive timeout \
    tls-auth-clients tls-ca-cert-dir tls-ca-cert-file tls-cert-file tls-ciphers tls-ciphersuites \
    tls-client-cert-file tls-client-key-file tls-client-key-file-pass tls-cluster tls-dh-params-file tls-key-file \
    tls-key-file-pass tls-port tls-prefer-server-ciphers tls-protocols tls-replication tls-session-cache-size \
    tls-session-cache-timeout tls-session-caching tracking-table-max-keys unixsocket unixsocketperm \
    zset-max-listpack-entries zset-max-listpack-value zset-max-ziplist-entries zset-max-ziplist-value";
