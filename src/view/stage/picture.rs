//! The wide pictures of several servers, or of a server and its files.

use keyfall_core::cluster::{NODES, SLOTS};
use keyfall_core::replication::Role;
use keyfall_core::{Bytes, Cause, persistence};
use keyfall_explain::Frame;
use keyfall_explain::frame::{File, Item, LoggedWrite, Picture, Side, State, Stream};
use keyfall_sim::redis_cli;
use keyfall_words::{Message, id, message};
use yew::prelude::*;

use super::chip::{brief_seconds, shorten};
use super::{heading, inside_switch, ram, share};
use crate::model::Action;
use crate::view::{Ui, table};

pub fn picture(ui: &Ui, frame: &Frame, picture: &Picture) -> Html {
    let (class, title, remark, body) = match picture {
        Picture::Pair { sides, stream } => {
            let is_old = sides[1].role == Role::OldReplica;
            (
                "pair",
                id!("picture-pair"),
                is_old.then(|| ui.t(id!("old-reads"))),
                pair(ui, frame, sides, stream.as_ref()),
            )
        }
        Picture::Cluster { sides, owners } => ("cluster", id!("picture-cluster"), None, cluster(ui, sides, owners)),
        Picture::Files { memory, rdb, aof, in_use } => {
            let body = html! {
                <>
                    { side(ui, memory, ui.t(id!("side-memory")), String::new(), Html::default()) }
                    { rdb_file(ui, frame, rdb.as_deref(), *in_use == Some(persistence::File::Rdb)) }
                    { aof_file(ui, frame, aof.as_deref(), *in_use == Some(persistence::File::Aof)) }
                </>
            };
            ("files", id!("picture-files"), None, body)
        }
        Picture::Ram(host) => ("ram", id!("picture-ram"), Some(ui.t(id!("ram-model"))), ram::ram(ui, host)),
    };
    let title = ui.t(title);
    html! {
        <section class="card picture" aria-label={title.clone()}>
            { heading(title, remark.unwrap_or_default(), inside_switch(ui, id!("show-dicts"))) }
            <div {class}>{ body }</div>
        </section>
    }
}

fn pair(ui: &Ui, frame: &Frame, sides: &[Side], stream: Option<&Stream>) -> Html {
    let titles = if stream.is_some() {
        [id!("side-primary"), id!("side-replica")]
    } else {
        [id!("side-old-primary"), id!("side-promoted")]
    };
    let [primary, replica] = [0, 1]
        .map(|index| side(ui, &sides[index], ui.t(titles[index]), frame.time_of(sides[index].now), Html::default()));
    let lines = stream.iter().flat_map(|stream| &stream.lines).map(|(line, come)| {
        html! {
            <li class={classes!(line.is_removal.then_some("removal"))} style={format!("--come:{come:.2}")}>
                { written(frame, line) }
            </li>
        }
    });
    let more = stream.map_or(0, |stream| stream.count - stream.lines.len());
    html! {
        <>
            { primary }
            <div class={classes!("stream", stream.is_none().then_some("cut"))}>
                <h3>
                    { stream.map_or_else(|| ui.t(id!("stream-cut")), |stream| ui.say(message!("stream", lag = stream.lag))) }
                </h3>
                <ol class="writes">{ for lines }</ol>
                { rest(ui, more as u64) }
            </div>
            { replica }
        </>
    }
}

/// A Unix time means little, so the stopwatch's reading stands beside it.
fn written(frame: &Frame, line: &LoggedWrite) -> Html {
    html! {
        <>
            { &line.text }
            if let Some(deadline) = line.deadline { <small>{ format!(" = {}", frame.time_of(deadline)) }</small> }
        </>
    }
}

fn rest(ui: &Ui, count: u64) -> Html {
    html! { if count > 0 { <p class="rest">{ ui.say(message!("and-more", count = count)) }</p> } }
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
        Some(html! {
            <div style={format!("--ranges:{}", run.len())}>
                <div>{ for bars }</div>
                <b>{ NODES[run[0]].to_uppercase() }</b>
            </div>
        })
    });
    let label = ui.say(message!("slots", last = SLOTS - 1));
    let rows = sides.iter().zip(NODES).enumerate().map(|(index, (side, name))| {
        let share = owners.iter().filter(|&&owner| owner == index).count() * 100 / owners.len();
        vec![name.to_uppercase(), format!("{share}%"), ui.value(side.slots.iter().copied().sum::<Bytes>())]
    });
    let figures = table::table(
        label.clone(),
        [id!("column-node"), id!("column-slots"), id!("column-memory")].map(|id| ui.t(id)).into(),
        rows,
    );
    html! {
        <>
            { for nodes }
            <div class="unseen">{ figures }</div>
            <div class="by-slot" role="img" aria-label={label.clone()} title={label}>{ for runs }</div>
        </>
    }
}

fn side(ui: &Ui, side: &Side, title: String, remark: String, extra: Html) -> Html {
    // The empty server is the same on every node, so the bar is of the room that is left for data.
    let [data, room] = [side.used, side.limit].map(|bytes| bytes.above(side.empty).0 as f64);
    let left = |item: &Item| {
        item.deadline
            .filter(|_| item.state == State::Alive)
            .map(|deadline| brief_seconds(((deadline - side.now).0 + 500) / 1000))
    };
    let reading = |item: &Item| if side.slots.is_empty() { left(item) } else { Some(ui.value(item.size)) };
    html! {
        <div class={classes!("node", side.is_active.then_some("active"), side.is_down.then_some("down"))}>
            <h3>{ title }<small>{ remark }</small></h3>
            <p>{ ui.rich(&if side.is_down { message!("side-down") } else { census(side) }) }</p>
            if side.limit > Bytes(0) {
                <div
                    class={classes!("gauge", (side.used > side.limit).then_some("over"))}
                    role="img"
                    aria-label={ui.say(message!("memory-used", used = side.used, limit = side.limit))}
                >
                    <div class="fill"><i style={format!("--share:{}", share(data, room))} /></div>
                </div>
            }
            { extra }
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
        let name = redis_cli::quote(&item.name.name);
        let is_gone = matches!(item.state, State::Gone(_));
        let reading = reading(item).filter(|reading| !is_gone && (!is_crowded || reading.len() <= 3));
        let class = classes!(
            "chip",
            state,
            item.deadline.map(|_| "timed"),
            (item.looked_at && !is_gone).then_some("looked-at")
        );
        html! {
            <button
                key={format!("{} {name}", item.name.db)}
                type="button"
                tabindex="-1"
                {class}
                title={redis_cli::clip(&name, 80)}
                onclick={ui.on(Action::Follow(Some(item.name.clone())))}
            >
                <span>{ shorten(&name, if is_crowded { 10 } else { 14 }) }</span>
                if let Some(reading) = reading { <small>{ reading }</small> }
            </button>
        }
    });
    let resident = side.items.iter().filter(|item| !matches!(item.state, State::Gone(_))).count() as u64;
    html! {
        <>
            <div class={classes!("residents", is_crowded.then_some("crowded"))}>{ for chips }</div>
            { rest(ui, side.keys - resident) }
        </>
    }
}

fn rdb_file(ui: &Ui, frame: &Frame, rdb: Option<&File>, is_in_use: bool) -> Html {
    let body = rdb.map(|rdb| {
        html! {
            <>
                <p>{ ui.rich(&census(&rdb.saved)) }</p>
                { items(ui, &rdb.saved, &|item| item.deadline.map(|deadline| frame.time_of(deadline))) }
            </>
        }
    });
    file("rdb", rdb.map(|rdb| frame.time_of(rdb.saved.now)), body.ok_or_else(|| ui.t(id!("no-rdb"))), is_in_use)
}

fn aof_file(ui: &Ui, frame: &Frame, aof: Option<&File>, is_in_use: bool) -> Html {
    let body = aof.map(|aof| {
        let lines = aof.lines.iter().map(|(number, line)| {
            html! {
                <li
                    key={*number}
                    class={classes!(line.is_removal.then_some("removal"))}
                    aria-current={(aof.current == Some(*number)).then_some("step")}
                >
                    { written(frame, line) }
                </li>
            }
        });
        html! {
            <>
                <p>{ ui.say(message!("aof-holds", keys = aof.saved.keys, writes = aof.count)) }</p>
                <ol class="writes">{ for lines }</ol>
            </>
        }
    });
    file("aof", None, body.ok_or_else(|| ui.t(id!("no-aof"))), is_in_use)
}

/// `body` is its contents, or why there are none.
fn file(name: &'static str, saved_at: Option<String>, body: Result<Html, String>, is_in_use: bool) -> Html {
    html! {
        <div class={classes!("node", "file", name, is_in_use.then_some("active"), body.is_err().then_some("absent"))}>
            <h3>{ name.to_uppercase() }<small>{ saved_at }</small></h3>
            { body.unwrap_or_else(|absence| html! { <p>{absence}</p> }) }
        </div>
    }
}
