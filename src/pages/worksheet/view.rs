//! A lesson's questions on paper, and their answers on a sheet of their own.

use keyfall_course::question::Question;
use keyfall_words::{id, message};
use yew::prelude::*;

use crate::model::{Action, Still};
use crate::pages::worksheet::Worksheet;
use crate::view::controls::button;
use crate::view::markdown::{heading, markdown};
use crate::view::picture::{Print, Style};
use crate::view::{Ui, editor};
use keyfall_figures::Figure;

fn letter(index: usize) -> char {
    char::from(b'A' + index.min(25) as u8)
}

pub fn view(ui: &Ui, sheet: &Worksheet) -> Html {
    let lesson = &sheet.lesson;
    let answers = sheet.has_answers;
    let study = &lesson.study;
    let title = if answers { id!("answer-key") } else { id!("worksheet") };
    // The frame at which one question pauses may be the answer to another.
    let is_told = |asked: &Question| study.questions().iter().flatten().any(|other| other.target == asked.pause);
    let pages = study.lesson.pages.iter().zip(study.questions()).zip(&sheet.pauses);
    let items = pages.filter_map(|((page, question), pause)| {
        let body = match (question, pause, &page.challenge) {
            (Some(question), ..) if answers => html! {
                <>
                    <p>{ ui.rich(&question.prompt) }</p>
                    <p>
                        <b>
                            { letter(question.correct) }
                            { ". " }
                            { ui.rich(&question.choices[question.correct].label) }
                        </b>
                    </p>
                    <p>{ ui.rich(&question.reason) }</p>
                    { markdown(&page.words.then) }
                </>
            },
            (Some(question), Some(frame), _) => html! {
                <>
                    if !is_told(question) { <p class="faint">{ ui.rich(&frame.caption) }</p> }
                    <Print
                        ui={ui.clone()}
                        still={Still { figure: Figure::for_frame(page.figure, frame), frame: frame.clone() }}
                        style={Style::Question(question.tags(frame, |index| letter(index).to_string()))}
                    />
                    { markdown(&page.words.prose) }
                    if !page.listing.is_empty() { <pre class="listing">{ page.listing.join("\n") }</pre> }
                    <p><b>{ ui.rich(&question.prompt) }</b></p>
                    <ul class="ticks">
                        { for question.choices.iter().enumerate().map(|(index, choice)| html! { <li>{letter(index)}{". "}{ui.rich(&choice.label)}</li> }) }
                    </ul>
                </>
            },
            (.., Some(challenge)) if answers => html! {
                <><pre class="listing">{ challenge.solution.text() }</pre>{ markdown(&page.words.then) }</>
            },
            (.., Some(challenge)) => html! {
                <>
                    { markdown(&page.words.prose) }
                    <pre class="listing">{ challenge.set_up.text() }</pre>
                    <ul class="ticks">
                        { for challenge.goals.iter().map(|goal| html! { <li>{ui.rich(&goal.label())}</li> }) }
                    </ul>
                    <div class="blank" />
                </>
            },
            _ => return None,
        };
        Some(html! { <li><h2>{ heading(&page.words.heading) }</h2>{ body }</li> })
    });
    html! {
        <>
            <h1>{ ui.say(message!("sheet-title", lesson = study.lesson.title.as_str(), kind = message!(title))) }</h1>
            <div class="row">
                { button(ui, id!("print"), Action::Print) }
                <a class="button" href={lesson.sheet_address(!answers).fragment().ok()}>
                    { ui.t(if answers { id!("worksheet") } else { id!("answer-key") }) }
                </a>
            </div>
            if let Some(error) = study.error() { { editor::errors(ui, std::slice::from_ref(error)) } }
            <ol class="items">{ for items }</ol>
        </>
    }
}
