//! Views: functions from the model to HTML.

mod about;
mod challenge;
mod compare;
mod console;
mod controls;
mod dialog;
mod editor;
mod figures;
mod header;
mod incident;
mod lab;
mod markdown;
mod outline;
mod pages;
mod question;
mod settings;
pub mod share;
mod sidebar;
mod stage;
mod story;
mod table;
mod timeline;
mod transport;
mod tree;

use std::rc::Rc;

use keyfall_sim::frame::Frame;
use keyfall_sim::message::Arg;
use keyfall_sim::{Catalogue, Message};
use yew::prelude::*;

use crate::model::{Action, Deck, Dialog, Model, Route};

/// What every view needs: words, and a way to send actions.
#[derive(Clone)]
pub struct Ui {
    pub text: Rc<Catalogue>,
    pub send: Callback<Action>,
    /// Takes a file for the Lab, with its name.
    pub upload: Callback<(String, web_sys::Blob)>,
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

/// The properties of a component that is drawn again for each new frame.
#[derive(Properties)]
pub struct AtFrame {
    ui: Ui,
    frame: Option<Rc<Frame>>,
}

impl PartialEq for AtFrame {
    fn eq(&self, other: &AtFrame) -> bool {
        self.ui == other.ui && self.frame.as_ref().map(Rc::as_ptr) == other.frame.as_ref().map(Rc::as_ptr)
    }
}

pub fn page(ui: &Ui, model: &Model, copied: bool, is_fetching: bool) -> Html {
    let session = model.session();
    let (class, content) = match (model.route, &model.reading, &model.sandbox.player.comparison) {
        (Route::Sandbox, _, Some(comparison)) => ("comparing", compare::compare(ui, model, comparison)),
        (Route::Sandbox, ..) => ("workbench sandbox", pages::sandbox(ui, model)),
        (Route::Lesson, Some(reading), _) => ("workbench lesson", pages::lesson(ui, model, reading)),
        (Route::Worksheet { answers }, Some(reading), _) => ("sheet", pages::worksheet(ui, reading, answers)),
        (Route::Lab, ..) => ("lab", lab::page(ui, model)),
        (Route::CheatSheet, ..) => ("sheet", pages::cheat_sheet(ui)),
        (Route::Deck(Deck::Myths), ..) => ("deck", pages::myths(ui, &model.course)),
        (Route::Deck(Deck::Interview), ..) => ("deck", pages::interview(ui, model)),
        (Route::Closing, ..) => ("closing", pages::closing(ui, model)),
        (Route::Class, ..) => ("sheet", pages::class(ui, model)),
        (Route::Author, ..) => ("author", pages::author(ui, model)),
        (Route::Home | Route::Lesson | Route::Worksheet { .. }, ..) => ("home", pages::home(ui, model)),
    };
    let dialog = model.dialog.map(|dialog| match dialog {
        Dialog::About => about::about(ui, model),
        Dialog::Keys => about::keys(ui),
        Dialog::Compare => html! { <compare::Chooser ui={ui.clone()} frame={session.frame().cloned()} /> },
        Dialog::Editor => editor::script_editor(ui, &model.sandbox),
    });
    html! {
        <>
            { header::header(ui, model) }
            <main {class} aria-busy={(is_fetching || model.is_on_its_way()).to_string()}>{content}</main>
            { transport::status(ui, model) }
            if model.is_sharing { { share::panel(ui, model, copied) } }
            { dialog }
        </>
    }
}
