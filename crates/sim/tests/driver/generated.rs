//! Generated requests take a short way through the server. They must do just what the typed ones do.

use keyfall_core::{Millis, Reply, Server, Unobserved};
use keyfall_sim::{Event, Filling, Outcome, redis_cli};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{played, replies};

#[derive(Clone, Debug)]
enum Request {
    Get(u8),
    Set(u8, u32, Option<i64>),
    Del(u8),
    Typed(String),
    Wait(i64),
}

fn request() -> impl Strategy<Value = Request> {
    let typed = prop::sample::select(vec![
        "MULTI",
        "EXEC",
        "EXEC",
        "DISCARD",
        "RPUSH k# a",
        "SET k# 7",
        "SELECT 1",
        "SELECT 0",
        "BGSAVE",
        "CONFIG SET maxmemory 1mb",
        "CONFIG SET maxmemory 0",
        "CONFIG SET maxmemory-policy allkeys-lru",
        "CONFIG SET maxmemory-policy allkeys-lfu",
        "CONFIG SET maxmemory-policy volatile-ttl",
        "CONFIG SET notify-keyspace-events KEA",
    ]);
    prop_oneof![
        3 => (0..12_u8).prop_map(Request::Get),
        4 => (0..12_u8, prop::sample::select(vec![0, 1, 44, 45, 30_000]), prop::option::of(-5..900_i64))
            .prop_map(|(key, size, ttl)| Request::Set(key, size, ttl)),
        1 => (0..12_u8).prop_map(Request::Del),
        2 => (typed, 0..12_u8).prop_map(|(form, key)| Request::Typed(form.replace('#', &key.to_string()))),
        1 => (1..1500_i64).prop_map(Request::Wait),
    ]
}

/// The request as it is generated, and as it is typed.
fn both_ways(request: &Request, server: &mut Server) -> (Event, String) {
    let now = server.now().millis();
    let mut key = |number: &u8| server.names_mut().key(format!("k{number}").as_bytes());
    match request {
        Request::Get(number) => (Event::Get { key: key(number) }, format!("GET k{number}")),
        Request::Del(number) => (Event::Del { key: key(number) }, format!("DEL k{number}")),
        Request::Set(number, size, ttl) => {
            let deadline = ttl.map(|ttl| now + Millis(ttl));
            let option = deadline.map(|deadline| format!("PXAT {}", deadline.0)).unwrap_or_default();
            let line = format!("SET k{number} \"{}\" {option}", "x".repeat(*size as usize));
            (Event::Set { key: key(number), filling: Filling::Bytes(*size), deadline }, line)
        }
        Request::Typed(line) => (Event::Command(redis_cli::split(line).unwrap().into()), line.clone()),
        Request::Wait(_) => unreachable!("a wait is no command"),
    }
}

fn state(server: &Server) -> String {
    let keys = server.dbs().iter().map(|db| {
        let entries =
            db.entries.iter().map(|(id, entry)| (entry.key, entry.object.lru(), entry.deadline(), db.value(id).len()));
        entries.collect::<Vec<_>>()
    });
    format!("{:?}", (server.now(), server.used_memory(), server.stats(), &server.feed(), keys.collect::<Vec<_>>()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_generated_request_does_what_the_typed_one_does(
        start in prop::sample::select(vec!["SET k0 v", "SET k0 v; @version 5.0", "SET k0 v; @fill 9 prefix=k ttl=1s; \
            @replica; @on replica"]),
        requests in prop::collection::vec(request(), 1..80),
    ) {
        let mut generated = played(start).server().clone();
        let mut typed = generated.clone();
        for request in requests {
            if let Request::Wait(millis) = request {
                for server in [&mut generated, &mut typed] {
                    server.sleep_until(server.now() + keyfall_core::Nanos::from_millis(millis));
                    server.tick(&mut Unobserved);
                }
                continue;
            }
            // 5.0 has no way to type a deadline along with its value.
            let request = match request {
                Request::Set(key, size, _) if start.contains("5.0") => Request::Set(key, size, None),
                other => other,
            };
            let (event, line) = both_ways(&request, &mut generated);
            let reply = typed.execute(&redis_cli::split(&line).unwrap(), &mut Unobserved);
            match event.run(&mut generated, &mut Unobserved) {
                Outcome::Hit => prop_assert!(matches!(reply, Reply::Bulk(_))),
                Outcome::Stored => prop_assert_eq!(reply, Reply::ok()),
                other => prop_assert_eq!(other, Outcome::Reply(reply)),
            }
            prop_assert_eq!(state(&generated), state(&typed), "after {}", redis_cli::clip(&line, 40));
        }
    }
}

#[test]
fn a_fill_inside_a_transaction_is_queued() {
    assert_eq!(replies("MULTI; @fill 3; DISCARD; DBSIZE")[2], "(integer) 0");
    assert_eq!(replies("MULTI; @fill 2; EXEC; DBSIZE")[1..], ["1) OK\n2) OK", "(integer) 2"]);
}
