//! What a subscriber has heard, latest first, and how long after each deadline.

use keyfall_explain::Frame;
use keyfall_explain::frame::{Body, State};
use keyfall_words::message;

use crate::canvas::Style;
use crate::geometry::{Rect, mix, point, rect, share};
use crate::scene::{Align, Face, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Scene, Storyboard};

const MOST_OVERDUE: u32 = 100;

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::endless("feed");
    let Some(feed) = &frame.feed else { return Storyboard::blank(episode, canvas) };
    let em = canvas.em;
    let strip = Rect { height: (0.45 * canvas.height - 5.2 * em).max(2.0 * em), ..canvas.band(1.6, 0.0) };
    let area = canvas.band(strip.bottom() / em + 3.6, 0.2);
    let rows = (area.height / (2.8 * em)) as usize;
    let latest = feed.latest.iter().filter_map(|notice| notice.late).max().unwrap_or_default();

    let mut scene = canvas.blank();
    table(&mut scene, frame, canvas, strip);
    let title = canvas.say(message!("figure-heard", count = feed.count));
    scene.add(canvas.label(
        Id::Part("heard-title", 0),
        title,
        point(area.x, area.y - 0.9 * em),
        Style::note(Align::Start),
    ));
    let notices = feed.latest.iter().rev().zip((0..feed.count as usize).rev());
    for (index, (notice, number)) in notices.take(rows).enumerate() {
        let row = area.row(index, rows);
        let y = row.y + 0.7 * em;
        let text = canvas.fit(&format!("{} {}", notice.event.name(), frame.name(notice.key)), 0.55 * row.width);
        let label =
            canvas.label(Id::Part("heard", number), text, point(row.x, y), Style(Role::Ink, Face::Code, Align::Start));
        let above = Rect { y: area.y - em, ..label.place };
        scene.add(Mark { subject: Some((notice.db, notice.key)), ..label }.coming_from(above));

        let Some(late) = notice.late else { continue };
        let bar = rect(row.x, y + 0.75 * em, (row.width * share(late.0 as f64, latest.0 as f64)).max(2.0), 0.9 * em);
        scene.add(Mark::tile(Id::Part("late", number), bar, Role::Stale).coming_from(Rect { width: 0.0, ..bar }));
        let text = canvas.say(message!("figure-late", late = late));
        scene.add(canvas.label(
            Id::Part("by", number),
            text,
            point(row.right(), y),
            Style::news(Role::Stale, Align::End),
        ));
    }
    Storyboard::of(episode, &[((), true, 800.0)], |()| scene.clone())
}

/// The expires dict as one row, with the keys that are overdue and the cursor that has yet to reach them.
fn table(scene: &mut Scene, frame: &Frame, canvas: &Canvas, row: Rect) {
    let em = canvas.em;
    let table = &frame.dicts.expires;
    let title = canvas.say(message!("figure-volatile", keys = table.keys));
    scene.add(canvas.label(Id::Part("title", 0), title, point(row.x, 0.7 * em), Style::note(Align::Start)));
    scene.add(Mark::tile(Id::Part("table", 0), row, if table.keys > 0 { Role::Quiet } else { Role::Well }));
    let at = |cell: u32, width: f32| {
        let x = mix(row.x + em, row.right() - em, share(cell.into(), table.cells().into()));
        Rect::centred(point(x, row.centre().y), width, row.height)
    };
    let is_stale = |key| frame.census.find(frame.dicts.db, key).is_some_and(|key| key.state == State::Stale);
    let mut overdue: Vec<_> = match &table.body {
        Body::Keys(keys) => keys.iter().filter(|&&(_, key)| is_stale(key)).map(|&(cell, _)| cell).collect(),
        Body::Map(cells) => (0..).zip(cells).filter(|(_, cell)| cell.stale > 0).map(|(cell, _)| cell).collect(),
    };
    overdue.dedup_by_key(|cell| *cell * MOST_OVERDUE / table.cells());
    for cell in overdue {
        scene.add(Mark::tile(Id::Part("overdue", cell as usize), at(cell, 0.8 * em), Role::Stale).falling(true));
    }
    if table.stale > 0 {
        let text = canvas.say(message!("figure-unfound", keys = table.stale));
        let style = Style::news(Role::Stale, Align::End);
        scene.add(canvas.label(Id::Part("unfound", 0), text, point(row.right(), 0.7 * em), style));
    }
    if let Some(cursor) = table.cursor.map(|cell| at(cell, 0.3 * em)) {
        scene.add(Mark::tile(Id::Part("cursor", 0), cursor.inset(-0.15 * em), Role::Look));
        let text = canvas.say(message!("figure-cursor"));
        let under = point(cursor.centre().x, row.bottom() + 0.9 * em);
        scene.add(canvas.label(Id::Part("cursor", 1), text, under, Style::news(Role::Look, Align::Middle)));
    }
}
