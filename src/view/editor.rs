//! Editing the whole script.

use keyfall_sim::Script;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use super::Ui;
use super::dialog::Modal;
use crate::model::Action;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub ui: Ui,
    pub text: String,
}

#[component]
pub fn Editor(Props { ui, text }: &Props) -> Html {
    let draft = use_state(|| text.clone());
    let parsed = Script::parse(&draft);
    let setter = draft.setter();
    let oninput = move |event: InputEvent| setter.set(event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let numbers: String = (1..=draft.split('\n').count()).map(|line| format!("{line}\n")).collect();
    html! {
        <Modal ui={ui.clone()} title={ui.t("edit-script")}>
            <p class="faint">{ui.t("editor-help")}</p>
            <div class="editor" style={format!("--lines:{}", numbers.lines().count())}>
                <pre aria-hidden="true">{&numbers}</pre>
                <textarea aria-label={ui.t("script")} wrap="off" spellcheck="false" autofocus=true value={(*draft).clone()} {oninput} />
            </div>
            <footer>
                <p role="alert" class="problem">{ parsed.as_ref().err().map(|error| ui.rich(&error.message())) }</p>
                <button type="button" class="primary" disabled={parsed.is_err()} onclick={parsed.ok().map(|script| ui.on(Action::LoadScript(script)))}>
                    {ui.t("run-script")}
                </button>
            </footer>
        </Modal>
    }
}
