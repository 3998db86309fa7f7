use base64::Engine;
use keyfall_course::link::{Link, MAX_BYTES};
use keyfall_explain::history::Anchor;
use keyfall_explain::{Cue, Session};
use keyfall_sim::Script;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{english, script};

/// Released in format 1. It must open whole for ever, so it is never edited.
const FORMAT_1: &str = include_str!("../fixtures/format-1.link");

#[test]
fn a_link_of_format_1_opens_at_its_step() {
    let link = Link::unpack(FORMAT_1.trim().split_once("s=").unwrap().1).unwrap();
    let difference = link.compare.unwrap();
    assert_eq!(
        (difference.name.as_str(), difference.value.as_str(), difference.from),
        ("maxmemory-policy", "allkeys-lru", (0, 0))
    );
    let mut session = Session::new(Script::parse(&link.script).unwrap());
    session.go_near(link.at.unwrap());
    assert!(english(&session.settle().caption).starts_with("SET 张三 v is refused with OOM"));
}

#[test]
fn every_stop_has_an_anchor_that_finds_it() {
    let mut session = Session::new(script("@fill 60 ttl=1s jitter=1s; @wait 3s; GET k"));
    session.settle();
    (0..session.stops().len())
        .for_each(|index| assert_eq!(Anchor::of(session.stops(), index).find(session.stops(), false), Some(index)));
}

#[test]
fn an_anchor_that_no_longer_fits_lands_nearby() {
    let mut session = Session::new(script("@fill 60 at=50ms; @wait 1s; GET k"));
    session.settle();
    let landing = |line, cue: &str, nth| {
        let stop = session.stops()[Anchor { line, cue: Cue::named(cue), nth }.find(session.stops(), true).unwrap()];
        (stop.position.line, stop.cue.name())
    };
    assert_eq!(
        [landing(2, "sample", 99), landing(2, "victim", 0), landing(99, "end", 0)],
        [(2, "sample"), (2, "cycle slow"), (3, "reply")]
    );
}

#[test]
fn a_cut_newer_or_oversized_link_says_what_is_wrong() {
    let problem = |text: &str| english(&Link::unpack(text).unwrap_err());
    let whole = Link { script: "SET k v\nGET k\n".to_owned(), ..Link::default() }.pack().unwrap();
    (0..whole.len()).for_each(|length| assert!(problem(&whole[..length]).contains("cut short")));
    assert!(problem("2.abc").contains("format 2"));

    let bomb = miniz_oxide::deflate::compress_to_vec_zlib(&vec![b' '; 8 * MAX_BYTES], 6);
    assert!(
        problem(&format!("1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bomb)))
            .contains("up to 1,024")
    );
    assert!(Link { script: " ".repeat(MAX_BYTES), ..Link::default() }.pack().is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_survives_a_link(script in any::<String>(), lesson in any::<Option<String>>()) {
        let link = Link { script, lesson, ..Link::default() };
        prop_assert_eq!(Link::unpack(&link.pack().unwrap()).unwrap(), link);
    }
}
