//! An unseen layer over a figure, through which a pointer, the keyboard and a screen reader reach its keys.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};

use keyfall_core::Key;
use keyfall_explain::Frame;
use keyfall_explain::frame::{KeyName, State};
use keyfall_figures::{Rect, Scene};
use keyfall_sim::redis_cli;
use keyfall_words::id;
use web_sys::Element;
use yew::prelude::*;

use crate::model::Action;
use crate::view::Ui;

/// In pixels. A smaller mark is hard to hit.
const LEAST_SIDE: f32 = 6.0;

#[derive(Properties)]
pub struct Props {
    pub ui: Ui,
    pub scene: Rc<Scene>,
    pub frame: Rc<Frame>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Props) -> bool {
        Rc::ptr_eq(&self.scene, &other.scene) && Rc::ptr_eq(&self.frame, &other.frame)
    }
}

/// A page can have two figures, whose options need different ids.
static LAYERS: AtomicUsize = AtomicUsize::new(0);

#[component]
pub fn Keys(Props { ui, scene, frame }: &Props) -> Html {
    let layer = *use_state(|| LAYERS.fetch_add(1, Ordering::Relaxed));
    let cursor = use_state(|| 0_usize);
    let marks: Vec<_> = scene.marks.iter().filter_map(|mark| Some((mark.subject?, mark.place))).collect();
    // A key may have several marks, and its first stands for it in the list.
    let mut met = HashSet::new();
    let options: Vec<_> = (0..marks.len()).filter(|&index| met.insert(marks[index].0)).collect();
    let Some(last) = options.len().checked_sub(1) else { return Html::default() };
    let at = (*cursor).min(last);
    let option_id = |index: usize| format!("key-{layer}-{index}");
    let followed = frame.biography.as_ref().and_then(|biography| Some((biography.story.key.db, biography.key?)));
    let states = [id!("legend-alive"), id!("legend-stale"), id!("story-gone")].map(|state| ui.t(state));

    let areas = marks.iter().enumerate().map(|(index, &((db, key), place))| {
        let is_option = options.binary_search(&index).is_ok();
        let state = frame.census.find(db, key).map(|key| match key.state {
            State::Alive => &states[0],
            State::Stale => &states[1],
            State::Gone(_) => &states[2],
        });
        let name = redis_cli::clip(&frame.name(key), 80);
        html! {
            <path
                d={outline(place)}
                data-mark={index.to_string()}
                id={(index == options[at]).then(|| option_id(index))}
                role={if is_option { "option" } else { "none" }}
                aria-selected={is_option.then_some(if followed == Some((db, key)) { "true" } else { "false" })}
            >
                <title>{ state.map_or(name.clone(), |state| format!("{name} · {state}")) }</title>
            </path>
        }
    });
    let areas: Html = areas.collect();

    let follow = {
        let frame = frame.clone();
        ui.send.reform(move |(db, key): (usize, Key)| {
            Action::Follow(Some(KeyName { db, name: frame.names.spell(key).into() }))
        })
    };
    let current = marks[options[at]].0;
    let onkeydown = {
        let follow = follow.clone();
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                "ArrowDown" => cursor.set(if at == last { 0 } else { at + 1 }),
                "ArrowUp" => cursor.set(at.checked_sub(1).unwrap_or(last)),
                "Enter" => follow.emit(current),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let onclick = move |event: MouseEvent| {
        let index = event.target_unchecked_into::<Element>().get_attribute("data-mark");
        if let Some(&(subject, _)) = index.and_then(|index| marks.get(index.parse::<usize>().ok()?)) {
            follow.emit(subject);
        }
    };
    html! {
        <svg
            class="keys"
            role="listbox"
            tabindex="0"
            aria-label={ui.t(id!("figure-keys-list"))}
            aria-activedescendant={option_id(options[at])}
            viewBox={format!("0 0 {} {}", scene.width, scene.height)}
            {onkeydown}
            {onclick}
        >
            { areas }
        </svg>
    }
}

fn outline(place: Rect) -> String {
    let [width, height] = [place.width, place.height].map(|side| side.max(LEAST_SIDE) as i32);
    let centre = place.centre();
    format!("M{} {}h{width}v{height}h-{width}z", centre.x as i32 - width / 2, centre.y as i32 - height / 2)
}
