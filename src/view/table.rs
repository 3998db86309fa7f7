//! The figures behind a chart or a map, as a table.

use keyfall_words::id;
use yew::prelude::*;

/// The first cell of each row heads it.
pub fn table(caption: String, columns: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> Html {
    let row = |cells: Vec<String>| {
        html! {
            <tr><th scope="row">{ &cells[0] }</th>{ for cells[1..].iter().map(|cell| html! { <td>{cell}</td> }) }</tr>
        }
    };
    html! {
        <table>
            <caption class="unseen">{ caption }</caption>
            <thead><tr>{ for columns.into_iter().map(|column| html! { <th scope="col">{column}</th> }) }</tr></thead>
            <tbody>{ for rows.into_iter().map(row) }</tbody>
        </table>
    }
}

/// A map by eighths, for those who cannot see it. `cells` are its live and expired amounts, in order.
pub fn eighths(ui: &super::Ui, caption: String, cells: &[(u32, u32)], show: impl Fn(u32, usize) -> String) -> Html {
    let rows = cells.chunks(cells.len().div_ceil(8).max(1)).zip(1..).map(|(part, number): (_, u8)| {
        let sum = |amount: fn(&(u32, u32)) -> u32| show(part.iter().map(amount).sum(), part.len());
        vec![number.to_string(), sum(|cell| cell.0), sum(|cell| cell.1)]
    });
    html! {
        <div class="unseen">
            { table(caption, [id!("column-part"), id!("legend-alive"), id!("legend-stale")].map(|id| ui.t(id)).into(), rows) }
        </div>
    }
}
