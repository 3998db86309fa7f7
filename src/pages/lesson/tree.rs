//! The decision tree for choosing a policy. Each leaf leads to the page on which that policy runs.

use keyfall_core::config::Ranking;
use keyfall_core::{Policy, Which};
use keyfall_course::lesson::Lesson;
use keyfall_words::{MessageId, id};
use yew::prelude::*;

use crate::model::{Action, Move};
use crate::view::Ui;

const SIGNS: [(MessageId, Ranking); 4] = [
    (id!("tree-lru"), Ranking::Lru),
    (id!("tree-lfu"), Ranking::Lfu),
    (id!("tree-random"), Ranking::Random),
    (id!("tree-ttl"), Ranking::Ttl),
];

pub fn tree(ui: &Ui, lesson: &Lesson) -> Html {
    let leaf = |policy: Policy| {
        let onclick = lesson.page_of(policy).map(|page| ui.on(Action::Move(Move::Jump(page))));
        html! { <button type="button" disabled={onclick.is_none()} {onclick}><code>{ policy.name() }</code></button> }
    };
    let branch = |answer: MessageId, which: Which| {
        let leaves = SIGNS.into_iter().filter_map(|(sign, ranking)| Some((sign, Policy::with(which, ranking)?)));
        html! {
            <li>
                <span>{ ui.t(answer) }</span>
                <b>{ ui.t(id!("tree-sign")) }</b>
                <ul>{ for leaves.map(|(sign, policy)| html! { <li><span>{ui.t(sign)}</span>{leaf(policy)}</li> }) }</ul>
            </li>
        }
    };
    html! {
        <section class="centre" aria-label={ui.t(id!("tree"))}>
            <div class="card tree">
                <b>{ ui.t(id!("tree-root")) }</b>
                <ul>
                    { branch(id!("tree-all"), Which::Main) }
                    { branch(id!("tree-volatile"), Which::Expires) }
                    <li><span>{ ui.t(id!("tree-none")) }</span>{ leaf(Policy::NoEviction) }</li>
                </ul>
            </div>
        </section>
    }
}
