//! Skipping idle ticks changes nothing.

use keyfall_core::Unobserved;
use keyfall_sim::World;

use crate::script;

/// The whole server as text, and how many events it took to get there.
fn outcome(text: &str, never_skips: bool) -> (String, u64) {
    let script = script(text);
    let mut world = World::default();
    let mut events = 0;
    world.fleet.nodes[0].event_loop.never_skips = never_skips;
    while let Some(event) = world.next_event(&script).unwrap() {
        world.run(&event, &mut Unobserved);
        events += 1;
    }
    (format!("{:?}", world.fleet.servers().collect::<Vec<_>>()), events)
}

#[test]
fn the_server_ends_in_the_same_state() {
    for set_up in [
        "@fill 5",
        "@fill 300 ttl=30d jitter=1d",
        "@fill 200 ttl=1s; @fill 40 prefix=b ttl=1h jitter=1m; SELECT 9; @fill 70 ttl=5d jitter=5d",
        "@version 5.0; @fill 100 ttl=1s; @fill 300 prefix=b ttl=30d jitter=9d; @fill 9 prefix=c ttl=90m",
        "@databases 40; CONFIG SET hz 7 active-expire-effort 4; @fill 500 ttl=9d jitter=1h",
        "@clients 3000; @fill 50 ttl=1s; @fill 50 prefix=b ttl=9d; @wait 2s; DEBUG SET-ACTIVE-EXPIRE 0",
        "CONFIG SET activerehashing no; @fill 130 ttl=20d",
        "@fill 3 ttl=2d every=1h",
        "@fill 2 ttl=1h jitter=1h; @replica lag=20m skew=3s; @on replica",
        "CONFIG SET appendonly yes; @fill 40 ttl=9d; BGREWRITEAOF; @restart after=1h",
        "CONFIG SET rdb-key-save-delay 10000000; @fill 700 ttl=9d; BGSAVE; @fill 99 prefix=b",
        "@cluster; @fill 30 ttl=1h jitter=1d",
    ] {
        let text = format!("{set_up}; @wait 3h; SET late v PX 150; @wait 1s");
        let ((skipped, few), (played, all)) = (outcome(&text, false), outcome(&text, true));
        assert!(skipped == played, "{set_up}");
        assert!(few < all / 3, "{set_up}: {few} of {all}");
    }
}

#[test]
fn three_hundred_days_take_a_few_thousand_ticks() {
    assert!(outcome("@fill 1000 ttl=400d jitter=1d; @fill 10 prefix=b ttl=100d; @wait 300d", false).1 < 30_000);
}
