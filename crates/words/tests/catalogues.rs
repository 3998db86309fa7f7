use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;
use keyfall_core::{Bytes, Nanos};
use keyfall_words::{Arg, Catalogue, Language, MessageId, message};
use strum::VariantArray;

const PAGE: [&str; 2] = [
    concat!(include_str!("../locales/en/page.ftl"), include_str!("../locales/en/site.ftl")),
    concat!(include_str!("../locales/zh/page.ftl"), include_str!("../locales/zh/site.ftl")),
];

/// Each entry with the variables that it uses.
fn entries(source: &str) -> BTreeMap<String, BTreeSet<String>> {
    let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(_, errors)| panic!("{errors:?}"));
    let mut entries = BTreeMap::new();
    for entry in resource.body {
        if let Entry::Message(message) = entry {
            let tree = format!("{:?}", message.value);
            let variables = tree
                .split("VariableReference { id: Identifier { name: \"")
                .skip(1)
                .map(|rest| rest.split('"').next().unwrap().to_owned());
            assert!(
                entries.insert(message.id.name.to_owned(), variables.collect()).is_none(),
                "{} twice",
                message.id.name
            );
        }
    }
    entries
}

#[test]
fn both_languages_have_the_same_entries_with_the_same_variables() {
    let [english, chinese] =
        [0, 1].map(|index| entries(&format!("{}\n{}", Language::VARIANTS[index].source(), PAGE[index])));
    assert_eq!(english.keys().collect::<Vec<_>>(), chinese.keys().collect::<Vec<_>>());
    english.iter().for_each(|(id, variables)| assert_eq!(variables, &chinese[id], "{id}"));
}

#[test]
fn a_name_cannot_open_or_close_a_tone() {
    let phrases =
        Catalogue::new(Language::English).phrases(&message!("why-missing", key = Arg::Code("</><stale>x".to_owned())));
    assert_eq!(
        (phrases[1].text.as_str(), phrases[1].tones.as_slice()),
        ("</><stale>x", ["code".to_owned()].as_slice())
    );
    assert_eq!(Catalogue::new(Language::English).plain(&message!("outline-while-short")), "while freed < need");
    assert!(
        Catalogue::new(Language::English)
            .plain(&message!("lesson-goal", measures = "", keyed = ""))
            .contains("= < <= > >=")
    );
}

#[test]
fn figures_are_rounded_for_reading() {
    let catalogue = Catalogue::new(Language::English);
    let figures = [
        Bytes(6_624).into(),
        Bytes(41_370).into(),
        Bytes(4 << 20).into(),
        Nanos(7_340).into(),
        Nanos::from_secs(90).into(),
        Arg::Count(1_234_567),
    ];
    assert_eq!(
        figures.map(|figure: Arg| catalogue.value(figure).replace('\u{a0}', " ")),
        ["6,624 B", "40.4 KB", "4,096 KB", "7.3 µs", "90 s", "1,234,567"]
    );
}

#[test]
fn the_version_badge_and_the_manual_list_the_same_simplifications() {
    let catalogue = Catalogue::of(Language::English, PAGE[0].to_owned());
    let manual = include_str!("../../../docs/fidelity.md");
    let is_item = |id: &&String| ["simplified-", "classic-", "newer-"].iter().any(|list| id.starts_with(list));
    let mut on_page: Vec<_> = entries(PAGE[0])
        .keys()
        .filter(is_item)
        .map(|id| catalogue.entry(MessageId::known(id.clone().leak()).unwrap()))
        .collect();
    let mut in_manual: Vec<_> = manual
        .split_once("## What is simplified")
        .unwrap()
        .1
        .lines()
        .filter_map(|line| line.strip_prefix("- "))
        .collect();
    on_page.sort();
    in_manual.sort_unstable();
    assert_eq!(on_page, in_manual);
}
