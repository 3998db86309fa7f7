//! The decision tree for choosing a policy. Each leaf leads to the page on which that policy runs.

use keyfall_core::Policy;
use keyfall_core::config::Ranking;
use keyfall_core::dict::Which;
use keyfall_sim::lesson::Lesson;
use yew::prelude::*;

use super::Ui;
use crate::model::{Action, Move};

const SIGNS: [(&str, Ranking); 4] = [
    ("tree-lru", Ranking::Lru),
    ("tree-lfu", Ranking::Lfu),
    ("tree-random", Ranking::Random),
    ("tree-ttl", Ranking::Ttl),
];

pub fn tree(ui: &Ui, lesson: &Lesson) -> Html {
    let leaf = |policy: Policy| {
        let onclick = lesson.page_of(policy).map(|page| ui.on(Action::Move(Move::Jump(page))));
        html! { <button type="button" disabled={onclick.is_none()} {onclick}><code>{policy.name()}</code></button> }
    };
    let branch = |answer: &str, which: Which| {
        let policies = SIGNS.map(|(sign, ranking)| (sign, Policy::Evict(which, ranking)));
        let leaves = policies.into_iter().filter(|(_, policy)| Policy::ALL.iter().any(|(_, real)| real == policy));
        html! {
            <li>
                <span>{ui.t(answer)}</span>
                <b>{ui.t("tree-sign")}</b>
                <ul>{ for leaves.map(|(sign, policy)| html! { <li><span>{ui.t(sign)}</span>{leaf(policy)}</li> }) }</ul>
            </li>
        }
    };
    html! {
        <section class="centre" aria-label={ui.t("tree")}>
            <div class="card tree">
                <b>{ui.t("tree-root")}</b>
                <ul>
                    { branch("tree-all", Which::Main) }
                    { branch("tree-volatile", Which::Expires) }
                    <li><span>{ui.t("tree-none")}</span>{leaf(Policy::NoEviction)}</li>
                </ul>
            </div>
        </section>
    }
}
