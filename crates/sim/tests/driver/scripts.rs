use keyfall_core::Nanos;
use keyfall_sim::completion::{complete, completions, hint};
use keyfall_sim::script::duration;
use keyfall_sim::{Script, World, redis_cli};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::script;

fn error(text: &str) -> String {
    Script::parse(text).and_then(|script| World::default().play(&script)).unwrap_err().to_string()
}

#[test]
fn a_bad_directive_names_its_line_and_cause() {
    for (line, cause) in [
        ("@wiat 1s", "@wiat is not a directive"),
        ("@wait 5", "5 is not a duration"),
        ("@wait -1s", "-1s is not a duration"),
        ("@wait 1 s", "this is written as: @wait"),
        ("@wait 99999999999999999999d", "limit of 100 years"),
        ("@fill 999999999999", "from 0 to 20,000,000"),
        ("@fill 5 colour=red", "no option colour"),
        ("@fill 5 ttl=1s at=1s", "not both"),
        ("@fill 5 ttl=1s TTL=2s", "given twice"),
        ("@fill 5 jitter=1s", "needs ttl="),
        ("@fill 5 size=1gb", "up to 16"),
        ("@fill 1000 every=1000d", "limit of 100 years"),
        ("@traffic bursty", "not a traffic pattern"),
        ("@traffic zipf +", "not a traffic pattern"),
        ("@traffic zipf skew=NaN", "from 0 to 5"),
        ("@traffic scan count=30000000", "the limit here is 20,000,000"),
        ("@traffic zipf rate=1000000 for=300d", "limit of 1,000,000,000 requests"),
        ("@repeat 5 GTE k", "unknown command 'GTE'"),
        ("@version 6.2", "5.0, 7.2, 8.8 or valkey-9.1"),
        ("@clock 5", "before any command"),
        ("SET k \"open", "a quote is left open"),
    ] {
        let error = error(&format!("PING\r\n\r\n{line}\r\nPING"));
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{line}: {error}");
    }
    assert!(error("@wait 36500d\n@wait 36500d").starts_with("line 2: that would take the clock past"));
}

#[test]
fn durations_take_decimals_and_either_case() {
    assert_eq!(
        ["1500ms", "1.5S", "0.025m"].map(|text| duration(text.as_bytes()).unwrap()),
        [Nanos::from_millis(1500); 3]
    );
}

#[test]
fn a_setting_is_rewritten_where_the_set_up_has_it_and_added_where_not() {
    let mut edited = script("# note; @clock 5; config set HZ 5; SET a b; @begin; CONFIG SET hz 7");
    for (words, value) in [("CONFIG SET hz", "100"), ("CONFIG SET maxmemory", "1mb"), ("@version", "5.0")] {
        edited.set_up(words, value, 0).unwrap();
    }
    assert_eq!(
        edited,
        script(
            "# note; @version 5.0; @clock 5; CONFIG SET hz 100; CONFIG SET maxmemory 1mb; SET a b; @begin; CONFIG SET \
             hz 7"
        )
    );
}

#[test]
fn tab_completes_commands_settings_options_and_keys() {
    let tab = |line: &str| complete(line, &completions(line, &["user:1", "user:2", "cart"]));
    for (typed, completed) in [
        ("dbs", "DBSIZE "),
        ("object fr", "object FREQ "),
        ("CONFIG SET lfu-l", "CONFIG SET lfu-log-factor "),
        ("config set maxmemory-policy allk", "config set maxmemory-policy allkeys-"),
        ("GET u", "GET user:"),
        ("SET k v kee", "SET k v KEEPTTL "),
        ("@fill 5 ji", "@fill 5 jitter="),
    ] {
        assert_eq!(tab(typed).as_deref(), Some(completed));
    }
    assert_eq!((tab(""), tab("张"), hint("ttl").as_deref()), (None, None, Some("TTL key")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_survive_quoting(args in prop::collection::vec(prop_oneof![any::<Vec<u8>>(), ".*".prop_map(String::into_bytes)], 1..4)) {
        prop_assert_eq!(redis_cli::split(&redis_cli::join(&args)), Some(args));
    }

    #[test]
    fn a_directive_either_fails_or_means_the_same_again(
        line in "@(fill|wait|traffic|repeat|clock|seed) (zipf|shift|-?[0-9]{1,21}(\\.[0-9]{0,12})?[smd]?)( \
            (\\+|scan|(ttl|keys|for|rate|size|skew|every)=[0-9.]{0,21}[smd]?)){0,3}",
    ) {
        match Script::parse(&line) {
            Ok(script) => prop_assert_eq!(Script::parse(&script.text()).unwrap(), script),
            Err(error) => prop_assert!(error.to_string().starts_with("line 1: ")),
        }
    }
}
