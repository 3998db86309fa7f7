//! Any mix of replicas, restarts, children and shards can be stepped through.

use keyfall_core::{Reply, Which};
use keyfall_explain::Session;
use keyfall_explain::frame::KeyName;
use keyfall_sim::{Script, World};
use keyfall_words::{Catalogue, Language};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn line() -> impl Strategy<Value = String> {
    let forms = "@fill # prefix=k ttl=100ms jitter=1s size=30kb; @fill 2 prefix=k members=#00 ttl=50ms; @wait #0ms; \
        @wait #m; GET k#; \
        SET k# v PX #0; UNLINK k#; RENAME k# k1; EXPIRE k# -1; FLUSHALL; FLUSHDB ASYNC; MULTI; EXEC; SELECT 1; RANDOMKEY; SAVE; BGSAVE; \
        BGREWRITEAOF; CONFIG SET appendonly yes; CONFIG SET appendonly no; CONFIG SET notify-keyspace-events KEA; @version 5.0; \
        CONFIG SET maxmemory 1mb maxmemory-policy allkeys-lru lazyfree-lazy-eviction yes; CONFIG SET replica-ignore-maxmemory no; \
        CONFIG SET rdb-key-save-delay #0000; REPLICAOF NO ONE; @replica lag=#0ms skew=#0ms; @replica reads=old; @on replica; @on primary; \
        @restart after=#0ms; @restart; @host 2mb; @host 1gb; @cluster; @on b; @move 0-#00 to=c; @reset; \
        @traffic uniform prefix=k keys=9 op=del count=# + zipf prefix=k keys=9 ttl=1s";
    let forms: Vec<_> = forms.split("; ").map(str::trim).collect();
    (prop::sample::select(forms), 1..40_u32).prop_map(|(form, number)| form.replace('#', &number.to_string()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// A line that cannot run in its place is left out.
    #[test]
    fn every_frame_has_words_and_a_replica_ends_up_with_its_primarys_keys(lines in prop::collection::vec(line(), 1..24), places in any::<[prop::sample::Index; 24]>()) {
        let mut session = Session::new(Script::default());
        for line in &lines {
            session.go_to_end();
            session.settle();
            let _ = session.act(line, false);
        }
        session.settle();
        session.select(Some(KeyName { db: 0, name: b"k1".as_slice().into() }));
        let catalogues = [Language::English, Language::Chinese].map(Catalogue::new);
        for index in places.map(|place| place.index(session.stops().len())) {
            session.jump(index);
            let frame = session.settle().clone();
            let chapters = frame.biography.iter().flat_map(|biography| &biography.story.chapters).map(|chapter| &chapter.what);
            for message in chapters.chain([&frame.caption]).chain(frame.outline.lines.iter().map(|line| &line.text)){
                prop_assert!(catalogues.iter().all(|catalogue| !catalogue.plain(message).is_empty()));
            }
        }

        let mut world = World::default();
        let mut script = session.script().clone();
        script.push("@wait 1h").unwrap();
        let replies = world.play(&script).unwrap();
        prop_assert!(replies.iter().all(|reply| !matches!(reply, Reply::Error(error) if error.contains("unknown"))));
        let follows = world.fleet.wire.is_some() && world.fleet.servers().all(|server| !server.is_down() && server.stats().evicted_keys + server.stats().refused_commands == 0);
        prop_assert!(!follows || counts(&world)[0] == counts(&world)[1], "{:?}", counts(&world));
    }
}

fn counts(world: &World) -> Vec<u64> {
    world.fleet.servers().map(|server| server.count(Which::Main)).collect()
}
