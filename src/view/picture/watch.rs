//! Word from the browser when an element changes its size, or comes into sight or goes out of it.

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::js_sys::Array;
use web_sys::{Element, IntersectionObserver, IntersectionObserverEntry, ResizeObserver};
use yew::Callback;

pub struct Watch {
    size: ResizeObserver,
    sight: IntersectionObserver,
    _callbacks: [Closure<dyn Fn(Array)>; 2],
}

impl Watch {
    pub fn new(element: &Element, resized: Callback<()>, seen: Callback<bool>) -> Watch {
        let resized = Closure::<dyn Fn(Array)>::new(move |_| resized.emit(()));
        let seen = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
            seen.emit(entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting());
        });
        let size = ResizeObserver::new(resized.as_ref().unchecked_ref()).expect("a function is given");
        let sight = IntersectionObserver::new(seen.as_ref().unchecked_ref()).expect("a function is given");
        size.observe(element);
        sight.observe(element);
        Watch { size, sight, _callbacks: [resized, seen] }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.size.disconnect();
        self.sight.disconnect();
    }
}
