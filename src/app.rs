//! The root component. It feeds actions to the model, and does what the model may not: timers, storage and focus.

use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use keyfall_sim::{Catalogue, Language};
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::model::{Action, Model, Preferences};
use crate::view::{self, Ui};
use crate::{browser, keys, motion};

/// The longest that the engine holds the page, in milliseconds.
const SLICE: f64 = 12.0;
/// Work that ends sooner than this shows no progress bar, and longer work redraws no more often.
const PATIENCE: f64 = 150.0;
const PREFERENCES: &str = "keyfall.preferences";

pub struct App {
    model: Model,
    text: Rc<Catalogue>,
    drawn_at: f64,
    work: Option<Timeout>,
    beat: Option<Timeout>,
    _keyboard: EventListener,
}

pub enum Message {
    Act(Action),
    Work,
    Beat,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        let preferences: Preferences = browser::recall(PREFERENCES).unwrap_or_default();
        let asked = browser::parameter("lang").or_else(|| preferences.language.clone());
        let language = asked.and_then(|tag| Language::tagged(&tag)).unwrap_or_else(browser::preferred_language);
        let dark = preferences.dark.unwrap_or_else(browser::prefers_dark);

        let link = context.link().clone();
        let options = EventListenerOptions::enable_prevent_default();
        let keyboard = EventListener::new_with_options(&gloo_utils::document(), "keydown", options, move |event| {
            if let Some(action) = event.dyn_ref().and_then(keys::action) {
                event.prevent_default();
                link.send_message(Message::Act(action));
            }
        });
        let model = Model::new(preferences, language, dark, browser::parameter("scenario").as_deref());
        let mut app =
            App { text: view::catalogue(language), model, drawn_at: 0.0, work: None, beat: None, _keyboard: keyboard };
        app.apply_appearance();
        app.work(context);
        app
    }

    fn update(&mut self, context: &Context<App>, message: Message) -> bool {
        let continued = matches!(message, Message::Work);
        match message {
            Message::Act(Action::FocusConsole) => browser::focus("command"),
            Message::Act(action) => self.act(action),
            Message::Beat => {
                self.beat = None;
                self.model.player.beat();
            }
            Message::Work => {}
        }
        let had_arrived = self.model.player.session.has_arrived();
        self.work(context);
        self.keep_time(context);
        let overdue = self.work.is_some() && browser::now() - self.drawn_at > PATIENCE;
        self.model.is_slow = self.work.is_some() && (self.model.is_slow || (continued && overdue));
        !continued || overdue || self.work.is_none() || had_arrived != self.model.player.session.has_arrived()
    }

    fn view(&self, context: &Context<App>) -> Html {
        view::page(&Ui { text: self.text.clone(), send: context.link().callback(Message::Act) }, &self.model)
    }

    fn rendered(&mut self, _: &Context<App>, _: bool) {
        self.drawn_at = browser::now();
        motion::launch();
    }
}

impl App {
    fn act(&mut self, action: Action) {
        let before = self.model.preferences.clone();
        self.model.apply(action);
        if self.model.preferences != before {
            browser::remember(PREFERENCES, &self.model.preferences);
            self.apply_appearance();
        }
    }

    fn apply_appearance(&mut self) {
        if self.text.language != self.model.language {
            self.text = view::catalogue(self.model.language);
        }
        browser::set_appearance(
            self.model.language,
            self.model.dark,
            &self.text.plain(&keyfall_sim::message!("title")),
        );
    }

    fn work(&mut self, context: &Context<App>) {
        let (until, link) = (browser::now() + SLICE, context.link().clone());
        let more = self.model.player.work(&mut || browser::now() < until);
        self.work = more.then(|| Timeout::new(0, move || link.send_message(Message::Work)));
    }

    fn keep_time(&mut self, context: &Context<App>) {
        let link = context.link().clone();
        self.beat = match self.model.player.beat_length() {
            Some(millis) => {
                self.beat.take().or_else(|| Some(Timeout::new(millis, move || link.send_message(Message::Beat))))
            }
            None => None,
        };
    }
}
