//! The real commands and settings that are not simulated, so that they are not mistaken for typing errors.

use crate::profile::Version;
use crate::reply::Reply;

/// What only some versions have.
struct Newer {
    versions: &'static [Version],
    commands: &'static str,
    settings: &'static str,
}

pub fn command(name: &str, version: Version) -> Option<Reply> {
    let title = name.replace('|', " ").to_ascii_uppercase();
    match listed(COMMANDS, name) {
        Some("subscribe" | "psubscribe") => Some(Reply::err(
            "Keyfall has a subscriber to keyspace events built in. CONFIG SET notify-keyspace-events KEA turns it on",
        )),
        Some("monitor") => Some(Reply::err("Keyfall shows what a MONITOR that is not read costs: try @stall MONITOR")),
        Some(_) => Some(left_out(&title, "command")),
        None => {
            Some(NEWER.iter().find(|newer| listed(newer.commands, name).is_some())?.error(&title, "command", version))
        }
    }
}

pub fn setting(name: &str, version: Version) -> Option<Reply> {
    match listed(SETTINGS, name) {
        Some(name) => Some(left_out(name, "setting")),
        None => {
            Some(NEWER.iter().find(|newer| listed(newer.settings, name).is_some())?.error(name, "setting", version))
        }
    }
}

impl Newer {
    fn error(&self, name: &str, kind: &str, version: Version) -> Reply {
        let having = self.versions.iter().map(|version| version.title()).collect::<Vec<_>>().join(" and ");
        let here =
            if self.versions.contains(&version) { String::new() } else { format!(", not of {}", version.title()) };
        Reply::err(format!("'{name}' is a {kind} of {having}{here}, and Keyfall does not simulate it"))
    }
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
    acl asking auth bitcount bitfield bitfield_ro bitop bitpos blmpop bzmpop client cluster|addslots \
    cluster|addslotsrange cluster|bumpepoch cluster|count-failure-reports cluster|delslots cluster|delslotsrange \
    cluster|failover cluster|flushslots cluster|forget cluster|getkeysinslot cluster|info cluster|links cluster|meet \
    cluster|myid cluster|myshardid cluster|nodes cluster|replicas cluster|replicate cluster|reset cluster|saveconfig \
    cluster|set-config-epoch cluster|setslot cluster|shards cluster|slaves cluster|slots command config|rewrite dump \
    eval eval_ro evalsha evalsha_ro failover fcall fcall_ro function geoadd geodist geohash geopos georadius \
    georadius_ro georadiusbymember georadiusbymember_ro geosearch geosearchstore hello hincrbyfloat hkeys hrandfield \
    hscan hstrlen hvals latency lcs lindex linsert lmpop lolwut lpos lpushx lset memory|doctor memory|malloc-stats \
    memory|stats migrate module monitor pfadd pfcount pfdebug pfmerge pfselftest psubscribe psync publish pubsub \
    punsubscribe quit readonly readwrite replconf reset restore restore-asking role rpushx script sdiff sdiffstore \
    shutdown sinter sintercard sinterstore slowlog smismember smove sort sort_ro spublish srandmember sscan \
    ssubscribe subscribe substr sunion sunionstore sunsubscribe swapdb sync unsubscribe unwatch wait waitaof watch \
    xack xadd xautoclaim xclaim xdel xgroup xinfo xlen xpending xrange xread xreadgroup xrevrange xsetid xtrim zcount \
    zdiff zdiffstore zinter zintercard zinterstore zlexcount zmpop zmscore zrandmember zrangebylex zrangestore zrank \
    zremrangebylex zrevrangebylex zrevrank zscan zunion zunionstore";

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
    cluster-allow-reads-when-down cluster-allow-replica-migration cluster-announce-bus-port cluster-announce-hostname \
    cluster-announce-human-nodename cluster-announce-ip cluster-announce-port cluster-announce-tls-port \
    cluster-config-file cluster-enabled cluster-link-sendbuf-limit cluster-migration-barrier cluster-node-timeout \
    cluster-port cluster-preferred-endpoint-type cluster-replica-no-failover cluster-replica-validity-factor \
    cluster-require-full-coverage cluster-slave-no-failover cluster-slave-validity-factor crash-log-enabled \
    crash-memcheck-enabled daemonize dbfilename dir disable-thp enable-debug-command enable-module-command \
    enable-protected-configs hash-max-listpack-entries hash-max-listpack-value hash-max-ziplist-entries \
    hash-max-ziplist-value hll-sparse-max-bytes ignore-warnings io-threads io-threads-do-reads jemalloc-bg-thread \
    latency-monitor-threshold latency-tracking latency-tracking-info-percentiles list-compress-depth \
    list-max-listpack-size list-max-ziplist-size locale-collate logfile loglevel lua-time-limit masterauth masteruser \
    maxclients min-replicas-max-lag min-replicas-to-write min-slaves-max-lag min-slaves-to-write \
    no-appendfsync-on-rewrite oom-score-adj oom-score-adj-values pidfile port proc-title-template \
    propagation-error-behavior protected-mode proto-max-bulk-len rdb-del-sync-files rdb-save-incremental-fsync \
    rdbchecksum rdbcompression repl-backlog-ttl repl-disable-tcp-nodelay repl-diskless-load repl-diskless-sync \
    repl-diskless-sync-delay repl-diskless-sync-max-replicas repl-ping-replica-period repl-ping-slave-period \
    repl-timeout replica-announce-ip replica-announce-port replica-announced replica-ignore-disk-write-errors \
    replica-lazy-flush replica-priority replica-read-only replica-serve-stale-data replicaof requirepass \
    sanitize-dump-payload save server_cpulist set-max-intset-entries set-max-listpack-entries set-max-listpack-value \
    set-proc-title shutdown-on-sigint shutdown-on-sigterm shutdown-timeout slave-announce-ip slave-announce-port \
    slave-lazy-flush slave-priority slave-read-only slave-serve-stale-data slaveof slowlog-log-slower-than \
    slowlog-max-len socket-mark-id stop-writes-on-bgsave-error stream-node-max-bytes stream-node-max-entries \
    supervised syslog-enabled syslog-facility syslog-ident tcp-backlog tcp-keepalive timeout tls-auth-clients \
    tls-ca-cert-dir tls-ca-cert-file tls-cert-file tls-ciphers tls-ciphersuites tls-client-cert-file \
    tls-client-key-file tls-client-key-file-pass tls-cluster tls-dh-params-file tls-key-file tls-key-file-pass \
    tls-port tls-prefer-server-ciphers tls-protocols tls-replication tls-session-cache-size tls-session-cache-timeout \
    tls-session-caching tracking-table-max-keys unixsocket unixsocketperm zset-max-listpack-entries \
    zset-max-listpack-value zset-max-ziplist-entries zset-max-ziplist-value";

const NEWER: [Newer; 3] = [
    Newer {
        versions: &[Version::V8_8, Version::Valkey9_1],
        commands: "\
            cluster|slot-stats cluster|syncslots msetex",
        settings: "\
            aof-rewrite-cpulist bgsave-cpulist bio-cpulist cluster-slot-stats-enabled hide-user-data-from-log \
            max-new-connections-per-cycle max-new-tls-connections-per-cycle server-cpulist tls-auth-clients-user",
    },
    Newer {
        versions: &[Version::V8_8],
        commands: "\
            vadd vcard vdim vemb vgetattr vinfo vismember vlinks vrandmember vrange vrem vsetattr vsim arcount ardel \
            ardelrange arget argetrange argrep arinfo arinsert arlastitems arlen armget armset arnext arop arring \
            arscan arseek arset cluster|migration delex digest hotkeys increx trimslots xackdel xcfgset xdelex \
            xidmprecord xnack",
        settings: "\
            aof-load-corrupt-tail-max-size array-slice-size array-sparse-kmax array-sparse-kmin \
            cluster-compatibility-sample-ratio cluster-slot-migration-handoff-max-lag-bytes \
            cluster-slot-migration-write-pause-timeout key-memory-histograms lookahead replica-full-sync-buffer-limit \
            slowlog-entry-max-argc slowlog-entry-max-string-len stream-idmp-duration stream-idmp-maxsize \
            vset-force-single-threaded-execution",
    },
    Newer {
        versions: &[Version::Valkey9_1],
        commands: "\
            clusterscan cluster|cancelslotmigrations cluster|flushslot cluster|getslotmigrations cluster|migrateslots \
            commandlog delifeq",
        settings: "\
            active-defrag-cycle-us availability-zone cluster-announce-client-ipv4 cluster-announce-client-ipv6 \
            cluster-announce-client-port cluster-announce-client-tls-port cluster-blacklist-ttl \
            cluster-config-save-behavior cluster-databases cluster-manual-failover-timeout \
            cluster-slot-migration-log-max-len commandlog-execution-slower-than commandlog-large-reply-max-len \
            commandlog-large-request-max-len commandlog-reply-larger-than commandlog-request-larger-than \
            commandlog-slow-execution-max-len dual-channel-replication-enabled extended-redis-compatibility hash-seed \
            import-mode log-format log-timestamp-format mptcp prefetch-batch-max-size primaryauth primaryuser \
            rdb-version-check rdma-bind rdma-completion-vector rdma-port rdma-rx-size repl-mptcp \
            slot-migration-max-failover-repl-bytes tls-auto-reload-interval unixsocketgroup",
    },
];
