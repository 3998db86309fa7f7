//! A modal dialog.

use keyfall_words::id;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::Ui;
use super::controls::icon_button;
use crate::model::Action;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub ui: Ui,
    pub title: String,
    pub children: Html,
}

#[component]
pub fn Modal(Props { ui, title, children }: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>().expect("the dialog was just drawn");
        let _ = dialog.show_modal();
        // Closing it properly hands the focus back.
        move || dialog.close()
    });
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" oncancel={ui.on(Action::Open(None))}>
            <header>
                <h2 id="dialog-title">{ title }</h2>
                { icon_button(ui, "icon-close", id!("close"), Action::Open(None)) }
            </header>
            { children.clone() }
        </dialog>
    }
}
