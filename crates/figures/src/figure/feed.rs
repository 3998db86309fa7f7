//! What a subscriber has heard, latest first, and how long after each deadline.

use keyfall_explain::Frame;
use keyfall_explain::frame::Detail;
use keyfall_words::message;

use crate::canvas::Style;
use crate::geometry::{Rect, point, rect, share};
use crate::scene::{Align, Face, Id, Mark, Role};
use crate::storyboard::Episode;
use crate::{Canvas, Storyboard};

pub fn draw(frame: &Frame, canvas: &Canvas) -> Storyboard {
    let episode = Episode::endless("feed");
    let Detail::Feed(feed) = &frame.detail else { return Storyboard::blank(episode, canvas) };
    let em = canvas.em;
    let area = canvas.band(1.8, 0.2);
    let rows = (area.height / (2.8 * em)) as usize;
    let latest = feed.latest.iter().filter_map(|notice| notice.late).max().unwrap_or_default();

    let mut scene = canvas.blank();
    let title = canvas.say(message!("figure-heard", count = feed.count));
    scene.add(canvas.label(Id::Part("title", 0), title, point(area.x, 0.7 * em), Style::note(Align::Start)));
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
