//! What a caption claims must be so: at every step of every scenario, lesson and card.

use keyfall_course::lesson::Study;
use keyfall_explain::frame::Detail;
use keyfall_explain::{Frame, Session};
use keyfall_sim::Script;
use keyfall_sim::scenario::SCENARIOS;
use keyfall_words::{Arg, Catalogue, Language, Message};

use crate::{parts, settle, texts};

const TRAPS: [&str; 6] = [
    "SET k v EX 1\n@wait 2s",
    "@version 5.0\nSET k v EX 1\n@wait 2s",
    "CONFIG SET maxmemory-policy allkeys-lru\n@fill 12 prefix=page:\nOBJECT IDLETIME page:3\nTTL page:4\n\
     MEMORY USAGE page:5\nTTL none",
    "@version 5.0\nCONFIG SET maxmemory-policy allkeys-lfu\n@fill 12 prefix=page:\nOBJECT FREQ page:3\n\
     @repeat 2 TTL page:4",
    "CONFIG SET maxmemory 2mb\n@fill 14 size=70kb\n@begin\nCONFIG SET maxmemory-policy allkeys-lru\nSET k v",
    "@fill 5 ttl=1s\n@replica\n@on replica\nREPLICAOF NO ONE\n@begin\n@wait 2s",
];

/// The first argument of this name, in a message or any within it.
fn argument<'a>(message: &'a Message, name: &str) -> Option<&'a str> {
    message.args.iter().find_map(|(its, arg)| match arg {
        Arg::Code(text) if *its == name => Some(text.as_str()),
        Arg::Phrase(inner) => argument(inner, name),
        _ => None,
    })
}

fn key_shown(frame: &Frame) -> Option<String> {
    let key = match &frame.detail {
        Detail::Bits(bits) => bits.key,
        Detail::Lookup { lookup, .. } => lookup.as_ref()?.key,
        Detail::Choosing(eviction) => eviction.victim.filter(|_| frame.step.is_some())?.key,
        _ => return None,
    };
    Some(frame.name(key))
}

/// Returns how many claims of each kind it checked.
fn check(session: &mut Session, stops: impl Iterator<Item = usize>, words: &Catalogue) -> [usize; 3] {
    let mut checked = [0; 3];
    for index in stops {
        let frame = session.peek(index);
        let next = session.stops().get(index + 1).copied();
        let caption = words.plain(&frame.caption);
        if caption.contains("goes again") {
            let next = next.filter(|next| next.position.event() == frame.position.event());
            let is_round = |cue: &str| ["key", "sample", "round"].iter().any(|start| cue.starts_with(start));
            assert!(next.is_some_and(|next| is_round(next.cue.name())), "{caption} Then {next:?}");
            checked[0] += 1;
        }
        let command =
            argument(&frame.caption, "command").filter(|command| command.contains(' ') && !command.contains('…'));
        let takes_key = |command: &&str| {
            !["CONFIG", "INFO", "DEBUG", "SELECT", "SCAN", "KEYS", "REPLICAOF"]
                .iter()
                .any(|name| command.starts_with(name))
        };
        let named = argument(&frame.caption, "key").filter(|key| !key.contains('…')).or(command.filter(takes_key));
        if let (Some(named), Some(shown)) = (named, key_shown(&frame)) {
            assert!(named.split(' ').any(|word| word == shown) || named == shown, "{caption} The stage has {shown}");
            checked[1] += 1;
        }
        if let (true, Detail::Gate(gate)) = (caption.contains("commands that add data are refused"), &frame.detail) {
            assert!(gate.candidates.is_none_or(|(_, keys)| keys == 0), "{caption}");
            checked[2] += 1;
        }
    }
    checked
}

#[test]
fn another_round_comes_when_promised_and_the_key_named_is_the_key_shown() {
    let words = Catalogue::new(Language::English);
    let mut checked = Vec::new();
    for script in
        SCENARIOS.iter().map(|scenario| scenario.script()).chain(TRAPS.map(|text| Script::parse(text).unwrap()))
    {
        let mut session = Session::new(script);
        session.settle();
        let stops = 0..session.stops().len();
        checked.push(check(&mut session, stops, &words));
    }
    for lesson in texts().into_iter().flat_map(|name| parts(&name, Language::English)) {
        let mut study = Study::new(lesson);
        let mut shown = Vec::new();
        settle(&mut study);
        while !study.is_at_end() {
            shown.push(study.beat().unwrap().stop);
            study.step();
        }
        // Besides each step that the lesson shows, those that it passes over: all, or in a very long run 2,000.
        let all = study.story.stops().len();
        let passed = (0..all).step_by(all.div_ceil(2_000));
        let stops = shown.into_iter().chain(study.beat().map(|beat| beat.stop)).chain(passed);
        checked.push(check(&mut study.story, stops, &words));
    }
    assert!((0..3).all(|kind| checked.iter().any(|counts| counts[kind] > 0)));
}

#[test]
fn after_a_promotion_a_caption_names_its_server_and_counts_only_its_keys() {
    let mut session = Session::new(Script::parse(TRAPS[5]).unwrap());
    session.settle();
    let words = Catalogue::new(Language::English);
    let captions: Vec<_> = (0..session.stops().len()).map(|index| words.plain(&session.peek(index).caption)).collect();
    assert!(
        captions
            .iter()
            .all(|caption| caption.starts_with("Promoted replica: ") || caption.starts_with("Old primary: "))
    );
    assert!(captions[captions.len() - 1].contains("freed 5"), "{captions:?}");
}
