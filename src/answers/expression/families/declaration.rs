//! What the end of `n = 4j + k for positive j and k ∈ ℕ` says of each letter.

use std::ops::Range;

use crate::answers::expression::phrases::Vocabulary;
use crate::answers::reader::{Role, Shape, Token, cuts, has, lists, single_words};
use crate::answers::text::split;
use crate::language::syntax::Numbers;
use crate::language::term::{Operator, Term, TermKind};
use crate::language::value::{Name, Sort, Value};

const JOINTS: [&str; 6] = [",", " and ", " for ", " with ", " where ", " such that "];

/// How far from its numbers a range is searched for a member.
const NEAR: i64 = 12;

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

    /// What it says of these letters.
    pub fn about(&self, names: &[Name]) -> Declaration {
        let is_about = |condition: &Term| names.iter().any(|name| condition.mentions(name));
        Declaration {
            conditions: self.conditions.iter().flat_map(Term::conjuncts).filter(is_about).collect(),
            said: self.said.iter().filter(|(name, _)| names.contains(name)).cloned().collect(),
        }
    }

    pub fn may_be_negative(&self, name: &Name) -> bool {
        self.numbers(name) == Some(Numbers::Integers) && !self.has_a_lower_bound(name)
    }

    fn has(&self, test: impl Fn(Operator, &Term, &Term) -> bool) -> bool {
        let passes = |condition: Term| match *condition.kind() {
            TermKind::Binary(Operator::Greater, ref a, ref b) => test(Operator::Less, b, a),
            TermKind::Binary(Operator::GreaterOrEqual, ref a, ref b) => test(Operator::LessOrEqual, b, a),
            TermKind::Binary(operator, ref a, ref b) => test(operator, a, b),
            _ => false,
        };
        self.conditions.iter().flat_map(Term::conjuncts).any(passes)
    }

    /// Whether it has a least value of its own, as in `k >= 1`, `0 < k` and `k in {0, 1}`.
    pub fn has_a_lower_bound(&self, name: &Name) -> bool {
        self.has(|operator, a, b| match operator {
            Operator::Less | Operator::LessOrEqual => {
                b.as_variable() == Some(name) && matches!(a.kind(), TermKind::Literal(low) if low.is_natural())
            }
            Operator::In | Operator::Equal => a.as_variable() == Some(name) && b.is_closed(),
            _ => false,
        })
    }

    pub fn has_a_top(&self, name: &Name) -> bool {
        self.has(|sign, low, high| sign != Operator::NotEqual && low.as_variable() == Some(name) && high.is_closed())
    }

    /// Settles whether words that were said of one letter cover another. It is `None` if that is unclear, and matters.
    fn extend_to(&mut self, name: &Name, numbers: Numbers, spread: Spread) -> Option<()> {
        let is_above_a_positive = self.has(|operator, low, high| {
            matches!(operator, Operator::Less | Operator::LessOrEqual)
                && high.as_variable() == Some(name)
                && low.as_variable().is_some_and(|low| self.numbers(low) == Some(Numbers::Positive))
        });
        if self.numbers(name).is_some() || self.has_a_lower_bound(name) || is_above_a_positive {
            return Some(());
        }
        // Whoever writes `integers k >= 0 and r < 2` hardly means a negative r.
        let is_usual = spread == Spread::Usual && !(numbers == Numbers::Integers && self.has_a_top(name));
        (is_usual || numbers == Numbers::Naturals).then(|| self.said.push((name.clone(), numbers)))
    }
}

impl FromIterator<Declaration> for Declaration {
    fn from_iter<I: IntoIterator<Item = Declaration>>(all: I) -> Declaration {
        let (conditions, said): (Vec<_>, Vec<_>) = all.into_iter().map(|it| (it.conditions, it.said)).unzip();
        Declaration { conditions: conditions.concat(), said: said.concat() }
    }
}

/// How surely words about one letter cover another, of which nothing else is said.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    /// As in `j < k ∈ ℕ⁺`, and `positive integers j > 1 and k < j`.
    Usual,
    /// As in `positive j > k`, and `positive integers j, with k < 4`.
    Doubtful,
}

/// The numbers in `ℕ`, `ℤ⁺` or `ℕ^2`, if the text is such a set and no more.
pub(crate) fn numbers_in(set: &str) -> Option<Numbers> {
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

/// Whether an `or` may reach beyond its group. It does not in `k ≥ 0 and r = 0 or r = 2`, where it gives one letter's values.
fn has_a_loose_or(groups: &[&str], names: &[Name]) -> bool {
    let has_name = |group: &str, name: &Name| single_words(group).any(|word| word.text == &**name);
    let is_loose = |at: usize| {
        let mut others = groups.iter().enumerate().filter(|(other, it)| *other != at && has(it, &[Role::Relation]));
        let own = Vec::from_iter(names.iter().filter(|name| has_name(groups[at], name)));
        let is_local = matches!(own[..], [only] if others.all(|(_, other)| !has_name(other, only)));
        groups[at].starts_with("or ")
            || groups.len() > 1 && !is_local && cuts(groups[at], |word| word.is(Role::Or)).next().is_some()
    };
    (0..groups.len()).any(is_loose)
}

/// Whether it is `r = 3/2` or `r in {1/2, 1}`, which no natural need meet.
fn gives_no_natural(condition: &Term, name: &Name) -> bool {
    let sort = match condition.kind() {
        TermKind::Binary(Operator::Equal, a, b) | TermKind::Binary(Operator::Equal, b, a)
            if a.as_variable() == Some(name) =>
        {
            // `k = j - 1` only keeps j above 0.
            b.sort(Sort::NATURAL).without(if b.is_closed() { Sort::NOTHING } else { Sort::NEGATIVE })
        }
        TermKind::Binary(Operator::In, a, set) if a.as_variable() == Some(name) => set.sort(Sort::NATURAL).members(),
        _ => return false,
    };
    !sort.fits(Sort::NATURAL)
}

/// Whether the text has `some k` or `any number k`, which brings the letter in afresh.
fn has_its_own_word(name: &Name, text: &str) -> bool {
    let words = Vec::from_iter(single_words(text).filter(|word| !word.spells(&["number"])));
    words.windows(2).any(|pair| pair[0].spells(&["some", "any", "arbitrary"]) && *pair[1].text == **name)
}

/// The numbers of `0, 2 or 4`.
fn numerals<'t>(words: &[&'t str]) -> Option<Vec<&'t str>> {
    let entries = words.split(|word| [",", "or"].contains(word)).filter(|entry| !entry.is_empty());
    entries.map(|entry| if let [number] = entry { number.parse::<u64>().ok().map(|_| *number) } else { None }).collect()
}

fn is_plural(word: &Token) -> bool {
    word.spells(&["integers", "naturals", "numbers", "are"])
}

/// The letters that a group's words and its `set` are said of. It is `None` if what stands before a run of names and what
/// follows it could each be meant for one, as in `positive j, k ≥ 0`.
fn subjects<'n>(words: &[Token], set: Option<Numbers>, names: &'n [Name]) -> Option<Vec<&'n Name>> {
    let name_at = |at: usize| names.iter().find(|name| ***name == *words[at].text);
    let places = Vec::from_iter((0..words.len()).filter(|at| name_at(*at).is_some()));
    let runs = Vec::from_iter(places.chunk_by(|a, b| words[a + 1..*b].iter().all(|word| word.spells(&[",", "and"]))));
    let said_at = words.iter().position(|word| numbers_named(word).is_some()).unwrap_or(words.len());
    let chosen = match runs.iter().rfind(|run| run[0] < said_at) {
        Some(run) => {
            let last = &run[run.len() - 1..];
            let is_singular = words[last[0] + 1..].iter().take(2).any(|word| word.spells(&["a", "an", "is"]));
            let is_apart = run.len() == 1 || words[..run[0]].iter().any(|word| word.spells(&["some", "any"]));
            if is_singular { is_apart.then_some(last)? } else { run }
        }
        None => match runs.first() {
            Some(run @ [_, .., last]) => {
                let is_narrowed = set.is_some_and(|set| Some(set) < words.iter().filter_map(numbers_named).min());
                (words.iter().any(is_plural) || last + 1 == words.len() && !is_narrowed).then_some(*run)?
            }
            run => run.copied().unwrap_or_default(),
        },
    };
    Some(chosen.iter().filter_map(|at| name_at(*at)).collect())
}

impl Vocabulary<'_> {
    /// Reads `for some integer k ≥ 1`, `k ∈ ℕ` or `k = 1, 2, ...`.
    pub(super) fn declaration(&self, tail: &str, names: &[Name]) -> Option<Declaration> {
        let tail = tail.replace("non-negative", "nonnegative").replace("non negative", "nonnegative");
        // In `r = 1 for k = 0 and r = 0 for k > 0`, `for` opens a case.
        if single_words(&tail).skip(1).filter(|word| word.spells(&["for"])).count() > 1 {
            return None;
        }
        // In `k = 0 or positive k`, the word is said of one alternative.
        if single_words(&tail).skip_while(|word| !word.spells(&["or"])).any(|word| numbers_named(&word).is_some()) {
            return None;
        }
        let (mut all, mut reaching, mut groups) = (Declaration::default(), Vec::new(), groups(&tail, names));
        let whole = tail.replace(", or ", " or ");
        if has_a_loose_or(&groups, names) {
            // Only the expression language can say how far it reaches.
            self.statement(whole.strip_prefix("for ")?)?;
            groups = vec![&whole];
        }
        let tail = if groups.len() == 1 { groups[0] } else { &tail };
        for group in groups {
            let (text, set) = match ["∈", "\\in", " in "].iter().find_map(|sign| group.split_once(sign)) {
                Some((before, set)) if set.contains("...") => {
                    (format!("{before} = {}", set.trim().trim_matches(['{', '}'])), None)
                }
                Some((before, set)) if set.contains(['N', 'Z', 'ℕ', 'ℤ']) => {
                    (before.to_owned(), Some(numbers_in(set)?))
                }
                _ => (group.to_owned(), None),
            };
            let words = Vec::from_iter(single_words(&text));
            let (numbers, subjects) =
                (words.iter().filter_map(numbers_named).chain(set).min(), subjects(&words, set, names)?);
            let after = &tail[group.as_ptr().addr() - tail.as_ptr().addr() + group.len()..];
            let goes_on = single_words(after).take_while(|word| !word.spells(&["with", "where", "such", "for"]));
            let goes_on = Vec::from_iter(goes_on);
            for (name, numbers) in names.iter().filter_map(|name| Some((name, numbers?))) {
                let is_in = |words: &[Token]| words.iter().any(|word| *word.text == **name);
                if subjects.contains(&name) {
                    all.said.push((name.clone(), numbers));
                } else if has_its_own_word(name, if is_in(&words) { group } else { tail }) && set.is_none() {
                    continue;
                } else if is_in(&words) {
                    let is_usual = set.is_some() || words.iter().any(is_plural);
                    reaching.push((name, numbers, if is_usual { Spread::Usual } else { Spread::Doubtful }));
                } else if words.iter().any(is_plural)
                    && subjects.len() == 1
                    && is_in(&Vec::from_iter(single_words(tail)))
                {
                    reaching.push((name, numbers, if is_in(&goes_on) { Spread::Usual } else { Spread::Doubtful }));
                }
            }
            all.conditions.extend(self.stated(&text, names)?);
        }
        reaching.into_iter().try_for_each(|(name, numbers, spread)| all.extend_to(name, numbers, spread))?;
        let positive = names.iter().filter(|name| all.numbers(name) == Some(Numbers::Positive));
        let positive = Vec::from_iter(positive.map(|name| Term::var(name).at_least(&Term::int(1))));
        all.conditions.splice(..0, positive);
        // Nobody means an empty range: `r = 0 and r = 2` lists two values.
        names.iter().all(|name| self.has_a_value(name, &all.conditions)).then_some(())?;
        let gives_another_value = |condition: Term| names.iter().any(|name| gives_no_natural(&condition, name));
        (!all.conditions.iter().flat_map(Term::conjuncts).any(gives_another_value)).then_some(all)
    }

    /// Whether the conditions on a letter alone hold near 0, or near a number that they name.
    fn has_a_value(&self, name: &Name, conditions: &[Term]) -> bool {
        let own = Vec::from_iter(
            conditions.iter().flat_map(Term::conjuncts).filter(|it| it.free_variables() == [name.clone()]),
        );
        if own.len() < 2 {
            return true;
        }
        let (all, mut named) = (Term::all(&own), vec![0]);
        all.find(|it| {
            if let TermKind::Literal(Value::Int(number)) = it.kind() {
                named.push(*number);
            }
            false
        });
        let mut near = named.into_iter().flat_map(|number| (-NEAR..=NEAR).map(move |step| number.saturating_add(step)));
        near.any(|number| self.holds(&all, &[(name.clone(), Value::Int(number))]) != Some(false))
    }

    /// Any condition that is left of a group without the words that declare its letters.
    fn stated(&self, group: &str, names: &[Name]) -> Option<Option<Term>> {
        let is_kept = |word: &Token| word.shape == Shape::Name || !word.spells(lists::DECLARING);
        let kept = Vec::from_iter(single_words(group).enumerate().filter(|(_, word)| is_kept(word)));
        // Closing the gap in `k > 1 a number k` would make a product.
        let makes_a_product = |pair: &[(usize, Token)]| {
            pair[0].0 + 1 < pair[1].0
                && pair[0].1.ends_operand()
                && matches!(pair[1].1.shape, Shape::Name | Shape::Number)
        };
        if kept.windows(2).any(makes_a_product) {
            return None;
        }
        let words = Vec::from_iter(kept.iter().map(|(_, word)| word.text));
        let is_name = |word: &str| names.iter().any(|name| **name == *word);
        match words[..] {
            [name, "=", ref listed @ .., "..." | ".."] => {
                let numbers: Vec<u64> =
                    listed.iter().filter(|it| **it != ",").map(|it| it.parse().ok()).collect::<Option<_>>()?;
                let counts_up =
                    numbers.len() > 1 && numbers.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
                self.statement(&format!("{name} >= {}", numbers.first().filter(|_| counts_up)?)).map(Some)
            }
            [name, "=", ref listed @ ..]
                if listed.len() > 1
                    && is_name(name)
                    && let Some(values) = numerals(listed) =>
            {
                self.statement(&format!("{name} in {{{}}}", values.join(", "))).map(Some)
            }
            [parity @ ("even" | "odd"), name] | [name, parity @ ("even" | "odd")] if is_name(name) => {
                self.statement(&format!("{parity}({name})")).map(Some)
            }
            _ if words.iter().all(|word| [",", "and"].contains(word) || is_name(word)) => Some(None),
            [j, ",", k, sign @ (">" | ">=" | "≥" | "\\ge" | "\\geq"), low]
                if is_name(j)
                    && is_name(k)
                    && !is_name(low)
                    && !single_words(group).any(|it| it.spells(&["an", "is"]) || it.text == "a" && !is_name("a")) =>
            {
                self.statement(&format!("{j} {sign} {low} and {k} {sign} {low}")).map(Some)
            }
            _ => self.statement(&words.join(" ")).map(Some),
        }
    }
}
