//! Follows a proof for an editor: past each faulty line, noting what is in scope after every one.

use std::cell::Cell;

use super::Checker;
use crate::logic::proof::diagnosis::Refuter;
use crate::logic::proof::lines::Line;
use crate::logic::proof::problem::Problem;
use crate::logic::proof::rejection::Flaw;
use crate::logic::proof::review::{Given, InScope, LineReview, LineState, Review};
use crate::meter::{Meter, on_deep_stack};

impl Problem {
    /// The state of each line of a proof, and where the proof stands after it.
    pub fn review(&self, answer: &str, meter: &Meter, refuter: Refuter) -> Review {
        let facts = self.facts().iter().map(|fact| (&*fact.name, self.shown(fact)));
        let facts = facts.chain(self.rules.iter().map(|rule| (rule.name(), rule.summary().to_owned())));
        let facts = facts.map(|(name, text)| Given { name: name.into(), text }).collect();
        let review = Review { claim: self.shown(self.claim()), facts, ..Review::default() };
        on_deep_stack(|| {
            let (lines, has_narrowed) = (self.lines_of(answer), Cell::new(false));
            let checker = || Checker::new(self, &lines, meter, refuter);
            let with = |narrowing| {
                Checker { narrowing, excused: Some(Vec::new()), ..checker() }.review(&lines, review.clone())
            };
            let narrowed = with(Some(&has_narrowed));
            let is_faulty =
                narrowed.unfinished.is_some() || narrowed.lines.iter().any(|line| line.state != LineState::Follows);
            // As in `check`.
            if has_narrowed.get() && is_faulty && checker().run(&lines).is_ok() { with(None) } else { narrowed }
        })
    }
}

/// The entries of a review that are in scope now, each with what tells it from others.
struct Open<K>(Vec<(K, usize)>);

impl<K: PartialEq + Copy> Open<K> {
    /// Closes and opens entries, so that those with `keys` are in scope after the line `from`.
    fn update(
        &mut self,
        entries: &mut Vec<InScope>,
        keys: &[K],
        from: usize,
        entry: impl Fn(usize) -> (Option<String>, String),
    ) {
        let kept = self.0.iter().zip(keys).take_while(|((open, _), key)| open == *key).count();
        self.0.drain(kept..).for_each(|(_, place)| entries[place].until = Some(from));
        for (index, &key) in keys.iter().enumerate().skip(kept) {
            let (name, text) = entry(index);
            self.0.push((key, entries.len()));
            entries.push(InScope { name, text, from, until: None });
        }
    }
}

impl Checker<'_> {
    fn review(mut self, lines: &[Line], mut review: Review) -> Review {
        let (mut variables, mut known) = (Open(Vec::new()), Open(Vec::new()));
        // A line that could not be followed may have been meant to give what later lines lack.
        let (mut is_incomplete, mut skipped) = (false, None::<usize>);
        for (index, line) in lines.iter().enumerate() {
            if review.lines.last().is_none_or(|last| last.line != line.number) {
                review.lines.push(LineReview {
                    line: line.number,
                    state: LineState::Follows,
                    message: None,
                    goal: None,
                });
            }
            skipped = skipped.filter(|&indent| line.indent > indent || line.is_link());
            let failure = if skipped.is_some() { None } else { self.follow(line, &lines[index + 1..]).err() };
            let failed = failure.map(|failure| (self.blamed, failure.into_flaw(&line.text)));
            let has_failed = failed.is_some();
            for (number, flaw) in self.excused.replace(Vec::new()).into_iter().flatten().chain(failed) {
                review.mark(number, &flaw, is_incomplete);
            }
            let goal =
                (self.conclusion.is_none() && self.settled().is_none()).then(|| self.show(self.derivation.goal()));
            let last = review.lines.last_mut().expect("this line has an entry");
            (last.goal, last.state) =
                (goal, if skipped.is_some() && last.message.is_none() { LineState::Unchecked } else { last.state });
            (is_incomplete, skipped) = (is_incomplete || has_failed, skipped.or(has_failed.then_some(line.indent)));

            let (store, named) = (&self.derivation.store, Vec::from_iter(self.variables.visible()));
            let keys = Vec::from_iter(named.iter().map(|(_, variable)| *variable));
            let variable = |at: usize| (Some(named[at].0.to_string()), store[named[at].1].sort.to_string());
            variables.update(&mut review.variables, &keys, line.number, variable);
            let own = Vec::from_iter(self.statements.iter().filter(|own| !own.retired));
            let statement = |at: usize| (own[at].label.as_deref().map(String::from), self.show_own(own[at]));
            known.update(&mut review.known, &Vec::from_iter(own.iter().map(|own| own.known)), line.number, statement);
        }
        let failed = self.end_all().err().map(|failure| failure.into_flaw(""));
        let unfinished = self.excused.into_iter().flatten().map(|(_, flaw)| flaw).chain(failed).next();
        review.unfinished = unfinished.map(|flaw| flaw.to_string());
        if let (None, Some(last)) = (&review.unfinished, review.lines.last_mut()) {
            last.goal = None;
        }
        review
    }
}

impl Review {
    /// Gives a line its first flaw. If the proof `is_incomplete` above it, the line is not blamed.
    fn mark(&mut self, number: usize, flaw: &Flaw, is_incomplete: bool) {
        let Some(line) = self.lines.iter_mut().rfind(|line| line.line == number && line.state == LineState::Follows)
        else {
            return;
        };
        line.state = match flaw {
            Flaw::Sorry => LineState::Gap,
            _ if is_incomplete => LineState::Unchecked,
            Flaw::Unreadable(_) => LineState::Unreadable,
            Flaw::Spent(_) => LineState::Undecided,
            _ => LineState::Wrong,
        };
        line.message = (!matches!(line.state, LineState::Gap | LineState::Unchecked)).then(|| flaw.to_string());
    }
}
