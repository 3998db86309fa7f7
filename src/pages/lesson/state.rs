//! The lesson that is open. Its answers and its challenges' moves are documents.

use keyfall_course::lesson::{Answers, Attempt, Lesson, Study};
use keyfall_course::link::{Link, Stage, Standing, View};
use keyfall_course::question::Pick;
use keyfall_explain::history::Pace;
use keyfall_sim::Script;
use keyfall_words::{Message, id, message};

use crate::address::Address;
use crate::keeper::{Keeper, Origin, Subject, fingerprint};
use crate::model::{Action, Move, Notice, Purpose, Shelved};
use crate::pages::lab::Lab;

pub struct OpenLesson {
    pub id: String,
    pub shelved: Shelved,
    /// The file of a lesson that is not one of the course's.
    pub source: Option<String>,
    pub study: Study,
    pub hint_is_shown: bool,
    /// What its documents are filed under.
    name: String,
    /// The experiment last shown, and its page. The learner may have turned its dials.
    lab: Option<(usize, Lab)>,
}

impl OpenLesson {
    pub fn new(id: &str, source: Option<String>, (shelved, lesson): (Shelved, Lesson)) -> OpenLesson {
        let name = source.as_ref().map_or_else(|| id.to_owned(), |source| format!("custom-{:x}", fingerprint(source)));
        let mut study = Study::new(lesson);
        study.is_scored = matches!(shelved, Shelved::Drill(_));
        OpenLesson { id: id.to_owned(), shelved, source, study, hint_is_shown: false, name, lab: None }
    }

    fn page(&self) -> usize {
        self.study.place().0
    }

    /// The document of the moves on this page, if it has a challenge.
    pub fn moves(&self) -> Option<Subject> {
        self.study.attempt_on(self.page()).map(|_| self.moves_on(self.page()))
    }

    fn moves_on(&self, page: usize) -> Subject {
        Subject::Moves { lesson: self.name.clone(), page }
    }

    fn answers(&self) -> Subject {
        Subject::Answers { lesson: self.name.clone() }
    }

    /// Goes to the place in an address, with the user's own work and whatever the address holds on top of it.
    pub fn open(&mut self, address: &Address, keeper: &mut Keeper) -> Result<Option<Notice>, Message> {
        let [page, step] =
            ["page", "step"].map(|name| address.read(name).map(|number| number.unwrap_or(1_usize).saturating_sub(1)));
        let page = page?.min(self.study.lesson.pages.len() - 1);
        let step = step?;
        let Link { script, view, .. } = address.link.clone().unwrap_or_default();
        let moves = Script::parse(&script).map_err(|error| error.message())?;
        if let Some(own) = &self.study.lesson.pages[page].lab {
            let mut lab =
                Lab::new(own.clone().turned(|dial| address.get(dial)).ok_or_else(|| message!("no-such-page"))?);
            lab.point_at(address.read("moment")?, None);
            self.lab = Some((page, lab));
        }

        self.study.open((page, step));
        if !moves.lines().is_empty() && self.moves().is_some() {
            keeper.document(&self.moves_on(page)).record(&moves.text(), Origin::Given);
        }
        let notice = (0..self.study.lesson.pages.len()).filter_map(|page| self.take_up_moves(page, keeper)).last();
        self.take_up_answers(address.is_bookmark, keeper);
        self.show(page, view);
        Ok(notice)
    }

    /// Puts a challenge's moves back as its document has them.
    fn take_up_moves(&mut self, page: usize, keeper: &mut Keeper) -> Option<Notice> {
        let subject = self.moves_on(page);
        let attempt = self.study.attempt_on_mut(page)?;
        let has_crashed = keeper.has_crashed(&subject);
        let document = keeper.document(&subject);
        if has_crashed {
            document.record("", Origin::Given);
        }
        attempt.replay(Script::parse(document.text()).unwrap_or_default());
        has_crashed.then(|| Notice::new(message!("crashed-moves")))
    }

    /// A lesson that is taken again asks its questions afresh. A drill is scored, and an incident stays diagnosed.
    fn take_up_answers(&mut self, is_same_visit: bool, keeper: &mut Keeper) {
        let mut answers: Answers = serde_json::from_str(keeper.document(&self.answers()).text()).unwrap_or_default();
        let keeps_all = is_same_visit || self.study.is_scored;
        answers.retain(|&page, _| keeps_all || self.study.attempt_on(page).is_some());
        self.study.show_answers(&answers);
    }

    fn show(&mut self, page: usize, View { follow, answers, challenge, .. }: View) {
        self.study.show_answers(&answers);
        self.hint_is_shown = challenge.hint;
        match self.study.attempt_on_mut(page) {
            Some(attempt) => {
                attempt.session.select(follow);
                match challenge {
                    Standing { solution: true, .. } => attempt.solve(),
                    Standing { checked: true, .. } => attempt.check(),
                    Standing { .. } => {}
                }
            }
            None => self.study.story.select(follow),
        }
    }

    pub fn work(&mut self, pace: Pace) -> bool {
        let more = self.study.work(pace);
        let page = self.page();
        let setup = self.study.lesson.pages.get(page).and_then(|page| page.lab.as_ref());
        if let Some(setup) = setup.filter(|_| self.lab().is_none()) {
            self.lab = Some((page, Lab::new(setup.clone())));
        }
        more
    }

    pub fn lab(&self) -> Option<&Lab> {
        self.lab.as_ref().filter(|(page, _)| *page == self.page()).map(|(_, lab)| lab)
    }

    pub fn lab_mut(&mut self) -> Option<&mut Lab> {
        let here = self.page();
        self.lab.as_mut().filter(|(page, _)| *page == here).map(|(_, lab)| lab)
    }

    pub fn go(&mut self, step: Move) {
        self.hint_is_shown = false;
        self.study.session_mut().select(None);
        match step {
            Move::Step => self.study.step(),
            Move::Back => self.study.back(),
            Move::Restart => self.study.open((0, 0)),
            Move::End => self.study.open((self.study.lesson.pages.len() - 1, 0)),
            Move::Jump(page) => self.study.open((page, 0)),
            Move::RunTo(_) | Move::Walk(_) | Move::ToDifference => {}
        }
    }

    /// Answers the page's question, or names its incident's cause. Returns whether there is such a choice.
    pub fn answer(&mut self, pick: Pick, keeper: &mut Keeper) -> bool {
        let is_taken = self.study.answer(self.page(), &pick);
        if is_taken {
            self.keep_answer(keeper);
        }
        is_taken
    }

    fn keep_answer(&self, keeper: &mut Keeper) {
        let document = keeper.document(&self.answers());
        let mut answers: Answers = serde_json::from_str(document.text()).unwrap_or_default();
        match self.study.answer_on(self.page()) {
            Some(pick) => answers.insert(self.page(), pick),
            None => answers.remove(&self.page()),
        };
        document.record(&serde_json::to_string(&answers).expect("answers are plain data"), Origin::Own);
    }

    /// Takes back every move and any diagnosis, and offers the moves back.
    pub fn start_over(&mut self, keeper: &mut Keeper) -> Option<Notice> {
        let attempt = self.study.attempt_mut()?;
        attempt.replay(Script::default());
        if attempt.diagnosis.take().is_some() {
            self.keep_answer(keeper);
        }
        let document = keeper.document(&self.moves()?);
        let version = (!document.text().is_empty()).then(|| document.version())?;
        document.record("", Origin::Given);
        Some(Notice::new(message!("moves-set-aside")).offering(id!("go-back-to-them"), Action::Restore(version)))
    }

    /// Plays the lesson's own solution, and offers the learner's moves back.
    pub fn solve(&mut self, keeper: &mut Keeper) -> Option<Notice> {
        self.study.attempt_mut()?.solve();
        let document = keeper.document(&self.moves()?);
        let version = (!document.text().is_empty()).then(|| document.version())?;
        Some(Notice::new(message!("moves-set-aside")).offering(id!("go-back-to-them"), Action::Restore(version)))
    }

    pub fn restore(&mut self, version: usize, keeper: &mut Keeper) {
        if let Some(subject) = self.moves() {
            keeper.document(&subject).go_to(version);
            self.take_up_moves(self.page(), keeper);
        }
    }

    /// Brings the document of this page's moves up to them. The lesson's own solution is nobody's work.
    pub fn record(&self, keeper: &mut Keeper) {
        if let Some(attempt) = self.study.attempt_on(self.page()).filter(|attempt| !attempt.is_given) {
            keeper.document(&self.moves_on(self.page())).record(&attempt.moves().text(), Origin::Own);
        }
    }

    pub fn address(&self, purpose: Purpose, stage: Stage) -> Address {
        let (mut address, (page, step)) = (Address::new(format!("learn/{}", self.id)), self.study.place());
        for (name, index) in [("page", page), ("step", step)].into_iter().filter(|(_, index)| *index > 0) {
            address.add(name, index.saturating_add(1));
        }
        if let (Some(lab), Some(own)) =
            (self.lab(), self.study.lesson.pages.get(page).and_then(|page| page.lab.as_ref()))
        {
            lab.add_to(&mut address, own);
        }
        let attempt = self.study.attempt_on(page);
        let moves = attempt.filter(|attempt| !attempt.is_given && purpose != Purpose::Bookmark);
        let view = View {
            follow: attempt.map_or(&self.study.story, |attempt| &attempt.session).selection().cloned(),
            stage,
            answers: if purpose == Purpose::Share { self.answers_on_show() } else { Answers::new() },
            challenge: Standing {
                checked: attempt.is_some_and(Attempt::is_checked),
                solution: attempt.is_some_and(|attempt| attempt.is_given),
                hint: self.hint_is_shown,
            },
            ..View::default()
        };
        let script = moves.map(|attempt| attempt.moves().text()).unwrap_or_default();
        address.with_link(Link { script, lesson: self.source.clone(), view, ..Link::default() })
    }

    /// This page's, unless its question is open. A drill's last page scores them all.
    fn answers_on_show(&self) -> Answers {
        let pages = match self.study.question() {
            Some(question) if !question.revealed => 0..0,
            _ if matches!(self.shelved, Shelved::Drill(_)) && self.study.is_at_end() => 0..self.page(),
            _ => self.page()..self.page() + 1,
        };
        let mut answers = Answers::new();
        answers.extend(pages.filter_map(|page| Some((page, self.study.answer_on(page)?))));
        answers
    }

    pub fn sheet_address(&self, has_answers: bool) -> Address {
        let section = if has_answers { "answers" } else { "worksheet" };
        Address::new(format!("{section}/{}", self.id))
            .with_link(Link { lesson: self.source.clone(), ..Link::default() })
    }
}
