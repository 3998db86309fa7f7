//! Views: functions from the model to HTML.

mod about;
mod console;
mod controls;
mod dialog;
mod editor;
mod header;
mod outline;
mod settings;
mod sidebar;
mod stage;
mod story;
mod timeline;
mod transport;

use std::rc::Rc;

use keyfall_sim::message::Arg;
use keyfall_sim::{Catalogue, Language, Message};
use yew::prelude::*;

use crate::model::{Action, Dialog, Model};

pub fn catalogue(language: Language) -> Rc<Catalogue> {
    let page = match language {
        Language::English => include_str!("../../static/locales/en.ftl"),
        Language::Chinese => include_str!("../../static/locales/zh.ftl"),
    };
    Rc::new(Catalogue::new(language, &[page]))
}

/// What every view needs: words, and a way to send actions.
#[derive(Clone)]
pub struct Ui {
    pub text: Rc<Catalogue>,
    pub send: Callback<Action>,
}

impl PartialEq for Ui {
    fn eq(&self, other: &Ui) -> bool {
        Rc::ptr_eq(&self.text, &other.text)
    }
}

impl Ui {
    pub fn t(&self, id: &str) -> String {
        self.text.entry(id)
    }

    pub fn say(&self, message: Message) -> String {
        self.text.plain(&message)
    }

    pub fn value(&self, value: impl Into<Arg>) -> String {
        self.text.value(value)
    }

    /// A message with its tones in colour.
    pub fn rich(&self, message: &Message) -> Html {
        let phrases = self.text.phrases(message).into_iter().map(|phrase| match phrase.tones.is_empty() {
            true => html! { {phrase.text} },
            false => html! { <span class={phrase.tones.iter().map(|tone| format!("tone-{tone}")).collect::<Classes>()}>{phrase.text}</span> },
        });
        phrases.collect()
    }

    pub fn on<E: 'static>(&self, action: Action) -> Callback<E> {
        self.send.reform(move |_| action.clone())
    }
}

pub fn page(ui: &Ui, model: &Model) -> Html {
    let session = &model.player.session;
    let frame = session.frame();
    let dialog = model.dialog.map(|dialog| match dialog {
        Dialog::About => about::about(ui, frame.map(|frame| frame.version).unwrap_or_default()),
        Dialog::Keys => about::keys(ui),
        Dialog::Editor => html! { <editor::Editor ui={ui.clone()} text={session.script().text()} /> },
    });
    html! {
        <>
            { header::header(ui, model) }
            <main class="sandbox" aria-busy={(!session.has_arrived()).to_string()}>
                <div class="centre">
                    { transport::status(ui, model) }
                    if let Some(frame) = frame { { stage::stage(ui, frame, model) } }
                </div>
                { transport::transport(ui, &model.player) }
                <div class="beside">
                    if let Some(frame) = frame {
                        if let Some(biography) = &frame.biography {
                            { story::story(ui, frame, biography) }
                        } else {
                            { outline::outline(ui, frame) }
                        }
                    }
                    { console::console(ui, model) }
                </div>
                { sidebar::sidebar(ui, model) }
            </main>
            { dialog }
        </>
    }
}
