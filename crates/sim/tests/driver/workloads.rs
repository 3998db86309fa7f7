use keyfall_core::{Reply, Unobserved, Which};
use keyfall_sim::{Event, World};

use crate::{played, script};

/// The names that a script's traffic reads.
fn reads(text: &str) -> Vec<String> {
    let script = script(text);
    let mut world = World::default();
    let mut names = Vec::new();
    while let Some(event) = world.next_event(&script).unwrap() {
        if let Event::Get { key } = event {
            names.push(String::from_utf8(world.server().names().spell(key)).unwrap());
        }
        world.run(&event, &mut Unobserved);
    }
    names
}

fn deadlines(text: &str) -> Vec<i64> {
    let server = played(text).server().clone();
    let mut deadlines: Vec<_> = server.dbs()[0]
        .iter(Which::Expires)
        .map(|(_, entry)| (entry.deadline().unwrap() - server.origin().millis()).0)
        .collect();
    deadlines.sort_unstable();
    deadlines
}

#[test]
fn a_fill_is_ordinary_sets() {
    let replies = World::default()
        .play(&script(
            "SELECT 2; @fill 3 prefix=sale: size=4 ttl=1h; GET sale:2; TTL sale:0; GET sale:3; MEMORY USAGE sale:1",
        ))
        .unwrap();
    assert_eq!(replies[1..], [Reply::bulk("xxxx"), Reply::Integer(3600), Reply::Nil, Reply::Integer(56)]);
}

#[test]
fn a_ttl_runs_from_each_write_and_at_from_the_start() {
    assert_eq!(deadlines("@fill 3 ttl=1m every=1s"), [60_000, 61_000, 62_000]);
    assert_eq!(deadlines("@fill 3 at=1m every=1s"), [60_000; 3]);
    let jittered = deadlines("@fill 900 at=1m jitter=10s");
    assert!(jittered[0] >= 60_000 && jittered[899] <= 70_000 && (64_500..65_500).contains(&jittered[450]));
}

#[test]
fn a_change_of_policy_does_not_change_the_traffic() {
    let traffic =
        "CONFIG SET maxmemory 1mb; @traffic zipf keys=5000 ttl=1s jitter=1s share=3 + uniform prefix=u for=3s";
    let under = |policy: &str| reads(&format!("CONFIG SET maxmemory-policy {policy}; {traffic}"));
    assert_eq!(under("allkeys-lfu"), under("noeviction"));
    assert_ne!(reads(traffic), reads(&format!("@seed 2; {traffic}")));
    assert!((680..820).contains(&reads(traffic).iter().filter(|name| name.starts_with('u')).count()));
}

#[test]
fn patterns_visit_the_keys_that_they_name() {
    assert_eq!(reads("@traffic loop keys=2 prefix=k count=5").join(" "), "k0 k1 k0 k1 k0");
    assert_eq!(reads("@traffic scan prefix=k first=9 pad=2 count=3").join(" "), "k09 k10 k11");
    assert_eq!(reads("@traffic shift keys=1 prefix=k period=1s rate=2 for=3s").join(" "), "k0 k0 k1 k1 k2 k2");
}

#[test]
fn zipf_follows_its_law() {
    for skew in [0.0, 0.5, 0.99, 1.0, 2.0] {
        let names = reads(&format!("@traffic zipf keys=50 skew={skew} prefix= op=get count=50000"));
        let weight = |rank: u32| libm::pow(f64::from(rank + 1), -skew);
        for rank in [0, 1, 9, 49] {
            let expected = 50_000.0 * weight(rank) / (0..50).map(weight).sum::<f64>();
            let seen = names.iter().filter(|name| **name == rank.to_string()).count() as f64;
            assert!((seen - expected).abs() < 4.0 * expected.sqrt(), "skew {skew}, rank {rank}: {seen} for {expected}");
        }
    }
}

#[test]
fn cache_aside_writes_only_what_it_missed() {
    let stats = played("@traffic loop keys=10 count=100").server().stats().to_owned();
    assert_eq!((stats.hits, stats.misses, stats.commands), (90, 10, 110));
}
