//! What must hold after any sequence of commands and ticks.

use keyfall_core::step::KeyspaceStep;
use keyfall_core::store::name::Names;
use keyfall_core::{Cause, Policy, Server, Step, Version, Which};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use crate::bench::Bench;

/// An empty line is a tick.
fn line() -> impl Strategy<Value = String> {
    let forms = prop::sample::select(vec![
        "SET K N",
        "SET K vN",
        "SET K v PX N",
        "SET K v PX N",
        "SET K v EX N",
        "GET K",
        "DEL K",
        "PEXPIRE K N",
        "PERSIST K",
        "APPEND K N",
        "SETRANGE K N x",
        "INCR K",
        "RENAME K k1",
        "RPUSH K a N",
        "LPOP K",
        "SADD K N",
        "HSET K f N",
        "HSET K g N",
        "HPEXPIRE K N FIELDS 1 f",
        "ZADD K N mN",
        "LMOVE K k2 LEFT RIGHT",
        "COPY K k3 REPLACE",
        "MOVE K 2",
        "SCAN 0",
        "RANDOMKEY",
        "SELECT 0",
        "SELECT 2",
        "",
        "",
    ]);
    (forms, 0..80, 1..400).prop_map(|(form, key, number)| {
        form.replace(" K", &format!(" k{key}"))
            .replace(" N", &format!(" {number}"))
            .replace("vN", &format!("v{number}"))
            .replace("mN", &format!("m{number}"))
    })
}

fn check(server: &Server) {
    let mut total = server.layout().empty_server;
    for db in server.dbs() {
        total += db.timed_hashes.memory();
        total += db.bucket_memory() + db.iter(Which::Main).map(|(id, _)| db.memory_of(id, server.names())).sum();
        assert!(
            db.iter(Which::Expires).all(|(id, entry)| db.peek(entry.key) == Some(id) && entry.deadline().is_some())
        );
        assert_eq!(
            db.iter(Which::Main).filter(|(_, entry)| entry.deadline().is_some()).count(),
            db.dict(Which::Expires).len() as usize
        );
        assert_eq!(db.iter(Which::Main).count(), db.dict(Which::Main).len() as usize);
    }
    assert_eq!((total, server.memory_breakdown().total()), (server.used_memory(), server.used_memory()));
    let pool = server.evictor().pool.candidates();
    assert!(pool.len() < 16 && pool.is_sorted_by_key(|candidate| candidate.score));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn memory_adds_up_the_dicts_agree_the_pool_is_sorted_and_permanent_keys_are_spared(
        policy in prop::sample::select(Policy::VARIANTS),
        version in prop::sample::select(Version::VARIANTS),
        room in 500_u64..8000,
        lines in prop::collection::vec(line(), 300),
    ) {
        let name = policy.name();
        let mut bench = Bench::of(version);
        bench.run(&format!("CONFIG SET maxmemory-policy {name}; CONFIG SET maxmemory {}", version.layout().empty_server.0 + room));
        for line in lines {
            let args: Vec<_> = line.split_whitespace().map(Vec::from).collect();
            if args.is_empty() {
                bench.tick();
            } else {
                bench.server.execute(&args, &mut |server: &Server, step| {
                    if let Step::Keyspace(KeyspaceStep::Removing { subject, cause: Cause::Eviction }) = step {
                        assert!(policy.rule().unwrap().0 == Which::Main || server.deadline(subject).is_some());
                    }
                });
            }
            check(&bench.server);
        }
    }

    #[test]
    fn a_generated_name_is_the_same_key_as_a_typed_one(prefix in "[a-c:0-9]{0,4}", number in prop_oneof![0_u64..2000, any::<u64>()], width in 0_usize..12) {
        let mut names = Names::default();
        let typed = format!("{prefix}{number:0width$}");
        let key = names.numbered(prefix.as_bytes(), number, width);
        prop_assert_eq!((names.key(typed.as_bytes()), names.length(key)), (key, typed.len() as u64));
        prop_assert_eq!(names.spell(key), typed.into_bytes());
    }
}
