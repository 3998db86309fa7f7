//! The wide pictures of several servers, or of a server and its files.

use keyfall_core::cluster::{NODES, SLOTS};
use keyfall_core::replica::Role;
use keyfall_core::restart;
use keyfall_core::step::Cause;
use keyfall_core::{Bytes, memory};
use keyfall_sim::frame::{File, Item, Line, Picture, Side, State, Stream};
use keyfall_sim::{Frame, Message, message, redis_cli};
use yew::prelude::*;

use super::chip::{brief_seconds, shorten};
use super::{heading, inside_switch, ram, share};
use crate::model::Action;
use crate::view::{Ui, table};

pub fn picture(ui: &Ui, frame: &Frame, picture: &Picture) -> Html {
    let (kind, remark, body) = match picture {
        Picture::Pair { sides, stream } => {
            let is_old = sides[1].role == Role::OldReplica;
            ("pair", is_old.then(|| ui.t("old-reads")), pair(ui, frame, sides, stream.as_ref()))
        }
        Picture::Cluster { sides, owners } => ("cluster", None, cluster(ui, sides, owners)),
        Picture::Files { memory, rdb, aof, in_use } => {
            let body = html! {
                <>
                    { side(ui, memory, ui.t("side-memory"), String::new(), Html::default()) }
                    { file(ui, frame, "rdb", rdb.as_deref(), *in_use == Some(restart::File::Rdb)) }
                    { file(ui, frame, "aof", aof.as_deref(), *in_use == Some(restart::File::Aof)) }
                </>
            };
            ("files", None, body)
        }
        Picture::Ram(host) => ("ram", Some(ui.t("ram-model")), ram::ram(ui, host)),
    };
    let title = ui.t(&format!("picture-{kind}"));
    html! {
        <section class="card around" aria-label={title.clone()}>
            { heading(title, remark.unwrap_or_default(), inside_switch(ui, "show-dicts")) }
            <div class={kind}>{body}</div>
        </section>
    }
}

fn pair(ui: &Ui, frame: &Frame, sides: &[Side], stream: Option<&Stream>) -> Html {
    let titles =
        if stream.is_some() { ["side-primary", "side-replica"] } else { ["side-old-primary", "side-promoted"] };
    let [primary, replica] = [0, 1]
        .map(|index| side(ui, &sides[index], ui.t(titles[index]), frame.time_of(sides[index].now), Html::default()));
    let lines = stream.iter().flat_map(|stream| &stream.lines).map(|(line, come)| {
        html! { <li class={classes!(line.is_removal.then_some("removal"))} style={format!("--come:{come:.2}")}>{written(frame, line)}</li> }
    });
    let more = stream.map_or(0, |stream| stream.count - stream.lines.len());
    html! {
        <>
            {primary}
            <div class={classes!("stream", stream.is_none().then_some("cut"))}>
                <h3>{ stream.map_or_else(|| ui.t("stream-cut"), |stream| ui.say(message!("stream", lag = stream.lag))) }</h3>
                <ol class="writes">{ for lines }</ol>
                { rest(ui, more as u64) }
            </div>
            {replica}
        </>
    }
}

/// A Unix time means little, so the stopwatch's reading stands beside it.
fn written(frame: &Frame, line: &Line) -> Html {
    html! { <>{&line.text} if let Some(deadline) = line.deadline { <small>{format!(" = {}", frame.time_of(deadline))}</small> }</> }
}

fn rest(ui: &Ui, count: u64) -> Html {
    html! { if count > 0 { <p class="rest">{ui.say(message!("and-more", count = count))}</p> } }
}

fn cluster(ui: &Ui, sides: &[Side], owners: &[usize]) -> Html {
    let nodes = sides.iter().zip(NODES).map(|(node, name)| {
        let data: Bytes = node.slots.iter().copied().sum();
        let heaviest = node
            .heaviest
            .map(|(slot, bytes)| message!("heaviest-slot", slot = slot.to_string(), percent = bytes.0 * 100 / data.0));
        let title = ui.say(message!("side-node", node = name.to_uppercase()));
        let evicted = ui.say(message!("side-evicted", evicted = node.evicted));
        side(ui, node, title, evicted, html! { <p>{ heaviest.map(|heaviest| ui.say(heaviest)) }</p> })
    });
    let bytes = |range: usize| sides.iter().map(|side| side.slots[range].0).sum::<u64>() as f64;
    let most = (0..owners.len()).map(bytes).fold(0.0, f64::max);
    let runs = owners.chunk_by(|one, other| one == other).scan(0, |start, run| {
        let ranges = std::mem::replace(start, *start + run.len())..*start;
        let bars = ranges.map(|range| html! { <i style={format!("--share:{}", share(bytes(range), most))} /> });
        Some(html! { <div style={format!("--ranges:{}", run.len())}><div>{ for bars }</div><b>{NODES[run[0]].to_uppercase()}</b></div> })
    });
    let label = ui.say(message!("slots", last = SLOTS - 1));
    let rows = sides.iter().zip(NODES).enumerate().map(|(index, (side, name))| {
        let share = owners.iter().filter(|&&owner| owner == index).count() * 100 / owners.len();
        vec![name.to_uppercase(), format!("{share}%"), ui.value(side.slots.iter().copied().sum::<Bytes>())]
    });
    let figures =
        table::table(label.clone(), ["column-node", "column-slots", "column-memory"].map(|id| ui.t(id)).into(), rows);
    html! { <>{ for nodes }<div class="unseen">{figures}</div><div class="by-slot" role="img" aria-label={label.clone()} title={label}>{ for runs }</div></> }
}

fn side(ui: &Ui, side: &Side, title: String, remark: String, extra: Html) -> Html {
    // The empty server is the same on every node, so the bar is of the room that is left for data.
    let [data, room] = [side.used, side.limit].map(|bytes| bytes.above(memory::EMPTY_SERVER).0 as f64);
    let left = |item: &Item| {
        item.deadline
            .filter(|_| item.state == State::Alive)
            .map(|deadline| brief_seconds(((deadline - side.now).0 + 500) / 1000))
    };
    let reading = |item: &Item| if side.slots.is_empty() { left(item) } else { Some(ui.value(item.size)) };
    html! {
        <div class={classes!("node", side.is_active.then_some("active"), side.is_down.then_some("down"))}>
            <h3>{title}<small>{remark}</small></h3>
            <p>{ui.rich(&if side.is_down { message!("side-down") } else { census(side) })}</p>
            if side.limit > Bytes(0) {
                <div class={classes!("gauge", (side.used > side.limit).then_some("over"))} role="img" aria-label={ui.say(message!("memory-used", used = side.used, limit = side.limit))}>
                    <div class="fill"><i style={format!("--share:{}", share(data, room))} /></div>
                </div>
            }
            {extra}
            { items(ui, side, &reading) }
        </div>
    }
}

fn census(side: &Side) -> Message {
    message!("side-keys", keys = side.keys, stale = side.stale)
}

fn items(ui: &Ui, side: &Side, reading: &dyn Fn(&Item) -> Option<String>) -> Html {
    let is_crowded = side.items.len() > 6;
    let chips = side.items.iter().map(|item| {
        let state = match item.state {
            State::Gone(Cause::Eviction) => "gone evicted",
            State::Gone(_) => "gone",
            State::Stale => "stale",
            State::Alive => "permanent",
        };
        let (name, is_gone) = (redis_cli::quote(&item.name.name), matches!(item.state, State::Gone(_)));
        let reading = reading(item).filter(|reading| !is_gone && (!is_crowded || reading.len() <= 3));
        let class = classes!("chip", state, item.deadline.map(|_| "timed"), (item.looked_at && !is_gone).then_some("looked-at"));
        html! {
            <button key={format!("{} {name}", item.name.db)} type="button" tabindex="-1" {class} title={redis_cli::clip(&name, 80)} onclick={ui.on(Action::Follow(Some(item.name.clone())))}>
                <span>{shorten(&name, if is_crowded { 10 } else { 14 })}</span>
                if let Some(reading) = reading { <small>{reading}</small> }
            </button>
        }
    });
    let resident = side.items.iter().filter(|item| !matches!(item.state, State::Gone(_))).count() as u64;
    html! { <><div class={classes!("residents", is_crowded.then_some("crowded"))}>{ for chips }</div>{ rest(ui, side.keys - resident) }</> }
}

fn file(ui: &Ui, frame: &Frame, kind: &'static str, file: Option<&File>, is_in_use: bool) -> Html {
    let body = file.map(|file| {
        let lines = file.lines.iter().map(|(number, line)| {
            html! {
                <li key={*number} class={classes!(line.is_removal.then_some("removal"))} aria-current={(file.current == Some(*number)).then_some("step")}>{written(frame, line)}</li>
            }
        });
        match kind {
            "rdb" => html! {
                <>
                    <p>{ui.rich(&census(&file.saved))}</p>
                    { items(ui, &file.saved, &|item| item.deadline.map(|deadline| frame.time_of(deadline))) }
                </>
            },
            _ => html! { <><p>{ui.say(message!("aof-holds", keys = file.saved.keys, writes = file.count))}</p><ol class="writes">{ for lines }</ol></> },
        }
    });
    let saved = file.filter(|_| kind == "rdb").map(|file| frame.time_of(file.saved.now));
    html! {
        <div class={classes!("node", "file", kind, is_in_use.then_some("active"), file.is_none().then_some("absent"))}>
            <h3>{kind.to_uppercase()}<small>{saved}</small></h3>
            { body.unwrap_or_else(|| html! { <p>{ui.t(&format!("no-{kind}"))}</p> }) }
        </div>
    }
}
