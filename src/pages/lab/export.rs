//! Saving a chart as an image or as a table.

use gloo_utils::window;
use keyfall_lab::report::Chart;
use keyfall_words::id;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

use crate::browser::save_file;
use crate::view::Ui;

/// What the stylesheet decides, which an image has to carry itself.
const STYLES: [&str; 9] = [
    "fill",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "stroke-linejoin",
    "font-family",
    "font-size",
    "font-weight",
    "text-anchor",
];

pub fn buttons(ui: &Ui, chart: &Chart, picture: &NodeRef) -> Html {
    let name = chart.title.as_str().replace("chart", "keyfall");
    let picture = picture.clone();
    let image_name = format!("{name}.svg");
    let table = (ui.clone(), chart.clone());
    let as_image = move |_| {
        picture
            .cast::<Element>()
            .and_then(|svg| image(&svg))
            .into_iter()
            .for_each(|image| save_file(&image_name, "image/svg+xml", &image))
    };
    let as_table = move |_| save_file(&format!("{name}.csv"), "text/csv", &csv(&table.0, &table.1));
    html! {
        <span>
            <button type="button" class="link" onclick={as_image}>{ ui.t(id!("save-image")) }</button>
            <button type="button" class="link" onclick={as_table}>{ "CSV" }</button>
        </span>
    }
}

fn image(svg: &Element) -> Option<String> {
    let copy: Element = svg.clone_node_with_deep(true).ok()?.unchecked_into();
    let [originals, copies] = [svg, &copy].map(|root| root.query_selector_all("*"));
    let originals = originals.ok()?;
    let copies = copies.ok()?;
    for index in 0..originals.length() {
        let style = window().get_computed_style(originals.get(index)?.unchecked_ref()).ok()??;
        let part = copies.get(index)?;
        for name in STYLES {
            part.unchecked_ref::<Element>().set_attribute(name, &style.get_property_value(name).ok()?).ok()?;
        }
    }
    web_sys::XmlSerializer::new().ok()?.serialize_to_string(&copy).ok()
}

/// One row a point. The byte-order mark lets a spreadsheet read Chinese, and no cell can pass for a formula.
fn csv(ui: &Ui, chart: &Chart) -> String {
    let text = |cell: String| {
        format!("\"{}{}\"", if cell.starts_with(['=', '+', '-', '@']) { "'" } else { "" }, cell.replace('"', "\"\""))
    };
    let header = [id!("column-run"), chart.axes[0], chart.axes[1]].map(|id| text(ui.t(id))).join(",");
    let rows = chart.series.iter().flat_map(|series| {
        let label = text(ui.say(series.label.clone()));
        series.points.iter().map(move |(x, y)| format!("{label},{x:.3},{y:.3}\r\n"))
    });
    format!("\u{feff}{header}\r\n{}", rows.collect::<String>())
}
