//! Writing a lesson.

use keyfall_sim::message;
use keyfall_sim::secrets::blank_lesson;
use yew::prelude::*;

use crate::model::{Action, Dialog, Draft, Model};
use crate::view::controls::button;
use crate::view::{Ui, editor};

const KEYWORDS: [(&str, &str); 10] = [
    ("# …  ## …", "help-headings"),
    ("```setup  ```redis", "help-script"),
    ("@stop  @walk", "help-stop"),
    ("@ask  @choices", "help-ask"),
    ("@then", "help-then"),
    ("@challenge  @settings", "help-challenge"),
    ("```trial  ```solution", "help-trial"),
    ("@goal  @hint", "help-goal"),
    ("@notes", "help-notes"),
    ("@takeaway  @figure  @lab", "help-takeaway"),
];

pub fn author(ui: &Ui, model: &Model, draft: &Draft) -> Html {
    let is_blank = draft.text.trim().is_empty();
    let (errors, played) = (
        if is_blank { &[][..] } else { draft.errors() },
        draft.audit.as_ref().filter(|audit| audit.has_passed()).map(|audit| &audit.study),
    );
    let keywords = KEYWORDS
        .map(|(keywords, help)| html! { <><dt><code>{keywords}</code></dt><dd>{ui.rich(&message!(help))}</dd></> });
    html! {
        <>
            <div class="row">
                <h1>{ui.t("write-lesson")}</h1>
                if played.is_some() {
                    <a class="button primary" href={draft.address().fragment().ok()}>{ui.t("take-lesson")}</a>
                }
                { editor::files(ui, "lesson.md", &blank_lesson(&draft.text), ui.send.reform(Action::ReplaceDraft)) }
                { button(ui, "use-example", Action::ReplaceDraft(model.course.example.clone())) }
                if draft.can_restore { { button(ui, "restore-draft", Action::RestoreDraft) } }
                { button(ui, "your-work", Action::Open(Some(Dialog::Work))) }
            </div>
            { editor::editor(ui.t("lesson-text"), &draft.text, errors, ui.send.reform(Action::EditDraft)) }
            <aside aria-label={ui.t("lesson-help")} tabindex="0">
                { editor::errors(ui, errors) }
                if blank_lesson(&draft.text) != draft.text { <p role="status">{ui.t("passwords-blanked")}</p> }
                if draft.is_held { <p role="status">{ui.t("crashed-lesson")}</p> }
                if is_blank { <p>{ui.t("author-empty")}</p> }
                if let Some(study) = played {
                    <p class="tone-alive">{ui.say(message!("lesson-plays", pages = study.lesson.pages.len(), questions = study.questions().iter().flatten().count()))}</p>
                }
                <dl>{ for keywords }</dl>
            </aside>
        </>
    }
}
