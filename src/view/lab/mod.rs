//! The Lab: dials on one side, and what the runs found on the other.

mod chart;
mod export;
mod files;
mod map;

use keyfall_sim::lab::experiment::{Dial, EXPERIMENTS};
use keyfall_sim::lab::report::{Table, run_label};
use keyfall_sim::{Budget, message};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Ui;
use super::controls::{Choice, button, picker, slider_value};
use crate::browser;
use crate::model::{Action, Lab, LabAction, Model};

pub fn page(ui: &Ui, model: &Model, lab: &Lab) -> Html {
    let id = lab.setup.experiment.id;
    let tabs = EXPERIMENTS.iter().map(|experiment| {
        html! { <a href={format!("#/lab/{}", experiment.id)} aria-current={(experiment.id == id).then_some("page")}>{ui.t(&format!("lab-{}", experiment.id))}</a> }
    });
    html! {
        <>
            if !model.embedded { <nav class="tabs" aria-label={ui.t("experiments")}>{ for tabs }</nav> }
            <div class="bench">
                <h1>{ui.t(&format!("lab-{id}"))}</h1>
                <p class="faint">{ui.t(&format!("lab-{id}-blurb"))}</p>
                { dials(ui, lab) }
                { zoom(ui, lab) }
            </div>
            { results(ui, model, lab) }
        </>
    }
}

/// In a lesson, in place of the stage.
pub fn inset(ui: &Ui, model: &Model, lab: &Lab) -> Html {
    html! { <div class="inset" tabindex="0">{ dials(ui, lab) }{ results(ui, model, lab) }</div> }
}

fn dials(ui: &Ui, lab: &Lab) -> Html {
    // Where the user's trace has times or sizes of its own, those dials would do nothing.
    let is_idle = |id: &str| {
        lab.trace_file.as_ref().is_none_or(|file| (id == "rate" && file.has_times) || (id == "size" && file.has_sizes))
    };
    let dials = lab.setup.experiment.dials.iter().zip(&lab.setup.values).enumerate();
    let dials = dials
        .filter(|(_, (dial, _))| !lab.setup.is_own() || !is_idle(dial.id))
        .map(|(index, (dial, value))| self::dial(ui, index, dial, value));
    html! { <div class="settings">{ for dials }</div> }
}

fn dial(ui: &Ui, index: usize, dial: &'static Dial, value: &str) -> Html {
    let (label, at) = (ui.t(&format!("dial-{}", dial.id)), dial.notches.iter().position(|notch| *notch == value));
    let turn = move |notch: usize| Action::Lab(LabAction::Turn(index, dial.notches[notch]));
    let shown =
        |notch: &str| notch.parse::<u64>().map_or_else(|_| ui.t(&format!("notch-{notch}")), |number| ui.value(number));
    if dial.notches.iter().all(|notch| notch.parse::<u64>().is_err()) {
        let choices = dial.notches.iter().enumerate().map(|(notch, value)| Choice {
            value,
            label: shown(value),
            action: turn(notch),
        });
        return html! { <label class="setting" key={dial.id}><span>{&label}</span>{ picker(ui, label.clone(), choices.collect(), at) }</label> };
    }
    let oninput = ui.send.reform(move |event: InputEvent| turn(slider_value(&event)));
    html! {
        <label class="setting" key={dial.id}>
            <span>{&label}</span>
            <b>{shown(value)}</b>
            <input type="range" aria-label={label} aria-valuetext={shown(value)} min="0" max={(dial.notches.len() - 1).to_string()} value={at.unwrap_or(0).to_string()} {oninput} />
        </label>
    }
}

fn zoom(ui: &Ui, lab: &Lab) -> Html {
    let runs = (0..lab.setup.scripted_runs()).map(|run| Choice {
        value: "",
        label: ui.say(run_label(&lab.setup, run)),
        action: Action::Lab(LabAction::SetRun(run)),
    });
    let oninput = ui.send.reform(|event: InputEvent| {
        Action::Lab(LabAction::SetMoment(event.target_unchecked_into::<HtmlInputElement>().value_as_number()))
    });
    let (seconds, moment) = (lab.setup.seconds(), lab.moment.min(lab.setup.seconds()));
    html! {
        if !lab.setup.is_own() {
            <section class="settings zoom" key={lab.setup.experiment.id} aria-labelledby="zoom">
                <h2 id="zoom" class="eyebrow">{ui.t("zoom")}</h2>
                <label class="setting">
                    <span>{ui.t("moment")}</span>
                    <b>{ui.say(message!("unit-seconds", amount = chart::figure(moment)))}</b>
                    <input type="range" aria-label={ui.t("moment")} min="0" max={seconds.to_string()} step={(seconds / 40.0).to_string()} value={moment.to_string()} {oninput} />
                </label>
                { picker(ui, ui.t("zoom-run"), runs.collect(), Some(lab.run)) }
                if lab.setup.is_steppable() {
                    { button(ui, "zoom-in", Action::Zoom) }
                } else {
                    <p class="faint">{ui.say(message!("zoom-too-large", most = Budget::PAGE.keys))}</p>
                }
            </section>
        }
    }
}

fn results(ui: &Ui, model: &Model, lab: &Lab) -> Html {
    let (report, (done, all)) = (&lab.report, lab.progress());
    let stop = |label, stopped| button(ui, label, Action::Lab(LabAction::SetStopped(stopped)));
    let moment = (!lab.setup.is_own()).then_some(lab.moment);
    let is_narrow = browser::is_narrow() || (model.presenting && report.charts.len() > 1);
    let charts = report
        .charts
        .iter()
        .map(|chart| html! { <chart::Figure key={chart.title} ui={ui.clone()} chart={chart.clone()} {moment} {is_narrow} /> });
    html! {
        <div class={classes!("results", lab.is_outdated.then_some("outdated"))} data-done={(done == all).to_string()}>
            <div class="running">
                if let Some(problem) = lab.problem(model.language) { <p role="alert" class="problem">{ui.rich(problem)}</p> }
                if done < all {
                    <progress aria-label={ui.t("progress")} value={done.to_string()} max={all.to_string()} />
                    <span>{ui.say(message!("runs-done", done = done, all = all))}</span>
                    if lab.is_stopped { { stop("resume", false) } } else { { stop("cancel", true) } }
                } else if report.conf.is_none() {
                    { for report.findings.iter().map(|finding| html! { <p>{ui.rich(finding)}</p> }) }
                }
            </div>
            if lab.setup.is_own() { { files::files(ui, lab) } }
            if let Some(warning) = &report.warning {
                <div class="card warning"><p role="alert">{ui.rich(warning)}</p>{ button(ui, "try-half", Action::Lab(LabAction::Turn(lab.setup.dial("limit"), "50"))) }</div>
            }
            if let Some(conf) = &report.conf { { files::conf(ui, conf, &report.findings) } }
            if !report.maps.is_empty() { { map::maps(ui, &report.maps, lab.moment) } }
            <div class="charts">{ for charts }</div>
            { report.table.as_ref().map(|table| self::table(ui, table)) }
        </div>
    }
}

fn table(ui: &Ui, table: &Table) -> Html {
    let rows = table.rows.iter().map(|cells| cells.iter().map(|cell| ui.value(cell.clone())).collect());
    html! {
        <section class="card ranking" tabindex="0" aria-label={ui.t(table.title)}>
            <h2>{ui.t(table.title)}</h2>
            { super::table::table(ui.t(table.title), table.columns.iter().map(|column| ui.t(column)).collect(), rows) }
            <p class="faint">{ table.note.as_ref().map(|note| ui.rich(note)) }</p>
        </section>
    }
}
