use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;

use super::*;
use crate::profile::Version;
use crate::store::{Db, LruField, Names, Value};
use crate::units::Dice;

const ROOMY: Bytes = Bytes(u64::MAX);

struct Table {
    db: Db,
    names: Names,
}

impl Table {
    fn of(keys: u64) -> Table {
        let mut table = Table { db: Db::new(7, Version::default().layout()), names: Names::default() };
        (0..keys).for_each(|number| table.add(number, ROOMY));
        table.settle();
        table
    }

    fn add(&mut self, number: u64, headroom: Bytes) {
        let key = self.names.numbered(b"k", number, 0);
        self.db.add(key, Value::Filler(1), LruField(0), &self.names, headroom);
    }

    fn find(&mut self, number: u64) -> Option<EntryId> {
        self.db.find(Which::Main, self.names.numbered(b"k", number, 0))
    }

    fn remove(&mut self, number: u64) {
        let id = self.find(number).unwrap();
        self.db.remove(id, &self.names);
    }

    fn settle(&mut self) {
        let (dict, entries) = self.db.dict_mut(Which::Main);
        while dict.is_rehashing() {
            dict.rehash(100, entries);
        }
    }

    fn dict(&self) -> &Dict {
        self.db.dict(Which::Main)
    }
}

#[test]
fn the_fifth_ninth_and_seventeenth_keys_double_the_table() {
    assert_eq!([0, 1, 4, 5, 8, 9, 16, 17].map(|keys| Table::of(keys).dict().slots()), [0, 4, 4, 8, 8, 16, 16, 32]);
}

#[test]
fn both_arrays_take_memory_until_lookups_have_moved_every_chain() {
    let mut table = Table::of(64);
    table.add(64, ROOMY);
    assert_eq!((table.dict().sizes(), table.db.bucket_memory()), ([64, 128], Bytes(8 * 192)));
    let chains = (0..64).filter(|&bucket| table.dict().head(Place { array: 0, bucket }).is_some()).count();
    let lookups = (0..).take_while(|_| table.dict().is_rehashing() && table.find(0).is_some()).count();
    assert_eq!((lookups, table.dict().sizes()), (chains, [128, 0]));
}

#[test]
fn growth_that_would_pass_the_limit_waits_for_a_load_above_1_618() {
    let mut table = Table::of(1024);
    let added = (1024..).take_while(|&number| {
        table.add(number, Bytes(2048 * 8 - 1));
        !table.dict().is_rehashing()
    });
    assert_eq!(1024 + added.count(), 1657);
}

#[test]
fn a_table_of_128_shrinks_at_twelve_keys_and_not_at_thirteen() {
    let mut table = Table::of(100);
    (13..100).for_each(|number| table.remove(number));
    assert!(!table.dict().is_due_to_resize(ROOMY));
    table.remove(12);
    assert!(table.dict().is_due_to_resize(ROOMY));
    table.db.dict_mut(Which::Main).0.resize_if_due(ROOMY);
    assert_eq!(table.dict().sizes(), [128, 16]);
}

#[test]
fn a_new_key_goes_to_the_front_of_its_chain() {
    let mut table = Table::of(40);
    for number in 40..60 {
        table.add(number, ROOMY);
        let (place, id) =
            table.dict().locate(table.names.clone().numbered(b"k", number, 0), &table.db.entries).unwrap();
        assert_eq!(table.dict().head(place), Some(id));
    }
}

#[test]
fn the_cursor_counts_with_its_bits_reversed() {
    let table = Table::of(8);
    let cursors: Vec<_> = std::iter::successors(Some(0), |&cursor| Some(table.dict().scan(cursor).1)).take(9).collect();
    assert_eq!(cursors, [0, 4, 2, 6, 1, 5, 3, 7, 0]);
}

#[test]
fn a_random_key_is_less_likely_the_longer_its_chain() {
    let table = Table::of(16);
    let mut dice = Dice::seed_from_u64(1);
    let dict = table.dict();
    let entries = &table.db.entries;
    let draws: Vec<_> = (0..100_000).map(|_| dict.random_key(entries, &mut dice, |_| {})).collect();
    let chains: Vec<Vec<_>> = dict
        .places()
        .map(|place| dict.chain(place, entries).collect())
        .filter(|chain: &Vec<_>| !chain.is_empty())
        .collect();
    assert!(chains.iter().any(|chain| chain.len() > 1));
    for chain in &chains {
        let expected = draws.len() / chains.len() / chain.len();
        assert!(draws.iter().filter(|&&id| id == chain[0]).count().abs_diff(expected) < expected / 10);
    }
}

#[test]
fn a_sample_walks_neighbouring_buckets_and_jumps_after_six_empty_ones() {
    let mut table = Table::of(1000);
    let mut dice = Dice::seed_from_u64(1);
    let mut jumps = 0;
    (300..1000).for_each(|number| table.remove(number));
    for _ in 0..200 {
        let mut sample = Vec::new();
        let mut visited = Vec::new();
        let mut empty_run = 0;
        table.dict().some_keys(5, true, &table.db.entries, &mut dice, &mut sample, |place| visited.push(place));
        assert!(sample.len() == 5 || visited.len() == 50);
        for pair in visited.windows(2) {
            empty_run = if table.dict().head(pair[0]).is_none() { empty_run + 1 } else { 0 };
            if empty_run == 6 {
                empty_run = 0;
                jumps += 1;
            } else {
                assert_eq!(pair[1].bucket, (pair[0].bucket + 1) % 1024);
            }
        }
    }
    assert!(jumps > 50);
}

#[test]
fn only_whole_chains_let_a_sample_of_one_reach_behind_the_front() {
    let table = Table::of(16);
    let reached = |whole_chains| {
        let mut dice = Dice::seed_from_u64(1);
        let mut sample = Vec::new();
        let mut seen = BTreeSet::new();
        for _ in 0..2000 {
            table.dict().some_keys(1, whole_chains, &table.db.entries, &mut dice, &mut sample, |_| {});
            seen.extend(sample.iter().copied());
        }
        seen.len()
    };
    assert_eq!(reached(true), 16);
    assert_eq!(reached(false), table.dict().places().filter_map(|place| table.dict().head(place)).count());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_scan_reports_every_lasting_key_however_the_table_is_resized(changes in prop::collection::vec(-150_i32..150, 40)) {
        let mut table = Table::of(20);
        let mut count = 20;
        let mut seen = BTreeSet::new();
        let mut cursor = 0;
        for change in changes.into_iter().chain(std::iter::repeat(0)) {
            let (places, next) = table.dict().scan(cursor);
            seen.extend(places.flat_map(|place| table.dict().chain(place, &table.db.entries)));
            cursor = next;
            if cursor == 0 {
                break;
            }
            let target = (count as i32 + change).max(20) as u64;
            (count..target).for_each(|number| table.add(number, ROOMY));
            (target..count).for_each(|number| table.remove(number));
            count = target;
            if table.dict().is_due_to_resize(ROOMY) {
                table.db.dict_mut(Which::Main).0.resize_if_due(ROOMY);
            }
        }
        for number in 0..20 {
            prop_assert!(seen.contains(&table.find(number).unwrap()));
        }
    }
}
