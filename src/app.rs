//! The root component. It feeds actions to the model, and does what the model may not: timers, focus and the like.

use std::collections::VecDeque;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use gloo_utils::{document, window};
use keyfall_sim::files::Limits;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use crate::keeper::Keeper;
use crate::model::{Action, Asset, LabAction, Model, Route, Toggle};
use crate::view::{self, Ui, share};
use crate::workers::{Reply, Workers};
use crate::{browser, keys, loader, motion};

/// The longest that the engine holds the page, in milliseconds.
const SLICE: f64 = 12.0;
/// Work that ends sooner than this shows no progress bar, and longer work redraws no more often.
const PATIENCE: f64 = 150.0;
/// The address is written once more after this long, in case the browser dropped a write in a burst.
const SETTLING: u32 = 1_000;
/// A longer address is slow to pack, so a mere step leaves it until then.
const LONG_ADDRESS: usize = 8_000;

pub struct App {
    model: Model,
    keeper: Keeper,
    workers: Workers,
    /// Actions in order. The first is waiting for what it needs to be fetched.
    waiting: VecDeque<Action>,
    /// The actions that the page opened with are done.
    has_opened: bool,
    /// Whether the shared link reached the clipboard.
    copied: bool,
    drawn_at: f64,
    work: Option<Timeout>,
    beat: Option<Timeout>,
    settling: Option<Timeout>,
    _listeners: [EventListener; 3],
}

pub enum Message {
    Act(Action),
    Loaded(Option<Vec<(Asset, String)>>),
    Work,
    Beat,
    Settled,
    Upload((String, web_sys::Blob)),
    Replied(Reply),
    Copied(bool),
    ScreenChanged,
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<App>) -> App {
        let [keyboard, address, screen] = [(); 3].map(|()| context.link().clone());
        let listeners = [
            EventListener::new_with_options(
                &document(),
                "keydown",
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    if let Some(action) = event.dyn_ref().and_then(keys::action) {
                        event.prevent_default();
                        keyboard.send_message(Message::Act(action));
                    }
                },
            ),
            EventListener::new(&window(), "hashchange", move |_| {
                address.send_message(Message::Act(Action::Navigate(browser::fragment())))
            }),
            EventListener::new(&document(), "fullscreenchange", move |_| screen.send_message(Message::ScreenChanged)),
        ];
        let (keeper, model, opening) = Keeper::restore();
        let mut app = App {
            model,
            keeper,
            workers: Workers::new(context.link().callback(Message::Replied)),
            waiting: opening.into(),
            has_opened: false,
            copied: false,
            drawn_at: browser::now(),
            work: None,
            beat: None,
            settling: None,
            _listeners: listeners,
        };
        app.go_on(context);
        app
    }

    fn update(&mut self, context: &Context<App>, message: Message) -> bool {
        let is_navigation = |action: &Action| matches!(action, Action::Navigate(_));
        let navigated =
            matches!(&message, Message::Act(action) if is_navigation(action)) || self.waiting.iter().any(is_navigation);
        let continued = matches!(message, Message::Work);
        let is_step = matches!(message, Message::Act(Action::Move(_)) | Message::Beat | Message::Work);
        let (was_presenting, had_arrived, page) =
            (self.model.presenting, self.model.session().has_arrived(), self.page());
        match message {
            Message::Act(action) => {
                self.waiting.push_back(action);
                if self.waiting.len() == 1 {
                    self.go_on(context);
                }
            }
            Message::Loaded(Some(assets)) => {
                assets.into_iter().for_each(|(asset, text)| self.model.receive(asset, text));
                self.go_on(context);
            }
            Message::Loaded(None) => {
                self.waiting.clear();
                self.model.problem = Some(keyfall_sim::message!("not-fetched"));
            }
            Message::Beat => {
                self.beat = None;
                self.model.player().into_iter().for_each(|player| player.step());
            }
            Message::Upload((name, file)) => self.upload(name, file),
            Message::Replied(reply) => return self.receive(reply),
            Message::Copied(copied) => self.copied = copied,
            Message::ScreenChanged if self.model.presenting && !browser::is_full_screen() => {
                self.model.apply(Action::Toggle(Toggle::Present))
            }
            Message::Settled => {
                if self.waiting.is_empty() {
                    Keeper::publish(&self.model, true);
                }
                return false;
            }
            Message::Work | Message::ScreenChanged => {}
        }
        self.work(context);
        self.keep_time(context);
        if self.model.presenting != was_presenting {
            browser::set_full_screen(self.model.presenting);
        }
        if self.page() != page {
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }

        let overdue = self.work.is_some() && browser::now() - self.drawn_at > PATIENCE;
        self.model.is_slow = self.work.is_some() && (self.model.is_slow || (continued && overdue));
        let changed = !continued || self.work.is_none() || had_arrived != self.model.session().has_arrived();
        // While an action waits, the address may already be ahead of the model.
        if changed && self.has_opened && self.waiting.is_empty() {
            let link = context.link().clone();
            self.keeper.store(&self.model);
            if !is_step || self.model.route != Route::Sandbox || browser::fragment().len() < LONG_ADDRESS {
                Keeper::publish(&self.model, navigated);
            }
            self.settling = Some(Timeout::new(SETTLING, move || link.send_message(Message::Settled)));
        }
        changed || overdue
    }

    fn view(&self, context: &Context<App>) -> Html {
        let (send, upload) = (context.link().callback(Message::Act), context.link().callback(Message::Upload));
        match (self.has_opened, &self.model.problem) {
            (true, _) => view::page(
                &Ui { text: self.model.text.clone(), send, upload },
                &self.model,
                self.copied,
                !self.waiting.is_empty(),
            ),
            (false, Some(_)) => {
                html! { <p class="toast" role="alert">{"Keyfall could not be fetched. Check the connection, and reload. 加载失败，请检查网络后刷新。"}</p> }
            }
            (false, None) => Html::default(),
        }
    }

    fn rendered(&mut self, _: &Context<App>, _: bool) {
        if !self.has_opened {
            return;
        }
        let model = &self.model;
        let mode = [(model.presenting, "present"), (model.embedded, "embed")]
            .into_iter()
            .find(|(on, _)| *on)
            .map_or("page", |(_, mode)| mode);
        let title = match (model.route, &model.reading) {
            (Route::Lesson | Route::Worksheet { .. }, Some(reading)) => {
                format!("{} · Keyfall", reading.study.lesson.title)
            }
            _ => model.text.entry("title"),
        };
        browser::set_appearance(model.language, model.dark, mode, &title);
        self.drawn_at = browser::now();
        motion::launch();
    }
}

impl App {
    /// What counts as a new page, to be read from its top.
    fn page(&self) -> (Route, Option<(String, usize)>) {
        (self.model.route, self.model.reading.as_ref().map(|reading| (reading.id.clone(), reading.study.place().0)))
    }

    /// Takes the actions that are waiting, up to one that needs something fetched.
    fn go_on(&mut self, context: &Context<App>) {
        while let Some(action) = self.waiting.pop_front_if(|action| self.model.lacks(action).is_empty()) {
            self.act(context, action);
        }
        match self.waiting.front().map(|action| self.model.lacks(action)) {
            Some(assets) => context.link().send_future(async { Message::Loaded(loader::load(assets).await) }),
            None => self.has_opened = true,
        }
    }

    fn act(&mut self, context: &Context<App>, action: Action) {
        browser::leave_for_rescue(&self.model.precious(&action));
        match action {
            Action::FocusConsole => browser::focus("command"),
            Action::Print => drop(window().print()),
            Action::Lab(LabAction::Forget) => {
                self.workers.dismiss();
                self.workers.uploads.clear();
                self.model.apply(action);
            }
            action => self.model.apply(action),
        }
        if let Some(Ok(link)) = self.model.is_sharing.then(|| share::link(&self.model)) {
            context.link().send_future(async { Message::Copied(browser::copy(link).await) });
        }
    }

    fn work(&mut self, context: &Context<App>) {
        let (until, link) = (browser::now() + SLICE, context.link().clone());
        let more = self.model.work(&mut || browser::now() < until);
        self.work = more.then(|| Timeout::new(0, move || link.send_message(Message::Work)));
        if self.model.shows_lab() && !self.model.lab.is_stopped {
            self.workers.assign(&self.model.lab.wanted());
        } else {
            self.workers.dismiss();
        }
    }

    fn upload(&mut self, name: String, file: web_sys::Blob) {
        let action = match Limits::PAGE.admit(file.size() as u64) {
            Ok(()) => Action::Lab(LabAction::Inspect(self.workers.uploads.len() as u32, name)),
            Err(cause) => Action::Complain(keyfall_sim::message!("file-problem", name = name, cause = cause)),
        };
        self.workers.uploads.push(file);
        self.model.apply(action);
    }

    /// Returns whether to draw. Outcomes can come faster than is worth showing.
    fn receive(&mut self, reply: Reply) -> bool {
        let (lab, Some((job, outcome, is_whole))) = (&mut self.model.lab, self.workers.receive(reply)) else {
            return false;
        };
        let was_outdated = lab.is_outdated;
        lab.receive(&job, outcome, is_whole);
        let wanted = lab.wanted();
        self.workers.assign(&wanted);
        wanted.is_empty()
            || lab.is_outdated != was_outdated
            || !job.is_brief()
            || browser::now() - self.drawn_at > PATIENCE
    }

    fn keep_time(&mut self, context: &Context<App>) {
        let link = context.link().clone();
        self.beat = match self.model.player().and_then(|player| player.beat_length()) {
            Some(millis) => {
                self.beat.take().or_else(|| Some(Timeout::new(millis, move || link.send_message(Message::Beat))))
            }
            None => None,
        };
    }
}
