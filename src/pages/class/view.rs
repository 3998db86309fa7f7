//! For instructors: the ready class with its notes, and what can be printed or written.

use keyfall_words::{id, message};
use yew::prelude::*;

use crate::model::{Action, Model};
use crate::view::controls::button;
use crate::view::markdown::{heading, markdown};
use crate::view::{Ui, share};

pub fn view(ui: &Ui, model: &Model) -> Html {
    let course = &model.course;
    let start = |id: &str| format!("#/learn/{id}?class=1&present=1");
    let entries = course.class.pages.iter().filter_map(|page| Some((page, page.plays.as_ref()?))).scan(
        0,
        |clock, (page, (id, minutes))| {
            let begins = std::mem::replace(clock, *clock + minutes);
            Some(html! {
                <tr>
                    <td>{ ui.say(message!("minutes-from-to", from = begins, to = *clock)) }</td>
                    <th scope="row"><a href={start(id)}>{ heading(&page.words.heading) }</a></th>
                    <td>{ markdown(&page.words.prose) }</td>
                </tr>
            })
        },
    );
    let sheets = course.lessons.iter().map(|entry| {
        html! {
            <tr>
                <th scope="row">{ &entry.lesson.title }</th>
                <td><a href={format!("#/worksheet/{}", entry.id)}>{ ui.t(id!("worksheet")) }</a></td>
                <td><a href={format!("#/answers/{}", entry.id)}>{ ui.t(id!("answer-key")) }</a></td>
            </tr>
        }
    });
    html! {
        <>
            <h1>{ &course.class.title }</h1>
            { markdown(&course.class.summary) }
            <div class="row">
                <a class="button primary" href={course.playlist().first().map(|id| start(id))}>
                    { ui.t(id!("start-class")) }
                </a>
                { button(ui, id!("print"), Action::Print) }
                <a class="button" href="#/cheatsheet">{ ui.t(id!("cheat-sheet")) }</a>
                <a class="button" href="#/author">{ ui.t(id!("write-lesson")) }</a>
            </div>
            <p class="faint">{ ui.t(id!("class-keys")) }</p>
            <div class="on-screen">{ share::public_address(ui, model) }</div>
            <table class="plan"><tbody>{ for entries }</tbody></table>
            <section class="on-screen">
                <h2>{ ui.t(id!("handouts")) }</h2>
                <table class="plan"><tbody>{ for sheets }</tbody></table>
            </section>
        </>
    }
}
