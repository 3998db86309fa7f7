//! Editing text with numbered lines, and opening and saving it as a file.

use keyfall_core::Bytes;
use keyfall_course::link::MAX_BYTES;
use keyfall_sim::secrets::blank_script;
use keyfall_sim::{Script, ScriptError};
use keyfall_words::{id, message};
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::controls::button;
use super::dialog::Modal;
use super::{Ui, status};
use crate::browser;
use crate::keeper::Subject;
use crate::model::{Action, Model};
use crate::pages::sandbox::Sandbox;

/// A browser takes seconds to lay out a number for each line of a much longer text.
const MOST_LINES_NUMBERED: usize = 5_000;

pub fn editor(label: String, text: &str, errors: &[ScriptError], edited: Callback<String>) -> Html {
    let oninput = edited.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    // This copy lies unseen under the text, wrapped the same way, to give each line its number and its height.
    let lines = (1..).zip(text.split('\n')).map(|(number, line)| {
        html! { <p class={classes!(errors.iter().any(|error| error.line == number).then_some("faulty"))}>{ line }</p> }
    });
    let is_numbered = text.lines().nth(MOST_LINES_NUMBERED).is_none();
    html! {
        <div class={classes!("editor", (!is_numbered).then_some("plain"))}>
            <div>
                <div class="ruled" aria-hidden="true">if is_numbered { { for lines } }</div>
                <textarea aria-label={label} spellcheck="false" autocapitalize="off" value={text.to_owned()} {oninput} />
            </div>
        </div>
    }
}

pub fn errors(ui: &Ui, errors: &[ScriptError]) -> Html {
    html! {
        <div role="alert" class="problem">
            { for errors.iter().map(|error| html! { <p>{ui.rich(&error.message())}</p> }) }
        </div>
    }
}

/// `text` is what is saved, so it must have had its passwords blanked.
pub fn files(ui: &Ui, name: &'static str, text: &str, opened: Callback<String>) -> Html {
    let complain = ui.send.reform(Action::Complain);
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        let Some(file) = input.files().and_then(|files| files.get(0)).map(gloo_file::File::from) else { return };
        input.set_value("");
        if file.size() > MAX_BYTES as u64 {
            return complain.emit(message!("file-too-big", most = Bytes(MAX_BYTES as u64)));
        }
        let opened = opened.clone();
        let complain = complain.clone();
        yew::platform::spawn_local(async move {
            match gloo_file::futures::read_as_text(&file).await {
                Ok(text) if !text.contains(['\0', '\u{fffd}']) => {
                    opened.emit(text.replace("\r\n", "\n").replace('\r', "\n"))
                }
                _ => complain.emit(message!("file-unreadable")),
            }
        });
    };
    let href = browser::data_address("text/plain", text);
    html! {
        <>
            <label class="button">{ ui.t(id!("open-file")) }<input type="file" class="unseen" {onchange} /></label>
            <a class="button" download={name} {href}>{ ui.t(id!("save-file")) }</a>
        </>
    }
}

pub fn script_editor(ui: &Ui, model: &Model, sandbox: &Sandbox) -> Html {
    let text = sandbox.edits.clone().unwrap_or_else(|| sandbox.player.session.script().text());
    let edited = ui.send.reform(|text| Action::EditScript(Some(text)));
    let parsed = Script::parse(&text);
    let mistakes = Vec::from_iter(parsed.clone().err());
    let last = match sandbox.edits {
        Some(_) => button(ui, id!("discard-edits"), Action::EditScript(None)),
        None => button(ui, id!("make-lesson"), Action::DraftFromRun),
    };
    // An edit of the script as it was before.
    let earlier =
        model.keeper.opened(&Subject::Edit).filter(|edit| sandbox.edits.is_none() && edit.note().basis.is_some());
    html! {
        <Modal ui={ui.clone()} title={ui.t(id!("edit-script"))}>
            <p class="faint">{ ui.t(id!("editor-help")) }</p>
            { editor(ui.t(id!("script")), &text, &mistakes, edited.clone()) }
            { errors(ui, &mistakes) }
            { status::unsaved(ui, model) }
            if let Some(notice) = &model.notice { <p role="alert" class="problem">{ ui.rich(&notice.message) }</p> }
            <div class="row">
                <button
                    type="button"
                    class="primary"
                    disabled={parsed.is_err()}
                    onclick={parsed.ok().map(|script| ui.on(Action::LoadScript(script)))}
                >
                    { ui.t(id!("run-script")) }
                </button>
                { files(ui, "script.redis", &blank_script(&text), edited) }
                { earlier.map(|edit| button(ui, id!("restore-edit"), Action::EditScript(Some(edit.text().to_owned())))) }
                { last }
            </div>
        </Modal>
    }
}
