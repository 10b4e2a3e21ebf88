//! Chooses the conclusion among the runs that were read, and holds the rest of the answer to it.

use std::ops::Range;

use super::clauses::{Clause, Link, Outline};
use super::grammar::{Force, Grammar, Understood};
use super::misread::Misread;
use super::search::{Found, NEAR_ENDS, Search};
use super::tokens::{cuts, tokens};
use super::words::Role;
use super::working::{self, Hedge, Loose, Place};
use crate::answers::text::squeezed;
use crate::language::value::brief;

pub(crate) fn read<G: Grammar>(grammar: &G, answer: &str) -> Result<Understood<G::Conclusion>, Misread> {
    // A link with nothing after it is in no clause, so nothing else would notice it.
    let last = tokens(answer).filter(|word| !word.spells(&[".", ",", "\n"])).last();
    if let Some(link) = last.filter(|word| word.is_any(&[Role::Or, Role::But]) && !word.spells(&["though"])) {
        return Err(Misread::unclear(Hedge::Doubts(link.text.to_owned())));
    }
    let whole = Clause { text: answer.to_owned(), span: 0..answer.len(), opens_sentence: true, ..Clause::default() };
    let error = match grammar.read(&whole) {
        Ok((_, force)) if !force.may_conclude() => {
            Misread::unclear("This seems to be about something other than the question. Give the answer alone.")
        }
        Ok((conclusion, _)) => return Ok(Understood::whole(conclusion)),
        Err(error) if error.is_final() => return Err(error),
        Err(error) => error,
    };
    let outline = Outline::new(answer);
    Search::new(grammar, answer, &outline, error)?.conclude()
}

impl<G: Grammar> Search<'_, G> {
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
            (Some(Force::Bare | Force::Step { .. }), _) if is_lemma => Standing::Working,
            (Some(Force::Step { .. }), _) if clause.is_conditional => Standing::Working,
            (Some(Force::Step { .. }), _) => Standing::Step,
            _ if clause.is_conditional && !self.restates(index) => Standing::Dependent,
            (_, Some(label))
                if tokens(&label.text).last().is_some_and(|last| last.is(Role::Not) && !last.is(Role::No)) =>
            {
                Standing::Dependent
            }
            // `There are 3 winning moves:` leads into them.
            (Some(Force::Bare), Some(label))
                if label.has(&[Role::GoodMove])
                    && label.has_number()
                    && !label.has(&[Role::Not, Role::Loses, Role::Opponent]) =>
            {
                Standing::Labelled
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
        let last_step = last_step
            .filter(|&index| matches!(self.found[index].force(), Some(Force::Step { may_be_asked: true, .. })));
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
            let ends_in_all = tokens(&pair[0].clause.text)
                .filter(|word| !word.is_any(&[Role::Plays, Role::Noun]))
                .last()
                .is_some_and(|last| last.spells(&["all", "anything", "any", "every"]));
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
            let Found { clause, said } = &mut self.found[index];
            match said.take() {
                Some((other, _)) if must_agree => {
                    if !self.grammar.join(&mut conclusion, other, clause) {
                        return Err(two_answers(&source, clause));
                    }
                }
                said => unread.push((index, said.is_some())),
            }
        }
        let (mut working, mut loose) = (Vec::new(), None);
        for (index, was_read) in unread {
            let clause = self.placed(index, main, standings);
            let is_understood = was_read || index > main && self.is_contrast(&conclusion, index);
            if !is_understood {
                self.check(&conclusion, &source, &clause, index, main)?;
                let touches = index > 0 && (index - 1 == main || standings[index - 1] == Standing::Firm);
                self.check_neighbour(&conclusion, &clause, index, touches && index > main, index + 1 == main)?;
                if loose.is_none() && !clause.is_reason && self.grammar.may_complete(&conclusion, &clause) {
                    loose = Some(clause.clone());
                }
            }
            working.push(clause);
        }
        Ok(Understood { conclusion, working, loose: Loose(loose) })
    }

    /// A contrast must end its thought, or it would part the conclusion from words that change it.
    fn is_contrast(&self, conclusion: &G::Conclusion, index: usize) -> bool {
        let (before, clause) = (&self.found[index - 1].clause, &self.found[index].clause);
        let is_apart =
            |next: &Clause| next.opens_sentence || next.link == Link::Because || next.says(&["contradiction"]);
        let comes_back = |other: &str| {
            let mut later = self.found[index + 1..].iter().take(NEAR_ENDS).map(|it| &it.clause);
            later.any(|it| !it.is_reason && it.text.to_lowercase().contains(&other.to_lowercase()))
        };
        self.found.get(index + 1).is_none_or(|next| is_apart(&next.clause))
            && !clause.has(&[Role::Doubt])
            && !clause.ruled_out().is_some_and(comes_back)
            && self.grammar.is_contrast(conclusion, before, clause)
    }

    /// Refuses a fragment that `follows` a conclusion or `precedes` it, and could change it.
    fn check_neighbour(
        &self,
        conclusion: &G::Conclusion,
        clause: &Clause,
        index: usize,
        follows: bool,
        precedes: bool,
    ) -> Result<(), Misread> {
        let next = self.found.get(index + 1).map(|next| &next.clause);
        let joint = next.filter(|next| next.in_remark == clause.in_remark).map(|next| next.link);
        // `In binary, 22 is 10110` leans on what comes next.
        let leads_on = (clause.opens_sentence || clause.in_remark) && matches!(joint, Some(Link::Comma | Link::Colon));
        let modifies = follows && !leads_on && clause.may_modify() && !self.grammar.is_idle(conclusion, clause);
        let is_label = joint == Some(Link::Colon);
        let turns =
            precedes && !clause.is_reason && (clause.may_turn(is_label) || is_label && !self.grammar.may_label(clause));
        if modifies || turns { Err(not_understood(clause)) } else { Ok(()) }
    }

    /// Whether a `so` or an `if` makes a clause a reason for the conclusion after it.
    fn is_premise(&self, index: usize, main: usize) -> bool {
        index < main
            && (self.found[index + 1..=main].iter().rev().take(2).any(|it| it.clause.link == Link::Therefore)
                || self.found[main].clause.is_conditional)
    }

    /// A clause of working, with what its place beside the conclusion says of it.
    fn placed(&self, index: usize, main: usize, standings: &[Standing]) -> Clause {
        let clause = &self.found[index].clause;
        let binds = |link: Link| matches!(link, Link::Comma | Link::And | Link::Or | Link::Where);
        let concludes = |index: usize| index == main || standings.get(index) == Some(&Standing::Firm);
        let is_beside = binds(clause.link) && index > 0 && concludes(index - 1)
            || concludes(index + 1) && binds(self.found[index + 1].clause.link);
        // In `take 1 or 2` and `heaps m - 1 and n - 1`, the cut falls inside one piece of working.
        let opening = self.found[..index].iter().rev().take(NEAR_ENDS).take_while(|earlier| earlier.said.is_none());
        let is_fragment = binds(clause.link)
            && !is_beside
            && !(clause.link == Link::Or && clause.is_set_off)
            && opening
                .zip(self.found[..=index].iter().rev())
                .take_while(|(_, next)| binds(next.clause.link))
                .any(|(earlier, _)| earlier.clause.has_prose() && earlier.clause.has(&[Role::Action, Role::Topic]));
        let is_reason = clause.is_reason || self.is_premise(index, main) || is_fragment;
        Clause { is_beside, is_reason, is_after: index > main, ..clause.clone() }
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
        let place = Place { is_followed, refutes: self.grammar.refutes(conclusion) };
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
                Err(self.error_in(source, clause).map_or_else(|| two_answers(source, clause), Misread::into_unclear))
            }
            None => {
                Err(self.error_in(clause, clause).filter(Misread::is_unclear).unwrap_or_else(|| not_understood(clause)))
            }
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

fn not_understood(clause: &Clause) -> Misread {
    Misread::unclear(Hedge::Unknown(brief(&clause.text))).below(clause.line)
}
