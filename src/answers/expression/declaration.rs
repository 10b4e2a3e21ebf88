//! What the end of `n = 4j + k for positive j and k ∈ ℕ` says of each letter.

use std::ops::Range;

use super::phrases::Vocabulary;
use crate::answers::reader::{Shape, Token, lists, single_words};
use crate::answers::text::{inside_brackets, split};
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::Name;

const JOINTS: [&str; 5] = [",", " and ", " with ", " where ", " such that "];

/// From the narrowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Numbers {
    Positive,
    Naturals,
    Integers,
}

#[derive(Default)]
pub(super) struct Declaration {
    pub conditions: Vec<Term>,
    said: Vec<(Name, Numbers)>,
}

impl Declaration {
    /// The narrowest numbers that the letter is said to be among.
    pub fn numbers(&self, name: &Name) -> Option<Numbers> {
        self.said.iter().filter(|(other, _)| other == name).map(|(_, numbers)| *numbers).min()
    }

    /// Whether it is an integer with no lower bound such as `k >= 1` or `0 < k`.
    pub fn may_be_negative(&self, name: &Name) -> bool {
        let bounds_it = |condition: Term| match condition.kind() {
            TermKind::Binary(Operator::Greater | Operator::GreaterOrEqual, high, low)
            | TermKind::Binary(Operator::Less | Operator::LessOrEqual, low, high) => {
                high.as_variable() == Some(name) && matches!(low.kind(), TermKind::Literal(low) if low.is_natural())
            }
            _ => false,
        };
        self.numbers(name) == Some(Numbers::Integers)
            && !self.conditions.iter().flat_map(Term::conjuncts).any(bounds_it)
    }
}

/// The numbers in `ℕ`, `ℤ⁺` or `ℕ^2`, if the text is such a set and no more.
pub(super) fn numbers_in(set: &str) -> Option<Numbers> {
    let plain: String = set.replace("\\mathbb", "").chars().filter(|sign| !"{}_^ ".contains(*sign)).collect();
    match plain.strip_prefix(['N', 'Z', 'ℕ', 'ℤ']).or(plain.strip_prefix("nat"))? {
        // `ℤ_3` is the residues.
        "2" | "3" if set.contains('_') => None,
        "" | "2" | "3" if plain.starts_with(['Z', 'ℤ']) => Some(Numbers::Integers),
        "" | "0" | "₀" | "2" | "3" | "02" | ">=0" | "≥0" | "\\ge0" | "\\geq0" => Some(Numbers::Naturals),
        "+" | "⁺" => Some(Numbers::Positive),
        _ => None,
    }
}

fn numbers_named(word: &Token) -> Option<Numbers> {
    let phrases: [(&[&str], _); 3] = [
        (&["positive"], Numbers::Positive),
        (&["natural", "naturals", "whole", "nonnegative"], Numbers::Naturals),
        (&["integer", "integers"], Numbers::Integers),
    ];
    phrases.into_iter().find(|(spellings, _)| word.spells(spellings)).map(|(_, numbers)| numbers)
}

/// Cuts the text where it turns to other letters. A run of names, as in `j, k ≥ 0` or `integers j and k`, stays whole.
fn groups<'t>(text: &'t str, names: &[Name]) -> Vec<&'t str> {
    let is_name = |word: &Token| names.iter().any(|name| **name == *word.text);
    let belong_together = |earlier: &str, gap: &str, later: &str| {
        let (earlier, later) = (Vec::from_iter(single_words(earlier)), Vec::from_iter(single_words(later)));
        let is_a_run = single_words(gap).all(|word| word.spells(&[",", "and"]))
            && earlier.last().is_some_and(is_name)
            && later.first().is_some_and(|first| is_name(first) && earlier.iter().all(|it| it.text != first.text));
        is_a_run || !later.iter().any(is_name) || !earlier.iter().any(is_name)
    };
    let joint = |_: &str, rest: &str| JOINTS.iter().find(|it| rest.starts_with(*it)).map(|it| it.trim_end().len());
    let mut found = Vec::<Range<usize>>::new();
    for piece in split(text, joint).into_iter().filter(|piece| !piece.is_empty()) {
        match found.last_mut() {
            Some(last) if belong_together(&text[last.clone()], &text[last.end..piece.start], &text[piece.clone()]) => {
                last.end = piece.end
            }
            _ => found.push(piece),
        }
    }
    found.into_iter().map(|group| &text[group]).collect()
}

/// Whether what stands before a run of names and what follows it could each be meant for one, as in `positive j, k ≥ 0`.
fn may_be_apart(group: &str, set: Option<Numbers>, names: &[Name]) -> bool {
    let words = Vec::from_iter(single_words(group));
    let mut places = (0..words.len()).filter(|at| names.iter().any(|name| **name == *words[*at].text));
    let (Some(first), Some(last)) = (places.next(), places.next_back()) else { return false };
    let (before, after) = (&words[..first], &words[last + 1..]);
    let is_plural = before.iter().any(|word| word.spells(&["integers", "naturals", "numbers"]));
    let is_a_run = words[first + 1..last].iter().all(|word| word.spells(&[",", "and"]));
    let said = before.iter().filter_map(numbers_named).min().filter(|_| is_a_run && !is_plural);
    said.is_some_and(|said| !after.is_empty() || set.is_some_and(|set| set < said))
}

impl Vocabulary<'_> {
    /// Reads `for some integer k ≥ 1`, `k ∈ ℕ` or `k = 1, 2, ...`.
    pub(super) fn declaration(&self, tail: &str, names: &[Name]) -> Option<Declaration> {
        let tail = inside_brackets(tail).unwrap_or(tail);
        let tail = tail.replace("non-negative", "nonnegative").replace("non negative", "nonnegative");
        let mut all = Declaration::default();
        for group in groups(&tail, names) {
            let (text, set) = match ["∈", "\\in", " in "].iter().find_map(|sign| group.split_once(sign)) {
                Some((before, set)) if set.contains("...") => {
                    (format!("{before} = {}", set.trim().trim_matches(['{', '}'])), None)
                }
                Some((before, set)) if set.contains(['N', 'Z', 'ℕ', 'ℤ']) => {
                    (before.to_owned(), Some(numbers_in(set)?))
                }
                _ => (group.to_owned(), None),
            };
            if may_be_apart(&text, set, names) {
                return None;
            }
            let numbers = single_words(&text).filter_map(|word| numbers_named(&word)).chain(set).min();
            for name in names.iter().filter(|name| single_words(&text).any(|word| *word.text == ***name)) {
                all.said.extend(numbers.map(|numbers| (name.clone(), numbers)));
                let is_positive = numbers == Some(Numbers::Positive);
                all.conditions.extend(is_positive.then(|| Term::var(name).at_least(&Term::int(1))));
            }
            all.conditions.extend(self.stated(&text, names)?);
        }
        Some(all)
    }

    /// Any condition that is left of a group without the words that declare its letters.
    fn stated(&self, group: &str, names: &[Name]) -> Option<Option<Term>> {
        let words = single_words(group).filter(|word| word.shape == Shape::Name || !word.spells(lists::DECLARING));
        let words = Vec::from_iter(words.map(|word| word.text));
        match words[..] {
            [name, "=", ref listed @ .., "..." | ".."] => {
                let numbers: Vec<u64> =
                    listed.iter().filter(|it| **it != ",").map(|it| it.parse().ok()).collect::<Option<_>>()?;
                let counts_up =
                    numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
                self.statement(&format!("{name} >= {}", numbers.first().filter(|_| counts_up)?)).map(Some)
            }
            _ if words.iter().all(|word| [",", "and"].contains(word) || names.iter().any(|name| **name == **word)) => {
                Some(None)
            }
            _ => self.statement(&words.join(" ")).map(Some),
        }
    }
}
