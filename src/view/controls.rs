//! Buttons, switches and pickers.

use keyfall_words::MessageId;
use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::Ui;
use crate::model::Action;

pub fn button(ui: &Ui, label: MessageId, action: Action) -> Html {
    html! { <button type="button" onclick={ui.on(action)}>{ ui.t(label) }</button> }
}

/// One whose place the opposite or a graver button may take, so the second half of a double click does nothing.
pub fn single_click_button(ui: &Ui, label: MessageId, action: Action) -> Html {
    let onclick = ui.send.filter_reform(move |event: MouseEvent| (event.detail() <= 1).then(|| action.clone()));
    html! { <button type="button" onclick={move |event| _ = onclick.emit(event)}>{ ui.t(label) }</button> }
}

/// The icon is drawn by the stylesheet.
pub fn icon_button(ui: &Ui, icon: &'static str, label: MessageId, action: Action) -> Html {
    let label = AttrValue::from(ui.t(label));
    html! {
        <button
            type="button"
            class={classes!("icon", icon)}
            aria-label={label.clone()}
            title={label}
            onclick={ui.on(action)}
        />
    }
}

pub fn switch(ui: &Ui, label: String, checked: bool, action: Action) -> Html {
    html! {
        <label class="switch">
            <input type="checkbox" role="switch" {checked} onchange={ui.on(action)} />
            <span>{ label }</span>
        </label>
    }
}

pub struct Choice {
    pub value: AttrValue,
    pub label: String,
    pub action: Action,
}

#[derive(Properties)]
pub struct PickerProps {
    ui: Ui,
    label: String,
    choices: Vec<Choice>,
    chosen: Option<usize>,
}

impl PartialEq for PickerProps {
    fn eq(&self, _: &PickerProps) -> bool {
        false
    }
}

/// With nothing chosen it is a menu: it shows its label, and returns to it.
pub fn picker(ui: &Ui, label: String, choices: Vec<Choice>, chosen: Option<usize>) -> Html {
    html! { <Picker ui={ui.clone()} {label} {choices} {chosen} /> }
}

#[component]
fn Picker(props: &PickerProps) -> Html {
    let select = use_node_ref();
    let offset = usize::from(props.chosen.is_none());
    // Once a user has picked, the browser no longer follows the `selected` attribute.
    let node = select.clone();
    let index = props.chosen.unwrap_or(0) as i32;
    use_effect(move || {
        node.cast::<HtmlSelectElement>()
            .filter(|select| select.selected_index() != index)
            .into_iter()
            .for_each(|select| select.set_selected_index(index))
    });

    let actions: Vec<_> = props.choices.iter().map(|choice| choice.action.clone()).collect();
    let onchange = props.ui.send.reform(move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        actions[index.saturating_sub(offset)].clone()
    });
    html! {
        <select ref={select} aria-label={props.label.clone()} {onchange}>
            if props.chosen.is_none() { <option value="" hidden=true>{ &props.label }</option> }
            { for props.choices.iter().map(|choice| html! { <option value={&choice.value}>{&choice.label}</option> }) }
        </select>
    }
}

pub fn slider_value(event: &impl TargetCast) -> usize {
    event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize
}
