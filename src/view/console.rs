//! The console: the script so far with its replies, and a prompt with history, completion and hints.

use keyfall_explain::{Exchange, Frame};
use keyfall_sim::secrets::blank_script;
use keyfall_sim::{completion, redis_cli};
use keyfall_words::{id, message};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::controls::single_click_button;
use super::{AtFrame, Ui};
use crate::browser;
use crate::keeper::{Document, Subject};
use crate::model::{Action, Model, Move};

const LINES_SHOWN: usize = 80;
const LONGEST_LINE: usize = 300;
const SUGGESTIONS_SHOWN: usize = 8;

/// Unless it `is_full`, it takes only the room of its last reply.
pub fn console(ui: &Ui, model: &Model, is_full: bool) -> Html {
    let Some(session) = model.page.session() else { return Html::default() };
    let is_sandbox = model.page.sandbox().is_some();
    let fork = model.keeper.opened(&Subject::Script).filter(|_| is_sandbox).and_then(Document::last_fork);
    let mut exchanges = session.console(LINES_SHOWN);
    let here = session.stops().get(session.index()).map(|stop| stop.position);
    exchanges.retain(|exchange| (is_full && !model.page.is_covered()) || !exchange.is_set_up);
    // Once a line is over, offer to go back through it.
    let walk = exchanges.last().filter(|_| is_sandbox).and_then(|last| {
        let stops = session.stops_of(last.line);
        (stops.len() > 1 && stops.last().map(|stop| stop.position) == here).then_some((last.line, stops.len()))
    });
    let answer = exchanges.last().and_then(|last| last.answer.as_ref());
    let is_long = model.rejection.is_some() || answer.is_some_and(|answer| answer.text.contains('\n'));
    html! {
        <section
            class={classes!("console", if is_full { "full" } else { "brief" }, is_long.then_some("long"))}
            aria-label={ui.t(id!("terminal"))}
        >
            <div class="scroller" tabindex="0" role="log" aria-live="off" aria-label={ui.t(id!("console"))}>
                <div>
                    <div>{ for exchanges.iter().map(|exchange| self::exchange(ui, exchange)) }</div>
                    if let Some(rejection) = &model.rejection {
                        <div role="alert">
                            <p class="typed">{ &rejection.text }</p>
                            <p class="error">{ ui.text.plain(&rejection.cause) }</p>
                        </div>
                    }
                </div>
            </div>
            <div class="walk">
                if let Some((line, steps)) = walk {
                    <button type="button" onclick={ui.on(Action::Move(Move::Walk(line)))}>
                        { ui.say(message!("walk", steps = steps)) }
                    </button>
                }
            </div>
            if let Some((count, version)) = fork {
                <div class="fork">
                    <span>{ ui.say(message!("set-aside-short", count = count)) }</span>
                    { single_click_button(ui, id!("go-back-to-them"), Action::Restore(version)) }
                </div>
            }
            if model.page.is_interactive() {
                <Prompt ui={ui.clone()} frame={session.frame().cloned()} />
            }
        </section>
    }
}

fn exchange(ui: &Ui, exchange: &Exchange) -> Html {
    html! {
        <div key={exchange.line} class={classes!(exchange.is_set_up.then_some("set-up"))}>
            <p class={classes!("typed", (!exchange.is_command).then_some("directive"))}>
                { redis_cli::clip(&exchange.text, LONGEST_LINE) }
            </p>
            if let Some(answer) = &exchange.answer {
                <p class={classes!(answer.is_error.then_some("error"))}>{ answer.text.clone() }</p>
            } else if exchange.is_command {
                <p class="pending">{ ui.t(id!("pending")) }</p>
            }
        </div>
    }
}

/// What has been typed, and how far back the arrow keys have gone in it.
#[derive(Default)]
struct Recall {
    lines: Vec<String>,
    back: usize,
    /// What was half typed when they set out.
    unsent: String,
}

impl Recall {
    fn step(&mut self, by: isize, typed: String) -> String {
        if self.back == 0 {
            self.unsent = typed;
        }
        self.back = self.back.saturating_add_signed(by).min(self.lines.len());
        self.lines.get(self.lines.len() - self.back).unwrap_or(&self.unsent).clone()
    }
}

fn suggestions(line: &str, frame: Option<&Frame>) -> Vec<String> {
    let frame = frame.filter(|frame| line.contains(' ') && frame.census.is_whole);
    let names = frame.into_iter().flat_map(|frame| {
        frame.census.residents().filter(|key| key.db == frame.selected).map(|key| frame.name(key.key))
    });
    let keys: Vec<_> = names.collect();
    completion::completions(line, &keys.iter().map(String::as_str).collect::<Vec<_>>())
}

#[component]
fn Prompt(AtFrame { ui, frame }: &AtFrame) -> Html {
    let line = use_state(String::new);
    let recall = use_mut_ref(Recall::default);
    let words = suggestions(&line, frame.as_deref());
    let completed = completion::complete(&line, &words);

    let onkeydown = {
        let line = line.setter();
        let send = ui.send.clone();
        move |event: KeyboardEvent| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            let mut recall = recall.borrow_mut();
            let typed = input.value();
            let next = match event.key().as_str() {
                _ if event.is_composing() => return,
                "Enter" if !typed.trim().is_empty() => {
                    recall.lines.push(blank_script(&typed).into_owned());
                    recall.back = 0;
                    send.emit(Action::Run(typed));
                    String::new()
                }
                "ArrowUp" => recall.step(1, typed),
                "ArrowDown" => recall.step(-1, typed),
                // With nothing to complete, Tab moves on as it does anywhere else.
                "Tab"
                    if !event.shift_key()
                        && let Some(completed) = &completed =>
                {
                    completed.clone()
                }
                "Escape" if typed.is_empty() => return drop(input.blur()),
                "Escape" => String::new(),
                _ => return,
            };
            event.prevent_default();
            input.set_value(&next);
            line.set(next);
        }
    };
    let setter = line.setter();
    let oninput = move |event: InputEvent| setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    // A one-line box would run several pasted lines together.
    let onpaste = ui.send.filter_reform(|event: Event| {
        let text = browser::pasted(&event).filter(|text| text.trim().contains('\n'))?;
        event.prevent_default();
        Some(Action::Run(text.trim().to_owned()))
    });
    let hint = completion::hint(&line);
    html! {
        <div class="prompt">
            <div id="hints" class="hints" hidden={hint.is_none() && words.is_empty()}>
                if let Some(hint) = hint { <p>{ hint }</p> }
                if !words.is_empty() {
                    <p class="words">
                        <kbd>{ "Tab" }</kbd>
                        { for words.iter().take(SUGGESTIONS_SHOWN).map(|word| html! { <span>{redis_cli::clip(word, 30)}</span> }) }
                    </p>
                }
            </div>
            <input
                id="command"
                type="text"
                aria-label={ui.t(id!("command"))}
                aria-describedby="hints"
                placeholder={ui.t(id!("command-hint"))}
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="send"
                {onkeydown}
                {oninput}
                onpaste={move |event| _ = onpaste.emit(event)}
            />
        </div>
    }
}
