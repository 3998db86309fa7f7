//! The interview: the questions as they are really put, one to a page, and then the cheat sheet.

use keyfall_words::{id, message};
use maud::{Markup, html as markup};

use super::cards::{heading, page_of, verdict};
use super::{Page, Subject, titled};
use crate::context::Context;
use crate::{figure, prose};

pub struct Question<'a> {
    pub heading: &'a str,
    answer: &'a str,
    figure: &'a str,
    /// The ids of cards, myths and lessons.
    follow_ups: Vec<&'a str>,
}

/// Each has a heading, an answer, a figure and a list, with an empty line between them.
pub fn questions(text: &str) -> Vec<Question<'_>> {
    let sections = text.split("\n## ").skip(1).map(|section| {
        let [heading, answer, figure, list] = section.trim().split("\n\n").collect::<Vec<_>>()[..] else {
            panic!("a question has four parts: {section}");
        };
        let (_, figure) = prose::figure_line(figure).expect("the third part of a question is its figure");
        Question {
            heading,
            answer,
            figure,
            follow_ups: list.lines().map(|line| line.trim_start_matches("- ")).collect(),
        }
    });
    sections.collect()
}

pub fn contents(context: &Context) -> Page {
    let text = context.own(&context.library.questions);
    let mut opening = text.split("\n\n");
    let [title, lead] = [(); 2].map(|()| opening.next().expect("there is a title and a lead").trim_start_matches("# "));
    let cards = || context.library.cards.iter().enumerate().map(|(index, told)| (index, told, page_of(context, told)));
    let content = markup! {
        h1 { (title) }
        p.lead { (lead) }
        .starts { a.button.primary href=(Subject::Question(0).href(context)) { (context.t(id!("site-begin"))) } }
        ol.rows {
            @for (index, question) in questions(text).iter().enumerate() {
                li { a href=(Subject::Question(index).href(context)) { (question.heading) } }
            }
        }
        @for (title, is_incident) in [(id!("site-follow-ups"), false), (id!("incidents"), true)] {
            h2 { (context.t(title)) }
            ul.rows {
                @for (index, told, page) in cards().filter(|(.., page)| page.challenge.is_some() == is_incident) {
                    li {
                        a href=(Subject::Card(index).href(context)) {
                            (heading(context, page))
                            small.tone-alive data-solved=(told.id) hidden { " ✓ " (context.t(id!("lesson-solved"))) }
                        }
                    }
                }
            }
        }
    };
    let preview = figure::preview_of(context, "sweep");
    Page { title: titled(title), description: lead.to_owned(), class: "asked", content, preview }
}

pub fn question(context: &Context, index: usize) -> Page {
    let all = questions(context.own(&context.library.questions));
    let question = &all[index];
    let (next, label) = match index + 1 < all.len() {
        true => (Subject::Question(index + 1), id!("site-next")),
        false => (Subject::CheatSheet, id!("site-last")),
    };
    let place = message!("site-place", number = index + 1, count = all.len());
    let content = markup! {
        a.place href=(Subject::Interview.href(context)) { (context.say(&place)) }
        h1 { (question.heading) }
        .answer { h2 { (context.t(id!("site-answer"))) } (prose::markdown(context, question.answer)) }
        (figure::live(context, question.figure, true, None))
        section.follow-ups {
            h2 { (context.t(id!("site-follow-ups"))) }
            @for id in &question.follow_ups { (follow_up(context, id)) }
        }
        nav.turning aria-label=(context.say(&place)) {
            @if index > 0 { a.button rel="prev" href=(Subject::Question(index - 1).href(context)) { (context.t(id!("site-previous"))) } }
            a.button.primary rel="next" href=(next.href(context)) { (context.t(label)) }
        }
    };
    let preview = figure::preview_of(context, question.figure);
    Page {
        title: titled(question.heading),
        description: prose::plain(question.answer),
        class: "asked",
        content,
        preview,
    }
}

/// A card or a myth opens to its answer, and a lesson to what it leaves one able to say.
fn follow_up(context: &Context, id: &str) -> Markup {
    let library = context.library;
    let mut all = library.cards.iter().chain(&library.myths).chain(&library.lessons);
    let lesson = context.own(&all.find(|told| told.id == id).unwrap_or_else(|| panic!("nothing is named {id}")).lesson);
    let page = lesson.pages.last().expect("a lesson has pages");
    markup! {
        details {
            summary {
                @if page.is_takeaway {
                    (context.say(&message!("site-more-on", lesson = lesson.title.as_str())))
                } @else {
                    @if page.verdict.is_some() { (context.t(id!("site-is-it-so"))) }
                    (heading(context, page))
                }
            }
            (verdict(context, page))
            (prose::markdown(context, &page.words.prose))
            a href=(context.app(&format!("learn/{id}"))) { (context.t(id!("site-step-through"))) }
        }
    }
}
