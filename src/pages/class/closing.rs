//! The last slide of the class: what is left to do at home, and a code that leads there.

use yew::prelude::*;

use crate::model::Model;
use crate::view::markdown::{heading, markdown};
use crate::view::{Ui, share};

pub fn closing(ui: &Ui, model: &Model) -> Html {
    let words = model.course.class.pages.last().map(|page| &page.words);
    html! {
        <>
            <article>
                { words.map(|words| html! { <><h1>{ heading(&words.heading) }</h1>{ markdown(&words.prose) }</> }) }
            </article>
            { share::invitation(ui, model, "#/learn") }
        </>
    }
}
