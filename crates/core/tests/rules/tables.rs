//! When the tables of Redis 8.8 and Valkey grow and shrink. The counts are those at which real ones did.

use keyfall_core::{Version, Which};
use strum::VariantArray;

use crate::bench::Bench;

/// Of the array that the table has, or is moving to.
fn buckets(bench: &Bench) -> u32 {
    match bench.server.dbs()[0].dict(Which::Main).sizes() {
        [only, 0] => only,
        [_, new] => new,
    }
}

/// How many keys are left when deletions first shrink a table, and to what.
fn first_shrink(version: Version, keys: u64, from: u32) -> (u64, u32) {
    let mut bench = Bench::of(version);
    bench.fill("k", keys, None);
    assert_eq!(buckets(&bench), from);
    let left = (0..keys).rev().find(|left| {
        bench.run(&format!("DEL k{left:06}"));
        buckets(&bench) < from
    });
    (left.unwrap(), buckets(&bench))
}

#[test]
fn a_delete_shrinks_the_table() {
    assert_eq!(first_shrink(Version::V8_8, 1000, 1024), (127, 128));
    assert_eq!(first_shrink(Version::Valkey9_1, 1500, 256), (232, 64));
}

#[test]
fn writes_alone_carry_both_tables_through_their_rehashes() {
    for &version in Version::VARIANTS {
        let mut bench = Bench::of(version);
        bench.fill("k", 5000, Some(60_000));
        for which in [Which::Main, Which::Expires] {
            let places = bench.server.dbs()[0].dict(which).slots() * version.layout().table.places();
            assert!(places >= 5000, "{version}, {which:?}: {places}");
        }
    }
}

#[test]
fn in_redis_8_a_key_keeps_its_link_when_the_rest_of_its_chain_goes() {
    let table_after = |deleted: std::ops::Range<u32>| {
        let mut bench = Bench::of(Version::V8_8);
        bench.fill("k", 1000, None);
        deleted.for_each(|key| drop(bench.run(&format!("DEL k{key:06}"))));
        bench.server.dbs()[0].bucket_memory().0 - 1024 * 8
    };
    // The newer keys are at the fronts of the chains, where each has a link.
    assert!(table_after(0..600) > 2 * table_after(400..1000));
}

#[test]
fn valkey_grows_when_its_seven_places_a_bucket_are_taken() {
    let mut bench = Bench::of(Version::Valkey9_1);
    bench.run("SET k1 v");
    let grows = |key: &u32| {
        let before = buckets(&bench);
        bench.run(&format!("SET k{key} v"));
        buckets(&bench) > before
    };
    assert_eq!((2..100).filter(grows).collect::<Vec<_>>(), [8, 15, 29, 57]);
}
