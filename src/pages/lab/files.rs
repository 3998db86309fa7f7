//! Taking the user's files in, saying what was made of them, and handing `redis.conf` lines back.

use keyfall_sim::redis_cli;
use keyfall_words::{Message, id, message};
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use crate::browser;
use crate::model::Action;
use crate::pages::lab::{Lab, LabAction};
use crate::view::Ui;
use crate::view::controls::button;

fn upload_all(ui: &Ui, files: Option<FileList>) {
    for file in files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index))) {
        ui.upload.emit((file.name(), file.into()));
    }
}

pub fn files(ui: &Ui, lab: &Lab) -> Html {
    let [dropper, chooser, paster] = [(); 3].map(|()| ui.clone());
    let ondrop = move |event: DragEvent| {
        event.prevent_default();
        upload_all(&dropper, event.data_transfer().and_then(|dropped| dropped.files()));
    };
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        upload_all(&chooser, input.files());
        input.set_value("");
    };
    // What is pasted may hold a password, so it is never put on the page.
    let onpaste = move |event: Event| {
        event.prevent_default();
        let text = browser::pasted(&event);
        paster.upload.emit((paster.t(id!("pasted")), gloo_file::Blob::new(text.unwrap_or_default().as_str()).into()));
    };
    let named = |name: &str| html! { <dt>{ redis_cli::clip(name, 60) }</dt> };
    let used = lab.own.settings.list();
    html! {
        <section
            class="card files"
            aria-label={ui.t(id!("your-files"))}
            {ondrop}
            ondragover={|event: DragEvent| event.prevent_default()}
        >
            <p>{ ui.rich(&message!("files-help")) }</p>
            <div class="row">
                <label class="button primary">
                    { ui.t(id!("choose-files")) }
                    <input type="file" multiple=true class="unseen" {onchange} />
                </label>
                <input
                    type="text"
                    aria-label={ui.t(id!("paste-here"))}
                    placeholder={ui.t(id!("paste-here"))}
                    autocomplete="off"
                    {onpaste}
                />
                if lab.trace_file.is_some() || lab.settings_file.is_some() {
                    { button(ui, id!("forget-files"), Action::Lab(LabAction::Forget)) }
                }
            </div>
            <dl aria-live="polite">
                if let Some(name) = &lab.settings_file {
                    { named(name) }
                    <dd>{ ui.say(message!("settings-used", used = used, count = lab.own.settings.0.len())) }</dd>
                }
                if let Some(file) = &lab.trace_file {
                    { named(&file.name) }
                    { for file.account.messages().into_iter().map(|line| html! { <dd>{ui.say(line)}</dd> }) }
                }
            </dl>
        </section>
    }
}

pub fn conf(ui: &Ui, conf: &str, reasons: &[Message]) -> Html {
    let text = conf.to_owned();
    let onclick = move |_| {
        let copying = browser::copy(text.clone());
        yew::platform::spawn_local(async { _ = copying.await });
    };
    html! {
        <section class="card conf">
            <header>
                <h2>{ ui.t(id!("conf-lines")) }</h2>
                <button type="button" class="link aside" {onclick}>{ ui.t(id!("copy")) }</button>
            </header>
            <pre class="listing">{ conf }</pre>
            <p>{ for reasons.iter().map(|reason| html! { <>{ui.rich(reason)}{" "}</> }) }</p>
        </section>
    }
}
