//! The Sandbox.

use keyfall_words::id;
use yew::prelude::*;

use super::sidebar;
use crate::keeper::Subject;
use crate::model::Model;
use crate::pages::sandbox::Sandbox;
use crate::view::workbench::{beside, centre};
use crate::view::{Ui, question, transport};

pub fn view(ui: &Ui, model: &Model, sandbox: &Sandbox) -> Html {
    let player = &sandbox.player;
    html! {
        <>
            <h1 class="unseen">{ ui.t(id!("nav-sandbox")) }</h1>
            { centre(ui, model) }
            { transport::transport(ui, player) }
            { beside(ui, model, player.question.as_ref().map(|asked| question::question(ui, asked)), player.quiz) }
            if !model.presenting && !model.embedded {
                { sidebar::sidebar(ui, sandbox, model.keeper.opened(&Subject::Script)) }
            }
        </>
    }
}
