use keyfall_core::evict::{lfu, lru};
use keyfall_core::store::LruField;
use keyfall_core::{Millis, Nanos, Version};

use crate::bench::Bench;

#[test]
fn the_lru_clock_is_cached_at_each_tick() {
    let mut bench = Bench::with("SET k v");
    bench.pass(2_500);
    assert_eq!(bench.number("OBJECT IDLETIME k"), 0);
    bench.tick();
    assert_eq!(
        ["OBJECT IDLETIME k", "EXISTS k; TTL k; TYPE k; OBJECT IDLETIME k", "GET k; OBJECT IDLETIME k"]
            .map(|line| bench.number(line)),
        [2, 2, 0]
    );
}

#[test]
fn both_clocks_wrap_and_only_valkey_counts_in_full_across_the_wrap() {
    let wrap = 1 << 24;
    let clocks = [wrap - 10, wrap + 10].map(|seconds| lru::clock(Nanos::from_secs(seconds)));
    assert_eq!((clocks[1], lru::idle(clocks[0], clocks[1], Version::V8_8)), (LruField(10), Millis(19_000)));
    assert_eq!(lru::idle(clocks[0], clocks[1], Version::Valkey9_1), Millis(20_000));
    let minutes = [65_530, 65_540].map(|minutes| lfu::minute(Nanos::from_secs(minutes * 60)));
    assert_eq!((minutes[1], lfu::idle_minutes(lfu::pack(minutes[0], 5), minutes[1], Version::V8_8)), (4, 9));
    assert_eq!(lfu::idle_minutes(lfu::pack(minutes[0], 5), minutes[1], Version::Valkey9_1), 10);
}

#[test]
fn a_key_idle_for_a_whole_turn_of_the_clock_looks_fresh() {
    let mut bench = Bench::with("SET k v");
    bench.pass_seconds((1 << 24) + 3);
    assert_eq!(bench.number("OBJECT IDLETIME k"), 3);
}

#[test]
fn a_counter_starts_at_five_and_its_first_use_is_certain() {
    let mut bench = Bench::with("CONFIG SET maxmemory-policy allkeys-lfu; SET k v");
    assert_eq!(["OBJECT FREQ k", "GET k; OBJECT FREQ k"].map(|line| bench.number(line)), [5, 6]);
    assert_eq!([0, 5, 6, 10, 254].map(|counter| lfu::odds(counter, 10)), [1, 1, 11, 51, 2491]);
}

#[test]
fn decay_subtracts_and_only_a_use_stores_it() {
    let mut bench = Bench::with(
        "CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0 lfu-decay-time 2; SET k v; TOUCH k k k k k",
    );
    bench.pass_seconds(7 * 60);
    assert_eq!(bench.number("OBJECT FREQ k"), 7);
    assert_eq!(bench.number("CONFIG SET lfu-decay-time 0; OBJECT FREQ k"), 10);
    assert_eq!(bench.number("CONFIG SET lfu-decay-time 2; GET k; CONFIG SET lfu-decay-time 0; OBJECT FREQ k"), 8);
}

#[test]
fn a_key_used_more_often_than_the_decay_time_never_decays() {
    let mut bench = Bench::with("CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0 lfu-decay-time 2; SET k v");
    for _ in 0..10 {
        bench.pass_seconds(60);
        bench.run("GET k");
    }
    assert_eq!(bench.number("OBJECT FREQ k"), 15);
}

#[test]
fn after_a_switch_to_lfu_the_counter_is_the_low_byte_of_the_second() {
    let mut bench = Bench::default();
    bench.pass_seconds(77);
    assert_eq!(
        bench.number("SET k v; CONFIG SET maxmemory-policy allkeys-lfu lfu-decay-time 0; OBJECT FREQ k"),
        1_800_000_077 % 256
    );
}

#[test]
fn small_integers_share_their_bits_unless_a_limit_needs_them() {
    let counter = |limit| {
        Bench::default().number(&format!(
            "CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0 maxmemory {limit}; \
            MSET a 1 b 1; TOUCH a a a; OBJECT FREQ b"
        ))
    };
    assert_eq!([counter("0"), counter("1gb")], [3, 5]);
}
