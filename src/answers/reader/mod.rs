//! The one reader: it finds the conclusion of an answer of any kind, and the working around it.
//!
//! A kind gives a [`Grammar`], which reads a conclusion and must account for every word of it. The reader tries that
//! on the whole answer, and then on the longest runs of its clauses. All the conclusions found must agree, and the
//! clauses left over must pass as working. Nothing here knows the right answer, so offering two gains nothing.

mod clauses;
mod misread;
mod tokens;
pub(crate) mod words;
mod working;

use std::ops::Range;

use crate::answers::text::squeezed;
use crate::language::value::brief;
use clauses::Outline;
use working::{Hedge, Place};

pub(crate) use clauses::{Clause, Link};
pub(crate) use misread::Misread;
pub(crate) use tokens::{Shape, Token, after, cuts, dropping_last, has, single_words, skipping, tokens};
pub(crate) use words::Role;

/// The search may hand a grammar so many bytes, and so many more for each byte of the answer. This keeps it linear.
const BYTES_FOR_ANY_ANSWER: usize = 1_000_000;
const BYTES_FOR_EACH_BYTE: usize = 4;
const BYTES_FOR_EACH_TRY: usize = 40;
/// A run may end at any of its first and last few clauses, or where prose begins.
const NEAR_ENDS: usize = 8;
const FAR_ENDS: usize = 4;

/// How the conclusions of one kind of question are written.
pub(crate) trait Grammar {
    type Conclusion;

    /// Reads text that is a conclusion and nothing else. The lines of an error count from the clause's first.
    fn read(&self, clause: &Clause) -> Result<(Self::Conclusion, Force), Misread>;

    /// Takes in another conclusion of the same answer, or gives `false` if the two disagree.
    fn join(&self, conclusion: &mut Self::Conclusion, other: Self::Conclusion, clause: &Clause) -> bool;

    /// Whether an unread clause is working, rather than a piece of the conclusion that must not be dropped.
    fn is_working(&self, conclusion: &Self::Conclusion, clause: &Clause) -> bool;

    /// Whether the conclusion is a counterexample.
    fn refutes(&self, _conclusion: &Self::Conclusion) -> bool {
        false
    }
}

/// How firmly some text gives a conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Force {
    /// It is about something else, such as the position that a move leaves.
    Aside,
    /// It gives the value of this subject, which may be only a step on the way.
    Step(String),
    /// It is notation alone, which in a reason concludes nothing.
    Bare,
    Stated,
}

/// An answer that was read.
#[derive(Debug)]
pub(crate) struct Understood<C> {
    pub conclusion: C,
    /// The other clauses, in order.
    pub working: Vec<Clause>,
}

pub(crate) fn read<G: Grammar>(grammar: &G, answer: &str) -> Result<Understood<G::Conclusion>, Misread> {
    let whole = Clause { text: answer.to_owned(), span: 0..answer.len(), opens_sentence: true, ..Clause::default() };
    let error = match grammar.read(&whole) {
        Ok((_, Force::Aside)) => Misread::new("This is not what the question asks for."),
        Ok((conclusion, _)) => return Ok(Understood { conclusion, working: Vec::new() }),
        Err(error) if error.is_final() => return Err(error),
        Err(error) => error,
    };
    let outline = Outline::new(answer);
    let budget = BYTES_FOR_ANY_ANSWER + BYTES_FOR_EACH_BYTE * answer.len();
    let mut search = Search { grammar, answer, outline: &outline, budget, error, found: Vec::new(), taken: Vec::new() };
    search.runs(&outline.clauses)?;
    for (span, clauses) in &outline.remarks {
        if search.taken.binary_search(&span.start).is_err() {
            search.runs(clauses)?;
        }
    }
    search.found.sort_by_key(|found| found.clause.span.start);
    search.conclude()
}

/// A run of clauses that a grammar read, or one clause that it did not.
struct Found<C> {
    clause: Clause,
    said: Option<(C, Force)>,
}

impl<C> Found<C> {
    fn force(&self) -> Option<&Force> {
        self.said.as_ref().map(|(_, force)| force)
    }

    fn concludes(&self) -> bool {
        matches!(self.force(), Some(Force::Bare | Force::Stated))
    }
}

struct Search<'a, G: Grammar> {
    grammar: &'a G,
    answer: &'a str,
    outline: &'a Outline,
    budget: usize,
    /// Why the whole answer is no conclusion.
    error: Misread,
    found: Vec<Found<G::Conclusion>>,
    /// Where each remark starts that was read as a part of a conclusion.
    taken: Vec<usize>,
}

impl<G: Grammar> Search<'_, G> {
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
        }
        self.attempt(first, &outline.main[span])
    }

    /// Whether what a run says may be taken for the conclusion, and whether it is only labelled, as in `sum: 7`.
    fn standing(&self, index: usize) -> Standing {
        let Found { clause, said } = &self.found[index];
        let before = self.found[..index].last().filter(|_| matches!(clause.link, Link::Colon | Link::Bracket));
        let label = before.filter(|before| before.said.is_none()).map(|before| &before.clause);
        let turns = [Role::Not, Role::Wins, Role::Loses, Role::ClassN, Role::ClassP];
        let is_lemma =
            clause.link == Link::Because && self.found.len() > 1 || clause.is_reason && clause.link == Link::And;
        match (said.as_ref().map(|(_, force)| force), label) {
            (None | Some(Force::Aside), _) => Standing::Working,
            (Some(Force::Bare | Force::Step(_)), _) if is_lemma => Standing::Working,
            (Some(Force::Step(_)), _) if clause.is_conditional => Standing::Working,
            (Some(Force::Step(_)), _) => Standing::Step,
            _ if clause.is_conditional && !self.restates(index) => Standing::Dependent,
            (_, Some(label))
                if tokens(&label.text).last().is_some_and(|last| last.is(Role::Not) && !last.is(Role::No)) =>
            {
                Standing::Dependent
            }
            (Some(Force::Bare), Some(label)) if label.has(&turns) => Standing::Dependent,
            (Some(Force::Bare), Some(_)) => Standing::Labelled,
            _ => Standing::Firm,
        }
    }

    /// Whether a run says in signs the condition that stands before it in words: `when the gaps are equal, i.e. a = b`.
    fn restates(&self, index: usize) -> bool {
        let (clause, before) = (&self.found[index].clause, self.found[..index].last().map(|before| &before.clause));
        let follows_words = clause.link == Link::Colon
            && before.is_some_and(|before| !before.has(&[Role::Relation]) && before.text.len() > 20);
        (clause.link == Link::Therefore || follows_words) && clause.has(&[Role::Relation])
    }

    fn conclude(mut self) -> Result<Understood<G::Conclusion>, Misread> {
        let standings: Vec<Standing> = (0..self.found.len()).map(|index| self.standing(index)).collect();
        let standings = &standings[..];
        let outside_remarks = |index: &usize| !self.found[*index].clause.in_remark;
        let with = |wanted: Standing| (0..standings.len()).filter(move |&index| standings[index] == wanted);
        let last_step = with(Standing::Step).rfind(outside_remarks).filter(|&index| {
            let clause = &self.found[index].clause;
            clause.link == Link::Therefore
                || index + 1 == standings.len() && !clause.has_prose()
                || with(Standing::Step).filter(outside_remarks).count() == 1
        });
        let firm = with(Standing::Firm).find(outside_remarks);
        // Beside unread mathematics, a bracket may be a piece of that.
        let has_unread_maths = self
            .found
            .iter()
            .any(|it| it.said.is_none() && !it.clause.in_remark && it.clause.text.contains(['\\', '⊕', '+', '*', '^']));
        let in_remark = with(Standing::Firm).next().filter(|_| !has_unread_maths);
        let chosen = firm.or(last_step).or(in_remark).or(with(Standing::Labelled).next());
        let Some(main) = chosen else { return Err(self.without_conclusion()) };
        let Some((mut conclusion, force)) = self.found[main].said.take() else { return Err(self.error) };
        let source = self.found[main].clause.clone();
        if matches!(source.link, Link::Or | Link::Otherwise) {
            return Err(Misread::unclear(Hedge::Adds(brief(&source.text))).below(source.line));
        }
        let leaves_out = |pair: &&[Found<G::Conclusion>]| {
            let ends_in_all =
                tokens(&pair[0].clause.text).last().is_some_and(|last| last.spells(&["all", "anything", "any"]));
            ends_in_all && pair[1].clause.link == Link::But && !pair[1].clause.is_reason && !pair[1].clause.is_later
        };
        if let Some(pair) = self.found.windows(2).find(leaves_out) {
            return Err(Misread::new("`all but` is not understood here. Say what is kept or chosen.")
                .below(pair[1].clause.line));
        }
        let mut unread = Vec::new();
        for (index, standing) in standings.iter().enumerate().filter(|(index, _)| *index != main) {
            let must_agree = match standing {
                Standing::Working => false,
                Standing::Step => {
                    let clause = &self.found[index].clause;
                    self.found[index].force() == Some(&force)
                        || matches!(clause.link, Link::Or | Link::But)
                        || index > main && clause.link == Link::Therefore && !clause.is_reason
                }
                Standing::Labelled => index > main,
                Standing::Firm | Standing::Dependent => true,
            };
            let concluded = self.found[index].concludes();
            let Found { clause, said } = &mut self.found[index];
            match said.take() {
                Some((other, _)) if must_agree => {
                    if !self.grammar.join(&mut conclusion, other, clause) {
                        return Err(two_answers(&source, clause));
                    }
                }
                said => unread.push((index, said.is_some() || concluded)),
            }
        }
        let mut working = Vec::new();
        for (index, was_read) in unread {
            let clause = self.placed(index, main, standings);
            if !was_read {
                self.check(&conclusion, &source, &clause, index, main)?;
            }
            working.push(clause);
        }
        Ok(Understood { conclusion, working })
    }

    /// A clause of working, with what its place beside the conclusion says of it.
    fn placed(&self, index: usize, main: usize, standings: &[Standing]) -> Clause {
        let clause = &self.found[index].clause;
        let binds = |link: Link| matches!(link, Link::Comma | Link::And | Link::Or | Link::Where);
        let concludes = |index: usize| index == main || standings.get(index) == Some(&Standing::Firm);
        let is_beside = binds(clause.link) && index > 0 && concludes(index - 1)
            || concludes(index + 1) && binds(self.found[index + 1].clause.link);
        let is_premise = index < main
            && (self.found[index + 1..=main].iter().rev().take(2).any(|it| it.clause.link == Link::Therefore)
                || self.found[main].clause.is_conditional);
        // In `take 1 or 2` and `heaps m - 1 and n - 1`, the cut falls inside one piece of working.
        let opening = self.found[..index].iter().rev().take(NEAR_ENDS).take_while(|earlier| earlier.said.is_none());
        let is_fragment = binds(clause.link)
            && !is_beside
            && !(clause.link == Link::Or && clause.is_set_off)
            && opening
                .zip(self.found[..=index].iter().rev())
                .take_while(|(_, next)| binds(next.clause.link))
                .any(|(earlier, _)| earlier.clause.has_prose() && earlier.clause.has(&[Role::Action, Role::Topic]));
        Clause { is_beside, is_reason: clause.is_reason || is_premise || is_fragment, ..clause.clone() }
    }

    fn check(
        &self,
        conclusion: &G::Conclusion,
        source: &Clause,
        clause: &Clause,
        index: usize,
        main: usize,
    ) -> Result<(), Misread> {
        let next = self.found.get(index + 1).map(|next| &next.clause);
        let is_followed =
            next.is_some_and(|next| !next.opens_sentence && next.in_remark == clause.in_remark && index + 1 != main);
        let place = Place { is_after_conclusion: index > main, is_followed, refutes: self.grammar.refutes(conclusion) };
        let denied = cuts(&clause.text, |token| token.is(Role::Not)).next().map(|(.., rest)| rest);
        let denies = denied.is_some_and(|rest| {
            rest.len() <= 2 * source.text.len() && !rest.is_empty() && squeezed(&source.text).ends_with(&squeezed(rest))
        });
        let hedge = working::hedge(clause, place)
            .or_else(|| (denies && !clause.is_reason).then(|| Hedge::Retracts(brief(&clause.text))));
        let is_working = self.grammar.is_working(conclusion, clause);
        match hedge {
            None if is_working => Ok(()),
            Some(Hedge::Unknown(_)) if is_working && !clause.has_prose() => Ok(()),
            // A slip in notation is best explained by the grammar.
            None | Some(Hedge::Unknown(_)) if !clause.has_prose() => {
                Err(self.error_in(source, clause).unwrap_or_else(|| two_answers(source, clause)))
            }
            None => Err(self.error_in(clause, clause).unwrap_or_else(|| two_answers(source, clause))),
            Some(hedge) => Err(Misread::unclear(hedge).below(clause.line)),
        }
    }

    /// Why two clauses, with all between them, are no conclusion.
    fn error_in(&self, one: &Clause, other: &Clause) -> Option<Misread> {
        let first = if one.span.start <= other.span.start { one } else { other };
        let text = if other.in_remark { self.answer } else { &self.outline.main };
        let span: Range<usize> = first.span.start..one.span.end.max(other.span.end) + usize::from(other.in_remark);
        let clause = Clause { text: text.get(span)?.to_owned(), ..first.clone() };
        self.grammar.read(&clause).err().map(|error| error.below(first.line))
    }

    fn without_conclusion(self) -> Misread {
        if let Some(doubt) = working::doubt(self.answer).filter(|_| self.answer.contains(char::is_alphanumeric)) {
            return Misread::unclear(doubt);
        }
        let clauses = &self.outline.clauses;
        let from = clauses.iter().rposition(|clause| clause.link == Link::Therefore).unwrap_or(0);
        let count = clauses[from..].iter().take_while(|clause| clause.link != Link::Because).count();
        let likeliest = &clauses[from..from + count];
        let error = likeliest.first().zip(likeliest.last()).filter(|_| count < clauses.len());
        error.and_then(|(first, last)| self.error_in(first, last)).unwrap_or(self.error)
    }
}

/// What a run that was read counts as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Working,
    /// It is the conclusion only if nothing is firmer.
    Step,
    /// Notation after a label that the grammar does not know, as in `nim-sum: 7`.
    Labelled,
    /// It hangs on an `if` or a label that could turn it round. It must agree with the conclusion, but cannot be it.
    Dependent,
    Firm,
}

fn two_answers(source: &Clause, other: &Clause) -> Misread {
    let (first, second) = (brief(source.text.trim()), brief(other.text.trim()));
    Misread::unclear(format!("This gives two answers, `{first}` and `{second}`. Keep only the one that you mean."))
        .below(other.line)
}
