//! The worker: it runs the Lab's tasks and reads the user's files, away from the page. `static/worker.js` calls it.

use std::cell::RefCell;

use keyfall_lab::task::{Outcome, Runner};
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Function, Uint8Array};

thread_local! {
    static RUNNER: RefCell<Runner> = RefCell::default();
}

/// Tasks and outcomes cross as JSON. `file` returns the task's upload, and `partial` takes outcomes under way.
/// There is no outcome for a task that cannot be read, as may come from a page of another release.
#[wasm_bindgen]
pub fn run(task: &str, file: &Function, partial: &Function) -> Option<String> {
    let json = |outcome: Outcome| serde_json::to_string(&outcome).expect("an outcome is plain data");
    let task = serde_json::from_str(task).ok()?;
    let file = || file.call0(&JsValue::NULL).map(|bytes| Uint8Array::from(bytes).to_vec()).unwrap_or_default();
    Some(json(RUNNER.with_borrow_mut(|runner| {
        runner.run(&task, file, &mut |outcome| drop(partial.call1(&JsValue::NULL, &json(outcome).into())))
    })))
}

fn main() {}
