//! The host's RAM as a grid of pages: Redis's own, the copies made for a child, and those that are free.

use keyfall_explain::frame::Ram;
use keyfall_words::{id, message};
use yew::prelude::*;

use super::pixels::{Grid, UNIT};
use crate::view::Ui;

const COLUMNS: u32 = 32;

pub fn ram(ui: &Ui, ram: &Ram) -> Html {
    let grid = Grid { columns: COLUMNS, merged: 1 };
    let rows = Ram::CELLS as u32 / COLUMNS;
    let used = ram.cells(ram.used);
    let taken = ram.cells(ram.used + ram.copied);
    let [mut own, mut saved, mut changed, mut copies, mut free] = [const { String::new() }; 5];
    for cell in 0..Ram::CELLS {
        let stretch = ram.stretches.get(cell).copied().unwrap_or_default();
        let path = match cell {
            _ if stretch.is_saved => &mut saved,
            _ if cell < used => &mut own,
            _ if cell < taken => &mut copies,
            _ => &mut free,
        };
        let side = UNIT - 3;
        let height = (stretch.copied * (UNIT - 3) as f32).ceil() as u32;
        grid.rectangle(path, cell as u32, (1, 1), (side, side));
        grid.rectangle(&mut changed, cell as u32, (1, 1 + side - height), (side, height));
    }
    let left = ram.total.above(ram.used + ram.copied);
    let summary = message!("ram-summary", used = ram.used, copied = ram.copied, free = left, total = ram.total);
    let legend = [
        ("own", id!("ram-own")),
        ("saved", id!("ram-saved")),
        ("changed", id!("ram-changed")),
        ("copies", id!("ram-copies")),
        ("free", id!("ram-free")),
    ]
    .map(|(class, label)| html! { <li><i class={classes!("swatch", class)} />{ ui.t(label) }</li> });
    html! {
        <>
            <p>{ ui.rich(&summary) }</p>
            <div>
                <svg
                    role="img"
                    aria-label={ui.say(summary)}
                    viewBox={format!("0 0 {} {}", COLUMNS * UNIT, rows * UNIT)}
                    preserveAspectRatio="none"
                >
                    <path class="own" d={own} />
                    <path class="saved" d={saved} />
                    <path class="changed" d={changed} />
                    <path class="copies" d={copies} />
                    <path class="free" d={free} />
                </svg>
                if ram.was_killed { <b class="verdict">{ ui.t(id!("ram-killed")) }</b> }
            </div>
            <ul class="legend">{ for legend }</ul>
        </>
    }
}
