//! Finds the runs of an answer's clauses that a grammar reads, in time that is linear in its length.

use super::clauses::{Clause, Outline};
use super::grammar::{Force, Grammar};
use super::misread::Misread;
use super::tokens::{Token, tokens};
use super::words::Role;

/// The search may hand a grammar so many bytes, and so many more for each byte of the answer. This keeps it linear.
const BYTES_FOR_ANY_ANSWER: usize = 1_000_000;
const BYTES_FOR_EACH_BYTE: usize = 4;
const BYTES_FOR_EACH_TRY: usize = 40;
/// A run may end at any of its first and last few clauses, or where prose begins.
pub(super) const NEAR_ENDS: usize = 8;
const FAR_ENDS: usize = 4;

/// A run of clauses that a grammar read, or one clause that it did not.
pub(super) struct Found<C> {
    pub clause: Clause,
    pub said: Option<(C, Force)>,
}

impl<C> Found<C> {
    pub fn force(&self) -> Option<&Force> {
        self.said.as_ref().map(|(_, force)| force)
    }
}

pub(super) struct Search<'a, G: Grammar> {
    pub grammar: &'a G,
    pub answer: &'a str,
    pub outline: &'a Outline,
    budget: usize,
    /// Why the whole answer is no conclusion.
    pub error: Misread,
    pub found: Vec<Found<G::Conclusion>>,
    /// Where each remark starts that was read as a part of a conclusion.
    taken: Vec<usize>,
}

impl<'a, G: Grammar> Search<'a, G> {
    /// Reads every clause, alone or in a run.
    pub fn new(grammar: &'a G, answer: &'a str, outline: &'a Outline, error: Misread) -> Result<Self, Misread> {
        let budget = BYTES_FOR_ANY_ANSWER + BYTES_FOR_EACH_BYTE * answer.len();
        let mut search = Search { grammar, answer, outline, budget, error, found: Vec::new(), taken: Vec::new() };
        search.runs(&outline.clauses)?;
        for (span, clauses) in &outline.remarks {
            if search.taken.binary_search(&span.start).is_err() {
                search.runs(clauses)?;
            }
        }
        search.found.sort_by_key(|found| found.clause.span.start);
        Ok(search)
    }

    fn attempt(&mut self, first: &Clause, text: &str) -> Result<Option<Found<G::Conclusion>>, Misread> {
        let left = self.budget.checked_sub(text.len() + BYTES_FOR_EACH_TRY);
        self.budget = left.ok_or_else(|| self.error.clone())?;
        let span = first.span.start..first.span.start + text.len();
        let clause = Clause { text: text.to_owned(), span, ..first.clone() };
        match self.grammar.read(&clause) {
            Ok(said) => Ok(Some(Found { clause, said: Some(said) })),
            Err(error) if error.is_final() => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// Reads the longest run that starts at each clause in turn.
    fn runs(&mut self, clauses: &[Clause]) -> Result<(), Misread> {
        let is_wordy = |clause: &Clause| clause.is_reason || tokens(&clause.text).filter(Token::is_prose).count() > 2;
        let wordy: Vec<usize> = (0..clauses.len()).filter(|&index| is_wordy(&clauses[index])).collect();
        let (mut start, count) = (0, clauses.len());
        while start < count {
            let prose = wordy.get(wordy.partition_point(|&index| index <= start)).copied();
            // A conclusion that runs on for many clauses is a list or a table, not prose.
            let is_prose = wordy.len() - wordy.partition_point(|&index| index < start) > 2 * NEAR_ENDS;
            let far = (count.saturating_sub(FAR_ENDS).max(start) + 1..=count).filter(|_| !is_prose);
            let mut ends: Vec<usize> = (start + 1..=count.min(start + NEAR_ENDS)).chain(far).chain(prose).collect();
            ends.sort_unstable();
            ends.dedup();
            let mut run = None;
            while let Some(end) = ends.pop().filter(|_| run.is_none()) {
                run = self.run(&clauses[start..end], clauses.get(end))?.map(|found| (found, end));
            }
            let (found, end) = run.unwrap_or_else(|| (Found { clause: clauses[start].clone(), said: None }, start + 1));
            self.found.push(found);
            start = end;
        }
        Ok(())
    }

    /// Reads clauses together: with the remarks among and after them, or else without.
    fn run(&mut self, clauses: &[Clause], next: Option<&Clause>) -> Result<Option<Found<G::Conclusion>>, Misread> {
        let (answer, outline, first) = (self.answer, self.outline, &clauses[0]);
        let span = first.span.start..clauses[clauses.len() - 1].span.end;
        if first.in_remark {
            return self.attempt(first, &answer[span]);
        }
        let before = |at: usize| outline.remarks.partition_point(|(remark, _)| remark.start < at);
        let remarks = &outline.remarks[before(span.start)..before(next.map_or(answer.len(), |next| next.span.start))];
        if let Some((last, _)) = remarks.last()
            && let Some(found) = self.attempt(first, &answer[span.start..span.end.max(last.end)])?
        {
            self.taken.extend(remarks.iter().map(|(remark, _)| remark.start));
            return Ok(Some(found));
        }
        // A closing `otherwise` is a link with no clause after it.
        let tail =
            outline.main[span.end..next.map_or(answer.len(), |next| next.span.start)].trim_start_matches([' ', ',']);
        if let Some(word) = tokens(tail).next().filter(|word| word.is(Role::Otherwise)) {
            let end = tail.as_ptr().addr() - outline.main.as_ptr().addr() + word.end();
            if let Some(found) = self.attempt(first, &outline.main[span.start..end])? {
                return Ok(Some(found));
            }
            // Without it, the value of the last case could pass for a part of the condition before it.
            if clauses.len() > 1 && next.is_none_or(|next| next.opens_sentence) {
                return Ok(None);
            }
        }
        self.attempt(first, &outline.main[span])
    }
}
