//! What floats above the page, so that nothing moves for it: long work, a notice, and work that is not saved.

use keyfall_words::{id, message};
use yew::prelude::*;

use super::controls::{button, icon_button, single_click_button};
use super::{Ui, work};
use crate::model::{Action, Dialog, Model, Notice};

pub fn status(ui: &Ui, model: &Model) -> Html {
    let session = model.page.session();
    let comparison = model.page.player().and_then(|player| player.comparison.as_ref());
    let progress = session
        .and_then(|session| session.progress())
        .or(comparison.and_then(|comparison| comparison.other.progress()));
    // A line that was taken back says more than the lines that it had set aside.
    let notice = match (session.and_then(|session| session.notice()), &model.notice) {
        (Some(own), None | Some(Notice { offer: Some((_, Action::Restore(_))), .. })) => Some(Notice::new(own)),
        (_, notice) => notice.clone(),
    };
    html! {
        <div class="toasts">
            if model.dialog != Some(Dialog::Editor) { { unsaved(ui, model) } }
            if model.is_fetching() {
                <div class="toast delayed">
                    <span>{ ui.t(id!("fetching")) }</span>
                    <progress aria-label={ui.t(id!("progress"))} />
                </div>
            }
            if let Some((line, done)) = progress.filter(|_| model.is_slow) {
                <div class="toast">
                    <span>{ ui.say(message!("working", line = line)) }</span>
                    <progress aria-label={ui.t(id!("progress"))} value={done.to_string()} />
                    { button(ui, id!("cancel"), Action::Cancel) }
                </div>
            }
            if let Some(Notice { message, offer }) = notice.filter(|_| model.dialog != Some(Dialog::Editor)) {
                <div class="toast notice">
                    <p role="alert">{ ui.rich(&message) }</p>
                    { offer.map(|(label, action)| single_click_button(ui, label, action)) }
                </div>
            }
        </div>
    }
}

/// It stays until the work is saved, or the user closes it.
pub fn unsaved(ui: &Ui, model: &Model) -> Html {
    let files: Vec<_> =
        model.unsaved().map(|document| work::save_button(ui, &document.subject, document.text())).collect();
    html! {
        if !files.is_empty() {
            <div class="toast unsaved">
                <p role="alert">{ ui.rich(&message!("not-saved")) }</p>
                { for files }
                { button(ui, id!("make-room"), Action::Open(Some(Dialog::Work))) }
                { icon_button(ui, "icon-close", id!("close"), Action::AcceptUnsaved) }
            </div>
        }
    }
}

/// Before there are words in any one language.
pub fn opening(ui: &Ui, model: &Model) -> Html {
    html! {
        if model.notice.is_some() {
            <main class="sheet">
                <p role="alert">
                    { "Keyfall could not be fetched. Check the connection, and reload. 加载失败，请检查网络后刷新。" }
                </p>
                <div class="row">
                    <button type="button" class="primary" onclick={ui.on(Action::Reload)}>{ "Reload 刷新" }</button>
                </div>
            </main>
        } else {
            <p class="opening delayed">{ "Keyfall…" }</p>
        }
    }
}
