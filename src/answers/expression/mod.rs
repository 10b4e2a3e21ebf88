//! The grammar of a `formula` or `strategy`: a term that the judge may trust to be the student's own.

mod cases;
mod condition;
mod dashes;
mod families;
mod grammar;
mod joining;
pub(crate) mod orders;
mod phrases;
mod properties;
pub(crate) mod respellings;
pub(crate) mod rivals;
mod strategy;
mod taking;
mod working;

use std::collections::BTreeSet;

use crate::answers::outcome::by_turn;
use crate::answers::reader::Role::*;
use crate::answers::reader::{
    self, Clause, Force, Grammar, Link, Misread, Token, Understood, cuts, has, lists, tokens,
};
use crate::answers::text::{after_words, squeezed, unwrapped};
use crate::answers::vocabulary::{refuse_forbidden, refuse_game_functions, refuse_mixed_sorts};
use crate::language::syntax::{self, SyntaxError};
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::{Commas, Sort, brief};
use cases::Cases;
use grammar::{Expression, LONGEST_IN_WORDS};
use phrases::{Effort, Reach, Sense, Vocabulary, is_statement};

pub(crate) use dashes::dash_or_sign;
pub(crate) use grammar::{ExpressionGrammar, Purpose};

const MOST_RESTATEMENTS: usize = 3;
/// No property in words makes a larger term of one number.
const SHORT_STATEMENT: u64 = 12;

impl ExpressionGrammar {
    pub fn answer(&self, answer: &str) -> Result<Understood<Expression>, Misread> {
        self.in_sense(answer, Sense::default())
    }

    /// The readings in which `it` or a missing subject stands for a part of the term, as in `n mod 7 is 1 or at least 3`.
    pub fn with_other_subjects(&self, answer: &str, term: &Term) -> Vec<Term> {
        let read = |subject| self.term_in_sense(answer, Sense { implied: Some(subject), ..Sense::default() });
        let has_words = tokens(answer).any(|word| word.is_prose());
        rivals::quantities(term).iter().filter(|_| has_words).filter_map(read).collect()
    }

    /// The readings in which a range such as `k ≥ 1` covers more or less, or a letter is not one number throughout.
    pub fn with_other_reaches(&self, answer: &str, term: &Term) -> Vec<Term> {
        if term.find(|it| matches!(it.kind(), TermKind::Quantified(..))).is_none() {
            return Vec::new();
        }
        let last = Vec::from_iter(self.vocabulary(&Effort::new(), Sense::default()).last_ranges(answer));
        let mut senses = vec![(Reach::Narrow, &[][..]), (Reach::Wide, &[]), (Reach::Wide, &last), (Reach::Apart, &[])];
        senses.dedup();
        let read = |(reach, ranges)| self.term_in_sense(answer, Sense { reach, ranges, implied: None });
        senses.into_iter().filter_map(read).collect()
    }

    /// The condition with each that its working states, as in `a ≥ b as rows only shrink and a ≥ 1`.
    pub fn with_working(&self, answer: &str) -> Vec<Term> {
        let Some(Ok(read)) = self.asks_for_a_condition().then(|| self.answer(answer)) else { return Vec::new() };
        let effort = &Effort::new();
        let words = self.vocabulary(effort, Sense::default());
        // It may close a clause, as in `since the poison remains a ≥ 1`.
        let stated = |clause: &Clause| {
            let start = tokens(&clause.text).filter(Token::is_prose).last().map_or(0, |word| word.end());
            words.statement(Some(&clause.text[start..]).filter(|text| self.has_variable(text))?)
        };
        let more = read.working.iter().filter(|clause| !clause.is_later && !clause.is_conditional).filter_map(stated);
        more.take(MOST_RESTATEMENTS).map(|more| Term::all(&[read.conclusion.term.clone(), more])).collect()
    }

    fn term_in_sense(&self, answer: &str, sense: Sense) -> Option<Term> {
        Some(self.in_sense(answer, sense).ok()?.conclusion.term)
    }

    fn vocabulary<'a>(&'a self, effort: &'a Effort, sense: Sense<'a>) -> Vocabulary<'a> {
        Vocabulary { scope: self.scope.clone(), variables: &self.scope.variables, effort, sense }
    }

    fn in_sense(&self, typed: &str, sense: Sense) -> Result<Understood<Expression>, Misread> {
        let answer = &by_turn(typed, &self.conventions, 2);
        let effort = &Effort::new();
        let words = self.vocabulary(effort, sense);
        let read = reader::read(&Attempts { grammar: self, words: words.clone() }, answer);
        // A term of another sort than the question's is the judge's to explain.
        let as_typed = || {
            syntax::parse(answer, &self.scope)
                .ok()
                .filter(|term| self.stray_outcome(term).is_none() && !is_bulleted_list(answer))
        };
        let mut found = read.or_else(|error| {
            as_typed()
                .map(|term| Understood::whole(Expression { term, restatements: Vec::new(), is_sided: false }))
                .ok_or(error)
        })?;
        words.refuse_borrowed_range(answer, &found.working)?;
        if sense.ranges.is_empty() && sense.reach != Reach::Narrow {
            let ranges = &words.ranges_in_working(answer, &found.conclusion.term, &found.working)?;
            if !ranges.is_empty() {
                return self.in_sense(typed, Sense { ranges, ..sense });
            }
        }
        if self.asks_for_a_condition() {
            let longer = self.continuations(&words, &found);
            found.conclusion.restatements.extend(longer);
        }
        // Its pieces were parsed apart, and a name from `where` or from words was taken for a natural.
        found.conclusion.term = syntax::fit_bounds(&found.conclusion.term, &self.scope.variable_sorts)
            .map_err(|error| Misread::unclear(format!("{}.", error.message)))?;
        if families::has_a_statement_for_a_factor(&found.conclusion.term) {
            return Err(Misread::unclear("A condition in brackets stands where a factor would. Join it with `and`."));
        }
        self.refuse_another_side(&found)?;
        self.refuse_margin(answer, &found)?;
        refuse_counts(answer, &found.conclusion.term)?;
        if matches!(self.purpose, Purpose::Strategy(_)) {
            reader::check_advice(answer, &found.working)?;
            self.refuse_own_field(answer, &found)?;
        }
        for term in [&found.conclusion.term].into_iter().chain(&found.conclusion.restatements) {
            let is_number = |side: &Term| {
                side.as_variable().is_some_and(|name| {
                    self.scope.variable_sorts.iter().any(|(it, sort)| it == name && !sort.may_be(Sort::TRUTH))
                })
            };
            if term
                .find(|it| matches!(it.kind(), TermKind::Binary(Operator::Or | Operator::And, a, _) if is_number(a)))
                .is_some()
            {
                return Err(Misread::unclear("Write each side of `and` or `or` as a condition of its own."));
            }
            let is_two_sided = tokens(answer)
                .any(|word| word.spells(&["iff", "if and only if", "exactly when", "only if", "only when"]));
            if is_two_sided
                && self.asks_for_outcomes()
                && term.find(|it| matches!(it.kind(), TermKind::Abort(_))).is_some()
            {
                return Err(one_sided());
            }
            let allowed = refuse_game_functions(term).and_then(|()| refuse_forbidden(term, &self.forbidden));
            let explained = |error: SyntaxError| match as_typed() {
                Some(_) => (error.explain(answer), error.line(answer)),
                // The places in a term that was put together from words are not the answer's.
                None => (format!("{}\nThe answer was read as `{}`.", error.explain(""), brief(term)), 0),
            };
            allowed.map_err(explained).map_err(|(message, line)| Misread::new(message).at(line))?;
            let sorted = refuse_mixed_sorts(term, &self.scope.variable_sorts);
            sorted.map_err(explained).map_err(|(message, line)| Misread::unclear(message).at(line))?;
        }
        Ok(found)
    }

    /// `A and B`, for `A because …, and B`. B may be a part of the answer, so it must add nothing to A.
    fn continuations(&self, words: &Vocabulary, read: &Understood<Expression>) -> Vec<Term> {
        let may_go_on = |it: &&Clause| {
            it.is_after && it.is_reason && it.link == Link::And && it.is_set_off && !it.is_later && !it.is_conditional
        };
        let clauses = read.working.iter().filter(may_go_on).take(MOST_RESTATEMENTS);
        let texts = clauses.map(|it| &it.text).filter(|text| text.len() <= LONGEST_IN_WORDS && self.has_variable(text));
        texts.filter_map(|text| Some(Term::all(&[read.conclusion.term.clone(), words.condition(text)?]))).collect()
    }

    fn in_words(&self, words: &Vocabulary, text: &str) -> Option<Term> {
        let text = unwrapped(text);
        if self.asks_for_a_condition() {
            return self.condition(words, text);
        }
        // `2, for every n`.
        let is_general = |(_, _, rest): &(&str, Token, &str)| {
            let names = lists::EVERY.iter().find_map(|word| after_words(rest, word));
            names.is_some_and(|names| squeezed(names) == squeezed(&Commas(&self.scope.variables).to_string()))
        };
        let text = cuts(text, |word| word.spells(&["for"]))
            .find(is_general)
            .map_or(text, |(rule, ..)| rule.trim_end_matches(','));
        let value = |words: &Vocabulary, text: &str| match self.purpose {
            Purpose::Formula(_) => self.quantity(words, text),
            Purpose::Strategy(_) => self.target(words, text).filter(|term| !is_statement(term)),
        };
        let by_cases = |text: &str| words.cases(text, &value).map(Cases::nested);
        let after_name =
            || self.named(text).filter(|(_, force)| *force == Force::Stated).and_then(|(rest, _)| by_cases(rest));
        value(words, text).or_else(|| by_cases(text)).or_else(after_name)
    }

    /// Whether text has several sentences, and one of them can be no case of a formula.
    fn runs_into_prose(&self, text: &str) -> bool {
        let is_a_case = |sentence: &str| {
            self.has_variable(sentence)
                || has(sentence, &[If, Otherwise, Relation])
                || sentence.contains(|sign: char| sign.is_ascii_digit())
        };
        text.contains(". ") && !text.split(". ").all(is_a_case)
    }

    /// What to tell the writer of a sentence, to whom a parser's message would mean nothing.
    fn advice(&self) -> String {
        let names = Commas(&self.scope.variables);
        let list = self.scope.variable_sorts.iter().find(|(_, sort)| sort.may_be(Sort::LIST)).map(|(name, _)| name);
        match (&self.purpose, self.scope.variables.first()) {
            (_, None) => "Write an expression.".to_owned(),
            (Purpose::Strategy(_), _) => format!(
                "Write the position to move to, in terms of {names}. Cases may be written `… if …, … otherwise`."
            ),
            (_, Some(_)) if let Some(list) = list => match self.asks_for_a_condition() {
                true => format!(
                    "Write a condition on {names}, in a form such as `sum({list}) > 3` or `forall h in {list}: h < 5`."
                ),
                false => format!("Write an expression in {names}, in a form such as `sum({list}) + max({list})`."),
            },
            (_, Some(first)) if self.asks_for_a_condition() => {
                format!("Write a condition on {names}, in a form such as `{first} > 3 and {first} mod 2 = 1`.")
            }
            (_, Some(first)) => format!("Write an expression in {names}, in a form such as `2{first} + 1`."),
        }
    }
}

/// The refusal of outcomes that are given for some positions only.
pub(crate) fn one_sided() -> Misread {
    Misread::unclear("Say who wins in the other cases too.")
}

/// Refuses `exactly one is odd`, which has been read as a statement about the number 1.
fn refuse_counts(answer: &str, term: &Term) -> Result<(), Misread> {
    let subjects = tokens(answer)
        .zip(tokens(answer).skip(1))
        .filter(|(_, verb)| verb.spells(&["is", "are", "numbers", "integers"]));
    let mut counts = BTreeSet::from_iter(tokens(answer).filter_map(|word| reader::words::number(word.text)));
    counts.extend(
        subjects.filter(|(word, _)| word.text.len() == 1).filter_map(|(word, _)| word.text.parse::<usize>().ok()),
    );
    let is_count = |it: &Term| counts.iter().any(|count| *it == Term::int(*count as i64));
    let is_of_a_count =
        |it: &Term| it.size() <= SHORT_STATEMENT && is_statement(it) && it.is_closed() && it.find(is_count).is_some();
    term.find(is_of_a_count).map_or(Ok(()), |found| {
        Err(Misread::unclear(format!("`{}` says nothing of the variables. Name the ones that you mean.", brief(found))))
    })
}

/// Whether a later line starts with a dash and states something of its own.
fn is_bulleted_list(text: &str) -> bool {
    text.split_once("\n- ").is_some_and(|(before, after)| has(before, &[Relation]) && has(after, &[Relation]))
}

fn misread(error: &SyntaxError, text: &str) -> Misread {
    Misread::new(error.explain(text)).at(error.line(text))
}

/// The grammar, with the work that it has done on one answer.
struct Attempts<'a> {
    grammar: &'a ExpressionGrammar,
    words: Vocabulary<'a>,
}

impl Grammar for Attempts<'_> {
    type Conclusion = Expression;

    fn read(&self, clause: &Clause) -> Result<(Expression, Force), Misread> {
        let (Attempts { grammar, words }, text) = (self, &clause.text);
        if is_bulleted_list(text)
            && !text.contains("of the following")
            && grammar.asks_for_a_condition()
            && syntax::parse(text, &grammar.scope).is_ok()
        {
            return Err(dashes::list_or_subtraction());
        }
        // With no move before it, `then n > 5` may go on with the formula.
        let goes_on = clause.link == Link::Then && clause.is_later && !clause.is_left && !clause.follows_move;
        if goes_on && matches!(grammar.purpose, Purpose::Formula(_)) {
            return Err(Misread::new(grammar.advice()));
        }
        // An instance of a condition is not the condition.
        if clause.is_instance && grammar.asks_for_a_condition() {
            return Err(Misread::new("This gives an example. Write a condition that covers every case."));
        }
        let is_sided = has(text, &[Wins, Loses, ClassN, ClassP]);
        let found = |term, force: Force| Ok((Expression { term, restatements: Vec::new(), is_sided }, force));
        let error = match grammar.as_typed(text) {
            Ok(_) if clause.is_later || clause.is_left && !matches!(grammar.purpose, Purpose::Strategy(_)) => {
                return found(Term::int(0), Force::Aside);
            }
            Ok(term) => {
                let is_a_family = grammar.asks_for_a_condition() && words.prefers_a_family(text);
                let family = is_a_family.then(|| words.family(text, 0)).flatten();
                let unread = || Misread::unclear("Give the range of each letter in the formula itself.");
                let term = family.or(Some(term).filter(|_| !words.has_a_range_elsewhere(text)));
                return found(term.ok_or_else(unread)?, Force::Bare);
            }
            Err(error) => error,
        };
        if text.len() <= LONGEST_IN_WORDS && !grammar.runs_into_prose(text) {
            let read = |words: &Vocabulary, text: &str| grammar.in_words(words, text);
            let found_in = |text: &str| {
                // As a case, `(m, m), m = min(x, y)` would be a condition and a labelled value.
                let defined =
                    || words.defining(&words.with_where(text).filter(|_| !grammar.asks_for_a_condition())?, &read);
                let found = defined().or_else(|| read(words, text)).or_else(|| words.defining(text, &read));
                found.filter(|term| grammar.fits(term))
            };
            let after_lead = || {
                Some(words.after_lead(text, |word| {
                    word.is_prose() && word.is_any(&[Filler, Answer, Is]) && !word.spells(&["from"])
                }))
                .filter(|rest| rest.len() < text.len())
            };
            let term = found_in(text).or_else(|| found_in(after_lead()?));
            // A reading that was cut short may have missed its first choice.
            words.effort.meter.charge(1)?;
            if let Some(term) = term {
                let is_stated = has(text, &[Wins, Loses, ClassN, ClassP, Answer, Take, Leave])
                    || grammar.named(text).is_some_and(|(_, force)| force == Force::Stated);
                let is_aside = clause.is_later || clause.is_left && grammar.asks_for_a_condition();
                return found(
                    term,
                    if is_aside {
                        Force::Aside
                    } else if is_stated {
                        Force::Stated
                    } else {
                        Force::Bare
                    },
                );
            }
        }
        let is_sentence = tokens(text)
            .filter(|word| word.is_prose() && word.is_any(&[Filler, Is, Plays, Not, Wins, Loses, Action, Noun]))
            .nth(1)
            .is_some();
        Err(if is_sentence {
            Misread::new(format!("This was not understood as a formula. {}", grammar.advice()))
        } else {
            misread(&error, text)
        })
    }

    fn join(&self, expression: &mut Expression, other: Expression, _: &Clause) -> bool {
        // `r < 3 for some r` is a piece of the first, which may be as trivial without it.
        let binds = |term: &Term| matches!(term.kind(), TermKind::Quantified(..));
        if other.term != expression.term {
            if [&other, &*expression].iter().any(|it| it.term.is_closed() && it.term.find(binds).is_some()) {
                return false;
            }
            expression.restatements.push(other.term);
        }
        expression.restatements.len() <= MOST_RESTATEMENTS
    }

    fn is_idle(&self, _: &Expression, fragment: &Clause) -> bool {
        fragment.has(&[Variant])
            || self.grammar.says_who_wins(fragment).is_some()
            || fragment.has(&[Later]) && !fragment.has_number()
    }

    fn may_complete(&self, _: &Expression, clause: &Clause) -> bool {
        clause.says_more() && self.grammar.says_who_wins(clause).is_none()
    }

    fn is_working(&self, expression: &Expression, clause: &Clause) -> bool {
        self.grammar.explains(expression, clause)
    }
}
