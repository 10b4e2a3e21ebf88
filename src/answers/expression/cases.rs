//! Definitions by cases, and the names that an answer brings in with `let` and `where`.

use std::collections::BTreeSet;

use super::phrases::Vocabulary;
use crate::answers::reader::Role::*;
use crate::answers::reader::{Shape, Token, after, cuts, has, skipping, tokens};
use crate::answers::text::{after_words, listed, unwrapped};
use crate::language::term::{Abort, Operator, Term, TermKind};
use crate::language::value::Name;

const MOST_CASES: usize = 16;
const MOST_DEFINITIONS: usize = 6;
/// Each use of a name is written out, so a few could make a vast term.
const LARGEST: u64 = 5_000;

/// Reads the value of one case.
pub(super) type Values<'v> = &'v dyn Fn(&Vocabulary, &str) -> Option<Term>;

#[derive(Default)]
pub(super) struct Cases {
    /// Conditions with their values. The first that holds counts, but one for a single number comes before the rest.
    pub cases: Vec<(Term, Term)>,
    pub otherwise: Option<Term>,
}

impl Cases {
    /// Whether no condition is given two values.
    fn is_consistent(&self) -> bool {
        self.cases
            .iter()
            .all(|(condition, value)| self.cases.iter().all(|(other, second)| other != condition || second == value))
    }

    pub fn nested(mut self) -> Term {
        // With two variables such a case is a whole line, and may be meant to yield to an earlier one.
        if self.cases.iter().flat_map(|(condition, _)| condition.free_variables()).collect::<BTreeSet<_>>().len() == 1 {
            self.cases.sort_by_key(|(condition, _)| !is_for_one_number(condition));
        }
        let last = self.otherwise.unwrap_or_else(|| Term::abort(Abort::NoCase));
        self.cases.iter().rev().fold(last, |no, (condition, yes)| condition.choose(yes, &no))
    }
}

/// The conditions and values of `if … else if …`, and what is left after them.
pub(super) fn branches(mut term: &Term) -> (Vec<(&Term, &Term)>, &Term) {
    let mut cases = Vec::new();
    while let TermKind::If(condition, value, others) = term.kind() {
        cases.push((condition, value));
        term = others;
    }
    (cases, term)
}

pub(super) fn is_for_one_number(condition: &Term) -> bool {
    matches!(condition.kind(), TermKind::Binary(Operator::Equal, name, number) if name.as_variable().is_some() && number.is_closed())
}

pub(super) fn is_if(word: &Token) -> bool {
    word.is(If) || word.spells(&["for"])
}

/// A `cases` environment as a line for each case.
fn from_latex(text: &str) -> Option<String> {
    let rows = text.trim().strip_prefix("\\begin{cases}")?.strip_suffix("\\end{cases}")?.split("\\\\");
    let line = |row: &str| {
        let (value, condition) = row.split_once('&')?;
        let condition =
            condition.split("\\text{").enumerate().map(|(index, part)| part.replacen('}', " ", index.min(1)));
        let condition: String = condition.collect();
        let is_worded = tokens(&condition).next().is_some_and(|word| is_if(&word) || word.is(Otherwise));
        Some(format!(
            "{} {}{}\n",
            value.trim().trim_end_matches(','),
            if is_worded { "" } else { "if " },
            condition.trim()
        ))
    };
    rows.filter(|row| !row.trim().is_empty()).map(line).collect()
}

/// The text cut at the ends of its cases, at commas too if `finely`.
fn pieces(text: &str, finely: bool) -> Vec<&str> {
    let all: Vec<Token> = tokens(text).filter(|word| word.depth == 0).collect();
    let (mut pieces, mut from, mut has_if) = (Vec::new(), 0, false);
    for (index, word) in all.iter().enumerate() {
        let rest = &all[index + 1..];
        let leads_to_if =
            || rest.iter().find(|next| is_if(next) || next.is_any(&[And, Otherwise])).is_some_and(|next| !next.is(And));
        let is_cut = match word.text {
            "\n" | ";" | "." => true,
            "," => finely,
            _ => word.is(But) || word.is(And) && finely && has_if && leads_to_if(),
        };
        let opens =
            word.is(Otherwise) && has_if && rest.first().is_some_and(|next| !matches!(next.text, "\n" | ";" | "."));
        if is_cut || opens {
            pieces.push(&text[from..word.start]);
            (from, has_if) = (if opens { word.start } else { word.end() }, false);
        }
        has_if |= is_if(word);
    }
    pieces.push(&text[from..]);
    let trimmed = pieces
        .into_iter()
        .map(|piece| piece.trim().trim_end_matches(','))
        .map(|piece| {
            after_words(piece, "case")
                .and_then(|rest| rest.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix(": "))
                .unwrap_or(piece)
        })
        .map(|piece| piece.strip_prefix("- ").or(piece.strip_prefix("* ")).unwrap_or(piece));
    let unlinked =
        |piece| after(piece, &[And]).or(after(piece, &[Or]).filter(|rest| has(rest, &[Otherwise]))).unwrap_or(piece);
    trimmed.map(unlinked).filter(|piece| !piece.is_empty()).collect()
}

/// The `2k` of `g(2k)`, if only idle words lead up to the name.
fn argument_of(call: &str) -> Option<&str> {
    let (name, argument) = call.trim().strip_suffix(')')?.split_once('(')?;
    let name = skipping(name, |word| word.is_prose() && word.is_any(&[Filler, Answer, Is]));
    matches!(Vec::from_iter(tokens(name))[..], [only] if matches!(only.shape, Shape::Name | Shape::Word))
        .then_some(argument)
}

/// Half of a case, which waits for the next piece.
enum Pending {
    Condition(Term),
    Otherwise,
    Value(Term),
}

impl Vocabulary<'_> {
    pub(super) fn cases(&self, text: &str, values: Values) -> Option<Cases> {
        let text = &from_latex(text).unwrap_or_else(|| text.to_owned());
        let of = |text: &str| [false, true].into_iter().find_map(|finely| self.cases_of(&pieces(text, finely), values));
        // What follows `but` is an exception, so it counts first.
        let excepted = cuts(text, |word| word.is(But)).next().and_then(|(rule, _, exceptions)| {
            let (rule, exceptions) =
                (of(rule.trim_end_matches(','))?, of(exceptions).filter(|it| it.otherwise.is_none())?);
            Some(Cases { cases: [exceptions.cases, rule.cases].concat(), ..rule })
        });
        let plainly = excepted.or_else(|| of(text));
        plainly
            .or_else(|| self.with_exceptions(text, values))
            .or_else(|| self.by_residues(text, values))
            .filter(Cases::is_consistent)
    }

    /// `g(2k) = k, g(2k + 1) = 0`.
    fn by_residues(&self, text: &str, values: Values) -> Option<Cases> {
        let [name] = self.variables else { return None };
        let case = |entry: &str| {
            let (subject, value) = entry.split_once('=')?;
            let pattern = argument_of(subject)?.replace([' ', '*'], "");
            let (multiple, residue) = pattern.split_once('+').unwrap_or((&pattern, "0"));
            let (modulus, letter) = multiple.split_at(multiple.find(char::is_alphabetic)?);
            let (modulus, residue): (i64, i64) = (modulus.parse().ok()?, residue.parse().ok()?);
            let is_free = *letter == **name || self.variable(letter).is_none() && !self.is_limited_elsewhere(letter);
            let is_letter = letter.len() == 1 && is_free && (0..modulus).contains(&residue);
            let (letter, modulus) = (Name::from(is_letter.then_some(letter)?), Term::int(modulus));
            let value = values(&self.with(std::slice::from_ref(&letter)), value.trim())
                .filter(|it| letter == *name || !it.mentions(name))?;
            let of = |operator| Term::var(name).binary(operator, &modulus);
            Some((
                of(Operator::Modulo).equals(&Term::int(residue)),
                value.substitute(&[(letter, of(Operator::FloorDivide))]),
            ))
        };
        let cases = listed(text).into_iter().take(MOST_CASES + 1).map(case).collect::<Option<Vec<_>>>()?;
        (2..=MOST_CASES).contains(&cases.len()).then_some(Cases { cases, otherwise: None })
    }

    /// `floor(n/2), except that g(1) = 1 and g(3) = 0`.
    fn with_exceptions(&self, text: &str, values: Values) -> Option<Cases> {
        let ([name], (rule, _, exceptions)) = (self.variables, cuts(text, |word| word.is(Unless)).next()?) else {
            return None;
        };
        let exception = |entry: &str| {
            let (subject, value) = entry.split_once('=')?;
            let at = argument_of(subject)?.parse().ok()?;
            Some((Term::var(name).equals(&Term::int(at)), values(self, value.trim())?))
        };
        let cases = listed(exceptions).into_iter().take(MOST_CASES + 1).map(exception).collect::<Option<Vec<_>>>()?;
        let otherwise = Some(values(self, rule.trim_end_matches(','))?);
        (1..=MOST_CASES).contains(&cases.len()).then_some(Cases { cases, otherwise })
    }

    fn cases_of(&self, pieces: &[&str], values: Values) -> Option<Cases> {
        let value = |text: &str| {
            values(self, unwrapped(after_words(text, "then").unwrap_or(text).trim_matches([':', ',', ' '])))
        };
        let (mut found, mut pending) = (Cases::default(), None);
        for piece in pieces.get(..pieces.len().min(2 * MOST_CASES)).filter(|kept| kept.len() == pieces.len())? {
            let rest = after(piece, &[Otherwise]);
            let (is_otherwise, piece) = (rest.is_some_and(|rest| after(rest, &[If]).is_none()), rest.unwrap_or(piece));
            let at_if = cuts(piece, is_if).next();
            let last = cuts(piece, |word| word.is(Otherwise)).next().filter(|(.., after)| after.is_empty());
            if found.otherwise.is_some() {
                return None;
            }
            match (pending.take(), at_if) {
                (Some(Pending::Value(last)), _) if is_otherwise && piece.is_empty() => found.otherwise = Some(last),
                (None, _) if is_otherwise && piece.trim_matches(':').is_empty() => pending = Some(Pending::Otherwise),
                (None, _) if is_otherwise => found.otherwise = Some(value(piece)?),
                (Some(_), _) if is_otherwise => return None,
                (Some(Pending::Otherwise), _) => found.otherwise = Some(value(piece)?),
                (Some(Pending::Condition(condition)), _) => found.cases.push((condition, value(piece)?)),
                (Some(Pending::Value(given)), Some(("", _, condition))) => {
                    found.cases.push((self.condition(condition)?, given))
                }
                (Some(Pending::Value(_)), _) => return None,
                (None, Some(("", _, rest))) => match self.case(rest, &value) {
                    Some(case) => found.cases.push(case),
                    None => pending = Some(Pending::Condition(self.condition(rest.trim_end_matches(':'))?)),
                },
                (None, _) if last.is_some() => found.otherwise = Some(value(last?.0)?),
                (None, _) => {
                    // `a win for the first player if …` has two words that may open the condition.
                    let stated = cuts(piece, is_if).take(3).find_map(|(given, _, condition)| {
                        value(given).and_then(|given| Some((self.condition(condition)?, given)))
                    });
                    match stated.or_else(|| self.case(piece, &value)) {
                        Some(case) => found.cases.push(case),
                        None => pending = Some(Pending::Value(value(piece)?)),
                    }
                }
            }
        }
        (pending.is_none() && !found.cases.is_empty()).then_some(found)
    }

    /// A condition and then its value: `x > y: (y, y)`, `x > y take x - y`.
    fn case(&self, text: &str, value: &dyn Fn(&str) -> Option<Term>) -> Option<(Term, Term)> {
        let is_player = |word: &Token| {
            word.is_any(&[First, Second, Mover]) || word.spells(&["the", "you", "i", "it", "it's"]) && word.is_prose()
        };
        let opens_value = |word: &Token| {
            word.spells(&[":", "then", ","])
                || word.is_any(&[Arrow, Take, Leave, Add, Change, Is])
                || word.spells(&["move", "go"])
                || is_player(word)
        };
        cuts(text, opens_value).take(5).find_map(|(condition, word, rest)| {
            let given = value(if word.is_any(&[Take, Leave, Add, Change, Plays]) || is_player(&word) {
                &text[word.start..]
            } else {
                rest
            })?;
            Some((self.condition(condition.strip_suffix(" it").unwrap_or(condition))?, given))
        })
    }

    /// Reads text after its `let` and before its `where`, and writes their names out.
    pub(super) fn defining(&self, text: &str, read: Values) -> Option<Term> {
        let (mut body, mut definitions) = (text, Vec::new());
        let ends = |word: &Token| word.spells(&["\n", ";", ".", ",", "in", "then", "and", ":"]);
        while let Some((definition, _, rest)) = cuts(body, ends).next() {
            let stated = ["let", "set", "put", "define", "compute", "with"]
                .iter()
                .find_map(|word| after_words(definition, word));
            if definitions.len() == MOST_DEFINITIONS
                || stated.is_none() && self.defined(definition).is_none()
                || after(rest, &[Otherwise]).is_some()
            {
                break;
            }
            definitions.push(stated.unwrap_or(definition));
            body = after_words(rest, "then").unwrap_or(rest);
        }
        if let Some((before, _, list)) = cuts(body, |word| word.is(Where)).next() {
            definitions.extend(listed(list));
            body = before.trim_end_matches(',');
        }
        if !(1..=MOST_DEFINITIONS).contains(&definitions.len()) {
            return None;
        }
        let (mut wider, mut written) = (self.clone(), Vec::<(Name, Term)>::new());
        let small = |term: Term| Some(term).filter(|term| term.size() <= LARGEST && term.depth() < 200);
        for definition in definitions {
            let (name, meaning) = wider.defined(definition)?;
            let meaning = small(wider.expression(meaning).or_else(|| wider.quantity(meaning))?.substitute(&written))?;
            wider = wider.with(std::slice::from_ref(&name));
            written.push((name, meaning));
        }
        small(read(&wider, body)?.substitute(&written))
    }

    /// The text with `where` for the comma of `(m, m), m = min(x, y)`, before the definition of a name that has been used.
    pub(super) fn with_where(&self, text: &str) -> Option<String> {
        let defines = |(before, _, rest): &(&str, Token, &str)| {
            self.defined(rest).is_some_and(|(name, _)| tokens(before).any(|word| word.text == &*name))
        };
        let (before, _, rest) =
            cuts(text, |word| word.spells(&[",", ":", ";", "\n", "for"])).take(MOST_CASES).find(defines)?;
        Some(format!("{before} where {rest}"))
    }

    /// The new name and the text of `s = x ⊕ y`.
    fn defined<'t>(&self, text: &'t str) -> Option<(Name, &'t str)> {
        let (name, _, meaning) = cuts(text, |word| word.spells(&["=", ":=", "be", "is"])).next()?;
        let is_new = tokens(name).count() == 1
            && name.starts_with(char::is_alphabetic)
            && self.parse(name).is_none()
            && self.variable(name).is_none();
        // `r = 1-3` and `r = 1/2/3` list values.
        let lists = |mark: char, least: usize| {
            meaning.matches(mark).count() >= least && meaning.split(mark).all(|it| it.parse::<u64>().is_ok())
        };
        (is_new && !lists('-', 1) && !lists('/', 2)).then(|| (name.into(), meaning))
    }
}
