//! Conditions as textbooks write them: `n = 7k`, `multiples of 7`, `{4k + 1 : k ≥ 0}`, `x, y odd`.

use super::families::numbers_in;
use super::joining::following;
use super::phrases::{Vocabulary, bound_in, is_statement};
use crate::answers::reader::{Role, cuts, dropping_last, has, single_words, skipping, tokens};
use crate::answers::text::{after_words, inside_brackets, listed, unwrapped};
use crate::language::syntax::Numbers;
use crate::language::term::{Operator, Quantifier, Range, Term, TermKind};
use crate::language::value::{Commas, Name, Value};

/// Connectives and sets are followed this far inside one another.
const DEEPEST: usize = 3;
const MOST_CONNECTIVES: usize = 4;
/// Words that open a quantifier.
const OPENINGS: [&str; 4] = ["for", "there", "forall", "exists"];
/// How far the last example may be from the first.
const WIDEST_EXAMPLES: i64 = 5_000;

/// Whether text tells of play or runs on into another sentence, which no condition does.
fn is_prose(text: &str) -> bool {
    has(text, &[Role::Opponent, Role::Take, Role::Source, Role::Wins, Role::Loses])
        || cuts(text, |word| word.text == ".").any(|(.., rest)| tokens(rest).next().is_some_and(|next| next.is_prose()))
}

/// Whether the `N` of `n ∈ 3N` was taken for the variable.
fn seeks_in_a_product(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Binary(Operator::In, _, set) if matches!(set.kind(), TermKind::Binary(Operator::Multiply, ..)))
}

impl Vocabulary<'_> {
    pub(super) fn condition(&self, text: &str) -> Option<Term> {
        self.whole(text, 0)
    }

    /// A condition that is no piece of another, and so may have letters of its own.
    fn whole(&self, text: &str, depth: usize) -> Option<Term> {
        let text = Some(unwrapped(text)).filter(|text| depth <= DEEPEST && !is_prose(text))?;
        let family = || self.family(text, depth);
        match self.prefers_a_family(text) {
            true => family().or_else(|| self.nested(text, depth).filter(|_| !self.has_a_range_elsewhere(text))),
            false => self.in_signs(text).or_else(family).or_else(|| self.nested(text, depth)),
        }
    }

    fn in_signs(&self, text: &str) -> Option<Term> {
        self.statement(text).filter(|term| !text.contains("\n- ") && !seeks_in_a_product(term))
    }

    /// A condition that binds any letter in it by a quantifier or by braces.
    pub(super) fn nested(&self, text: &str, depth: usize) -> Option<Term> {
        let text = Some(unwrapped(text)).filter(|text| depth <= DEEPEST && !text.is_empty())?;
        self.effort.charge(text)?;
        let key = (self.scope.variables.len() == self.variables.len()).then(|| (text.to_owned(), depth));
        if key.as_ref().is_some_and(|key| self.effort.failures.borrow().contains(key)) || is_prose(text) {
            return None;
        }
        let found = self
            .in_signs(text)
            .or_else(|| self.set(text, depth))
            .or_else(|| self.at_point(&self.expression(text).filter(|_| text.starts_with('('))?))
            .or_else(|| self.property(text))
            .or_else(|| self.of_every_heap(text))
            .or_else(|| self.quantified(text, depth))
            .or_else(|| self.compound(text, depth))
            .or_else(|| self.enumerated(text, depth))
            .or_else(|| self.illustrated(text, depth))
            .or_else(|| self.compared(text))
            .or_else(|| self.one_of(text))
            .or_else(|| self.including(text, depth));
        self.effort.failures.borrow_mut().extend(key.filter(|_| found.is_none()));
        found
    }

    /// `1, 5, 9, ...`
    fn progression(&self, text: &str) -> Option<Term> {
        let [name] = self.variables else { return None };
        let terms = text.strip_suffix("..").or(text.strip_suffix("etc")).or(text.strip_suffix("and so on"))?;
        let terms: Vec<u64> = listed(terms.trim_end_matches(['.', ' ', ',']))
            .iter()
            .map(|term| term.parse().ok())
            .collect::<Option<_>>()?;
        let step = terms.get(1)?.checked_sub(terms[0]).filter(|step| *step > 0 && terms.len() > 2)?;
        let is_even = terms.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(step));
        let start = if terms[0] < step { String::new() } else { format!("{name} >= {} and ", terms[0]) };
        is_even.then(|| self.parse(&format!("{start}{name} mod {step} = {}", terms[0] % step)))?
    }

    /// `n mod 7 is 0 or 2`.
    fn one_of(&self, text: &str) -> Option<Term> {
        let (subject, _, values) = cuts(text, |word| word.is(Role::Is)).next()?;
        let values = values.trim_start_matches("either ").replace(", or ", " or ");
        let (others, last) = values.rsplit_once(" or ")?;
        let values = others.split(" or ").flat_map(listed).chain([last]).map(|it| it.parse().ok().map(Term::int));
        let subject = self.expression(subject).filter(|term| !is_statement(term))?;
        Some(Term::any(&values.map(|value| Some(subject.equals(&value?))).collect::<Option<Vec<_>>>()?))
    }

    /// `multiples of 4 (including 0)`.
    fn including(&self, text: &str, depth: usize) -> Option<Term> {
        let (condition, member) = text.split_once("including ")?;
        let member = if condition.ends_with('(') { member.strip_suffix(')')? } else { member };
        let names: String = self.variables.iter().map(|name| format!("{name}=")).collect();
        let member = member.replace(' ', "");
        let values = match member.strip_prefix(&names) {
            Some(shared) => vec![shared; self.variables.len()],
            None => inside_brackets(&member).unwrap_or(&member).split(',').collect(),
        };
        let values: Vec<i64> = values.into_iter().map(|value| value.parse().ok()).collect::<Option<_>>()?;
        (values.len() == self.variables.len()).then_some(())?;
        self.whole(condition.trim_end_matches(['(', ',', ' ']), depth + 1)
            .filter(|it| self.value_at(it, &values) == Some(true))
    }

    /// `A, B or C`, `A, B and C`, and the lines below `one of the following`.
    fn enumerated(&self, text: &str, depth: usize) -> Option<Term> {
        let (operator, items) = match following(text) {
            Some(lines) => lines,
            None => {
                let (before, joint, last) = cuts(text, |word| word.is_any(&[Role::And, Role::Or])).last()?;
                let mut items = Vec::new();
                let mut rest = before.trim_end_matches(',');
                while let Some((item, _, after)) = cuts(rest, |word| word.text == ",").next() {
                    (items, rest) = ([&items[..], &[item]].concat(), after);
                }
                let is_one_run =
                    !items.is_empty() && cuts(before, |word| word.is_any(&[Role::And, Role::Or])).next().is_none();
                (
                    if joint.is(Role::And) { Operator::And } else { Operator::Or },
                    is_one_run.then(|| [&items[..], &[rest, last]].concat())?,
                )
            }
        };
        let operator = self.joining(operator, &items)?;
        let items = items.iter().map(|item| self.nested(item, (DEEPEST - 1).max(depth + 1)));
        Term::joined(operator, &items.collect::<Option<Vec<_>>>()?)
    }

    /// `x ≡ y ≡ 1 (mod 2)`, and an equation between two numbers in words.
    fn compared(&self, text: &str) -> Option<Term> {
        if let Some((first, _, rest)) = cuts(text, |word| word.spells(&["≡", "\\equiv"])).next() {
            let (second, _, last) = cuts(rest, |word| word.spells(&["≡", "\\equiv"])).next()?;
            return Some(Term::all(&[
                self.statement(&format!("{first} ≡ {last}"))?,
                self.statement(&format!("{second} ≡ {last}"))?,
            ]));
        }
        cuts(text, |word| word.is(Role::Is) || word.text == "=").take(MOST_CONNECTIVES).find_map(|(left, _, right)| {
            let (in_words, plain) =
                (|text| self.quantity(text), |text| self.expression(text).filter(|term| !is_statement(term)));
            let (left, right) = (in_words(left)?, in_words(right).or_else(|| plain(right))?);
            Some(left.equals(&right))
        })
    }

    /// `every heap is at most 1` and `some heap has at least 2 counters`, of the variables or of a list of heaps.
    fn of_every_heap(&self, text: &str) -> Option<Term> {
        let (quantifier, rest) = [
            (Quantifier::Forall, &["every", "each", "all the", "all", "both"][..]),
            (Quantifier::Exists, &["some", "at least one"]),
        ]
        .into_iter()
        .find_map(|(quantifier, leads)| Some((quantifier, leads.iter().find_map(|lead| after_words(text, lead))?)))?;
        let heap = tokens(rest).next().filter(|word| word.is(Role::Heap))?;
        let said = skipping(&rest[heap.end()..], |word| word.spells(&["is", "are", "has", "have", "size"]));
        let (said, name) = (dropping_last(said, |word| word.is(Role::Counter)), Name::from("heap_size"));
        let wider = self.with(std::slice::from_ref(&name));
        let test =
            wider.statement(&format!("{name} {said}")).or_else(|| wider.property(&format!("{name} is {said}")))?;
        if has(said, &[Role::And, Role::Or]) || self.variables.len() > 2 && after_words(text, "both").is_some() {
            return None;
        } else if let Some(list) = self.list() {
            return Some(Term::quantified(quantifier, &name, Range::In(Term::var(list)), test));
        }
        let each =
            Vec::from_iter(self.variables.iter().map(|heap| test.substitute(&[(name.clone(), Term::var(heap))])));
        Some(if quantifier == Quantifier::Forall { Term::all(&each) } else { Term::any(&each) })
    }

    /// `for every i, …` and `there is no i with …`, whose body may be in words.
    fn quantified(&self, text: &str, depth: usize) -> Option<Term> {
        /// The head with the body for its closing `true`.
        fn around(head: &Term, body: &Term) -> Option<Term> {
            Some(match head.kind() {
                TermKind::Not(inner) => around(inner, body)?.negated(),
                TermKind::Quantified(quantifier, binder, inner) => {
                    Term::new(TermKind::Quantified(*quantifier, binder.clone(), around(inner, body)?))
                }
                TermKind::Binary(sign @ (Operator::And | Operator::Implies), guard, inner) if !head.is_supplied() => {
                    guard.binary(*sign, &around(inner, body)?)
                }
                _ => (*head == Term::literal(true)).then(|| body.clone())?,
            })
        }
        let text = &after_words(text, "no").map_or(text.to_owned(), |rest| format!("there is no {rest}"));
        OPENINGS.iter().find_map(|word| after_words(text, word)).or(text.strip_prefix(['∀', '∃']))?;
        cuts(text, |word| word.is(Role::Where) || word.spells(&[",", ":", "we have"])).take(MOST_CONNECTIVES).find_map(
            |(head, _, body)| {
                let head = self.statement(&format!("{head}: true"))?;
                let bound = if let TermKind::Not(inner) = head.kind() { inner } else { &head };
                let TermKind::Quantified(quantifier, ..) = bound.kind() else { return None };
                let names = bound_in(bound);
                // The comma of `there is no k with A, or B` ends the quantifier's reach.
                let has_none = |text: &str| single_words(text).all(|word| names.iter().all(|it| **it != *word.text));
                let mut joints = cuts(body, |word| word.is_any(&[Role::And, Role::Or]));
                let is_apart =
                    |text: &str| has_none(text) || OPENINGS.iter().any(|word| after_words(text, word).is_some());
                // Under `for all k`, a `where` gives a hypothesis, and the body would take it for a conjunct.
                let may_suppose = |(.., rest): (&str, _, &str)| !has_none(rest) || !self.has_letters(rest);
                if joints.any(|(left, _, right)| left.ends_with(',') && is_apart(right))
                    || *quantifier == Quantifier::Forall && cuts(body, |word| word.is(Role::Where)).any(may_suppose)
                {
                    return None;
                }
                around(&head, &Term::literal(true))?;
                around(&head, &self.with(&names).whole(body, depth + 1)?)
            },
        )
    }

    /// `the Fibonacci numbers 2, 3, 5, ...`, which start at the first that is listed.
    fn illustrated(&self, text: &str, depth: usize) -> Option<Term> {
        let ([name], words) = (
            self.variables,
            text.strip_suffix("..")?.trim_end_matches(|sign: char| sign.is_ascii_digit() || ".,: ".contains(sign)),
        ) else {
            return None;
        };
        // The `2` of `powers of 2: 1, 2, 4, ...` is no example.
        let words =
            text.rsplit_once(':').map(|(head, _)| head).filter(|head| head.len() > words.len()).unwrap_or(words);
        let examples = listed(text[words.len()..].trim_matches([':', '.', ',', ' ']));
        let examples: Vec<i64> = examples.into_iter().map(|example| example.parse().ok()).collect::<Option<_>>()?;
        let [first, _, _, ..] = examples[..] else { return None };
        let condition = self.whole(words, depth + 1)?;
        // Examples that pass over a member may be meant to narrow the condition.
        let span = first..=*examples.last().filter(|last| examples.is_sorted() && **last - first <= WIDEST_EXAMPLES)?;
        let fits =
            span.into_iter().all(|number| self.value_at(&condition, &[number]) == Some(examples.contains(&number)));
        fits.then(|| Term::all(&[condition, Term::var(name).at_least(&Term::int(first))]))
    }

    /// Whether a condition holds for an example. One that fails may illustrate only a part of it, as after `is not`.
    fn value_at(&self, condition: &Term, values: &[i64]) -> Option<bool> {
        let at = Vec::from_iter(self.variables.iter().cloned().zip(values.iter().copied().map(Value::Int)));
        self.holds(condition, &at)
    }

    /// The variables as one value.
    fn point(&self) -> String {
        format!("({})", Commas(self.variables))
    }

    fn set(&self, text: &str, depth: usize) -> Option<Term> {
        let text = text
            .replace("\\{", "{")
            .replace("\\}", "}")
            .replace("\\mid", "|")
            .replace("\\dots", "...")
            .replace("\\ldots", "...");
        let member = cuts(&text, |word| word.spells(&["in", "∈", "\\in", "="])).next();
        let set = member
            .filter(|(left, ..)| self.parse(left).is_some_and(|left| Some(left) == self.parse(&self.point())))
            .map_or(&*text, |(.., set)| set);
        // `3ℕ`.
        let (step, rest) = set.split_at(set.find(|sign: char| !sign.is_ascii_digit()).unwrap_or(0));
        if !step.is_empty()
            && self.variables.len() == 1
            && rest.ends_with(['N', 'Z', 'ℕ', 'ℤ', '}'])
            && numbers_in(rest) >= Some(Numbers::Naturals)
        {
            return self.parse(&format!("{step} divides {}", self.point()));
        }
        let inside = inside_brackets(set).filter(|_| set.starts_with('{'));
        if let Some(progression) = self.progression(inside.unwrap_or(set)) {
            return Some(progression);
        }
        match cuts(inside?, |word| word.spells(&[":", "|", "such that"])).next() {
            Some((head, _, body)) => {
                let head = match cuts(head, |word| word.spells(&["in", "∈", "\\in"])).next() {
                    Some((head, _, set)) => (numbers_in(set)? >= Numbers::Naturals).then_some(head)?,
                    None => head,
                };
                match self.parse(head).is_some_and(|head| Some(head) == self.parse(&self.point())) {
                    true => self.whole(body, depth + 1),
                    false => self.family(&format!("{head} where {body}"), depth + 1),
                }
            }
            None => self.statement(&format!("{} in {set}", self.point())).or_else(|| self.family(inside?, depth + 1)),
        }
    }

    fn compound(&self, text: &str, depth: usize) -> Option<Term> {
        let text = after_words(text, "either").unwrap_or(text);
        // A comma sets off the joint that binds least: `A, and B or C`.
        let set_off = cuts(text, |word| word.is_any(&[Role::And, Role::Or])).find(|(left, ..)| left.ends_with(','));
        if let Some((left, _, right)) =
            set_off.filter(|(_, joint, _)| joint.is(Role::And) && has(text, &[Role::Or]) && !text.contains(", or"))
        {
            let operator = self.joining(Operator::And, &[left, right])?;
            return Some(
                self.nested(left.trim_end_matches(','), depth + 1)?.binary(operator, &self.nested(right, depth + 1)?),
            );
        }
        // Beside an `or` or a chain, `with` adds a condition. After a single one it may only recall the range.
        let joints = [(Role::Or, Operator::Or), (Role::And, Operator::And), (Role::Where, Operator::And)];
        joints
            .into_iter()
            .take(
                if depth > 0
                    || text.contains(" with ")
                        && !text.contains(['\n', ','])
                        && !has(text, &[Role::Or])
                        && cuts(text, |word| word.is(Role::Relation)).count() > 2
                {
                    3
                } else {
                    2
                },
            )
            .find_map(|(role, operator)| {
                cuts(text, |word| word.is(role)).take(MOST_CONNECTIVES).find_map(|(left, _, right)| {
                    let operator = self.joining(operator, &[left, right])?;
                    let left = self.nested(left.trim_end_matches(','), DEEPEST.max(depth + 1).min(depth + 2))?;
                    Some(left.binary(operator, &self.nested(right, depth + 1)?))
                })
            })
    }
}
