//! Conditions that give a family of numbers by a pattern: `1, 5, 9, ...` and `n = 4k + 1 for k ≥ 0`.

use super::integers::over_the_integers;
use super::phrases::{Vocabulary, is_statement};
use crate::answers::reader::{Role, Shape, Token, single_words, tokens};
use crate::answers::text::{inside_brackets, listed, split};
use crate::language::term::{self, Operator, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Ordinal, Sort};

/// The ordinals up to an infinite bound among the conditions, if there is one.
fn ordinal_range(name: &Name, conditions: &[Term]) -> Option<Range> {
    conditions.iter().flat_map(Term::conjuncts).find_map(|condition| match condition.kind() {
        TermKind::Binary(sign @ (Operator::Less | Operator::LessOrEqual), low, top)
            if low.as_variable() == Some(name) && top.is_closed() && top.find_source_of(Sort::INFINITE).is_some() =>
        {
            Some(Range::Below(if *sign == Operator::Less { top.clone() } else { top.plus(&Term::int(1)) }))
        }
        _ => None,
    })
}

/// Whether it sets one of these names against an ordinal or a negative number, in a way that a natural cannot follow.
fn leaves_the_naturals(comparison: &Term, names: &[Name], may_be_ordinal: bool) -> bool {
    let TermKind::Binary(sign, subject, end) = comparison.kind() else { return false };
    let is_plain = match (sign, end.kind()) {
        (Operator::Less, TermKind::Literal(end)) => *end == Ordinal::omega().into(),
        (Operator::Greater, TermKind::Negate(size)) => *size == Term::int(1) && subject.as_variable().is_some(),
        _ => false,
    };
    let is_negative = comparison.find(|it| matches!(it.kind(), TermKind::Negate(_))).is_some();
    (sign.is_comparison() || *sign == Operator::In)
        && !is_plain
        && !comparison.is_closed()
        && comparison.free_variables().iter().all(|name| names.contains(name))
        && (is_negative || may_be_ordinal && comparison.find_source_of(Sort::INFINITE).is_some())
}

/// Whether a bracket such as that of `7k + 2 (k ≥ 1)` has been taken for a factor.
pub(super) fn has_a_statement_for_a_factor(term: &Term) -> bool {
    term.find(|it| matches!(it.kind(), TermKind::Binary(Operator::Multiply, _, factor) if is_statement(factor)))
        .is_some()
}

impl Vocabulary<'_> {
    /// `1, 5, 9, ...`
    pub(super) fn progression(&self, text: &str) -> Option<Term> {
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

    pub(super) fn is_witness(&self, word: &Token) -> bool {
        self.is_new(word) && (word.text == "n" || !word.spells(&["N", "Z"]))
    }

    /// Where the words start that speak only of the text's own letters, as `for k ≥ 1` does.
    pub(super) fn start_of_tail(&self, text: &str) -> Option<usize> {
        let all = Vec::from_iter(single_words(text));
        let from = all.iter().rposition(|word| self.variable(word.text).is_some()).unwrap_or(0);
        let opens = |at: &usize| {
            let is_remark =
                all[*at].text == "(" && all[*at].spaced && all[..*at].last().is_some_and(Token::ends_operand);
            all[*at].depth == 0 && (is_remark || all[*at].spells(&["for", "where", "with", ","]))
        };
        let first = (from..all.len()).find(opens)?;
        all[first..].iter().any(|word| self.is_witness(word)).then_some(all[first].start)
    }

    /// An alternative with the nearest `later` tail that speaks of its letters, as in `7k or 7k + 2 for k ≥ 1`, if it
    /// needs one.
    pub(super) fn with_tail_of(&self, item: &str, later: &str) -> Option<String> {
        let binds = |word: Token| {
            word.spells(&[":", "there", "such", "exists", "∃", "\\exists", "\\mid"])
                || word.text == "|" && item.contains('{')
        };
        if self.start_of_tail(item).is_some() || single_words(item).any(binds) {
            return None;
        }
        let joints = later
            .split_whitespace()
            .map(|word| ["or", "and"].into_iter().find(|it| it.eq_ignore_ascii_case(word)).unwrap_or(word));
        let later = &Vec::from_iter(joints).join(" ");
        let is_another = |text: &str| {
            let next = text.split(" or ").next().unwrap_or_default().split(" and ").next().unwrap_or_default();
            next.starts_with('(') && next.contains(',')
                || single_words(next).any(|word| self.variable(word.text).is_some())
        };
        let ends_alternative = |_: &str, rest: &str| match rest.strip_prefix(" and ") {
            Some(next) => is_another(next).then_some(4),
            None => rest.starts_with(" or ").then_some(3),
        };
        let is_own = |word: Token| self.is_witness(&word) && single_words(item).any(|it| it.text == word.text);
        let pieces = split(later, ends_alternative).into_iter().map(|piece| later[piece].trim_end_matches(','));
        let mut tails = pieces.filter_map(|piece| Some(&piece[self.start_of_tail(piece)?..]));
        tails.find(|tail| single_words(tail).any(is_own)).map(|tail| format!("{item} {tail}"))
    }

    /// `n = 4k + 1 for k = 0, 1, ...`. A letter that is not declared counts only as a factor, an exponent or an entry,
    /// since the `z` of `x = z` is more likely a slip.
    pub(super) fn with_witness(&self, text: &str, is_declared: bool) -> Option<Term> {
        let text =
            &text.replace("\\mathbb{N}", "ℕ").replace("\\mathbb{Z}", "ℤ").replace("ℕ_0", "ℕ").replace("N_0", "ℕ");
        let all: Vec<Token> = single_words(text).collect();
        let mut names: Vec<Name> =
            all.iter().filter(|word| self.is_witness(word)).map(|word| word.text.into()).collect();
        names.sort();
        names.dedup();
        // The `g` of `g(1) = 1` is a function, unlike the `k` of `k(k + 1)`.
        let is_applied = |at: usize| all.get(at + 1).is_some_and(|next| next.text == "(" && !next.spaced);
        if names.iter().any(|name| (0..all.len()).filter(|at| all[*at].text == &**name).all(is_applied)) {
            return None;
        }
        let is_witness = |word: &Token| names.iter().any(|name| **name == *word.text);
        let cut = self.start_of_tail(text).unwrap_or(text.len());
        let (body, tail) = (text[..cut].trim(), text[cut..].trim_start_matches(',').trim());
        let wider = self.with(&names);
        let is_factor = |pair: &[Token]| {
            is_witness(&pair[1]) && (pair[0].shape == Shape::Number || pair[0].spells(&["*", "^", "·", "×", ")"]))
        };
        let pattern = body
            .split_once("of the form")
            .filter(|(things, _)| tokens(things).all(|word| word.is_any(&[Role::Noun, Role::Filler])))
            .map_or(body, |(_, form)| form.trim());
        let equation = match wider.statement(&body.replace("is of the form", "=").replace("has the form", "=")) {
            Some(equation) => equation,
            None => {
                let pattern = wider.expression(pattern).filter(|term| !is_statement(term) && !pattern.contains('{'))?;
                let entries = match pattern.kind() {
                    TermKind::Collection(term::Shape::Tuple, entries) => entries.clone(),
                    _ if self.variables.iter().all(|name| !pattern.mentions(name)) && !names.is_empty() => {
                        vec![pattern]
                    }
                    _ => return None,
                };
                let pairs = self.variables.iter().map(Term::var).zip(&entries).filter(|(name, entry)| name != *entry);
                let equations: Vec<Term> = pairs.map(|(name, entry)| name.equals(entry)).collect();
                let is_circular = equations.len() == entries.len()
                    && self.variables.iter().any(|name| entries.iter().any(|entry| entry.mentions(name)));
                Some(Term::all(&equations))
                    .filter(|_| entries.len() == self.variables.len() && !equations.is_empty() && !is_circular)?
            }
        };
        if !(is_declared
            || !tail.is_empty()
            || all.windows(2).any(is_factor)
            || pattern.starts_with('(') && pattern.ends_with(')'))
            || names.len() > 2
        {
            return None;
        }
        // In `exists k: n = 4k, where k ≥ 1`, the tail speaks of the same k.
        let (mut is_bound, mut integers) = (false, Vec::new());
        let equation = match equation.kind() {
            TermKind::Quantified(Quantifier::Exists, binder, inner)
                if binder.range == Range::Naturals
                    && !tail.is_empty()
                    && binder.pattern.names().iter().all(|name| names.contains(name)) =>
            {
                is_bound = true;
                match inner.kind() {
                    TermKind::Binary(Operator::Or, as_written, _) if inner.is_supplied() => {
                        integers = binder.pattern.names();
                        as_written.clone()
                    }
                    _ => inner.clone(),
                }
            }
            _ => equation,
        };
        if has_a_statement_for_a_factor(&equation) {
            return None;
        }
        // `n ≠ 7k` says that no k will do.
        let (is_denied, equation) = match equation.kind() {
            TermKind::Binary(Operator::NotEqual, left, right) if !is_bound => (true, left.equals(right)),
            _ => (false, equation),
        };
        let turns = |term: &Term| {
            matches!(
                term.kind(),
                TermKind::Not(_) | TermKind::Binary(Operator::NotEqual | Operator::Implies | Operator::Iff, ..)
            )
        };
        if equation.find(|term| turns(term) && names.iter().any(|name| term.mentions(name))).is_some() {
            return None;
        }
        // In `(x = k and y = k for some k)`, the parser has bound only the second k.
        let binds_again = |term: &Term| {
            matches!(term.kind(), TermKind::Quantified(_, binder, _)
                if binder.pattern.names().iter().any(|name| names.contains(name) && equation.mentions(name)))
        };
        if equation.find(binds_again).is_some() {
            return inside_brackets(text).and_then(|inside| self.with_witness(inside, is_declared));
        }
        let declared = wider.declaration(tail, &names)?.among_the_integers(integers);
        // `2 for some k` is cut from something else, and `k ≠ 2j for any j` speaks of every j.
        let unused = Vec::from_iter(names.iter().filter(|name| !equation.mentions(name)));
        let denies_unused = |term: &Term| turns(term) && unused.iter().any(|name| term.mentions(name));
        let is_idle = !tail.is_empty() && unused.len() == names.len() && !is_statement(&wider.expression(body)?);
        let is_restricted = |name: &Name| declared.conditions.iter().any(|condition| condition.mentions(name));
        let hides_it = |term: &Term| matches!(term.kind(), TermKind::Quantified(_, binder, _) if binder.pattern.names().iter().any(is_restricted));
        if is_idle
            || equation.find(hides_it).is_some()
            || declared.conditions.iter().any(|condition| condition.find(denies_unused).is_some())
        {
            return None;
        }
        let body = Term::all(&[&declared.conditions[..], &[equation]].concat());
        let is_whole = |name: &Name| declared.numbers(name).is_some();
        let range = |name: &Name| ordinal_range(name, &declared.conditions).filter(|_| !is_whole(name));
        let leaves = |it: &Term| leaves_the_naturals(it, &names, !names.iter().all(is_whole) || names.len() > 1);
        if names.iter().any(|name| range(name).is_none()) && body.find(leaves).is_some() {
            return None;
        }
        let found = names.iter().rev().try_fold(body, |body, name| {
            let sorts = &self.scope.variable_sorts;
            let body = if declared.may_be_negative(name) { over_the_integers(&body, name, sorts)? } else { body };
            Some(Term::quantified(Quantifier::Exists, name, range(name).unwrap_or(Range::Naturals), body))
        })?;
        Some(if is_denied { found.negated() } else { found })
    }
}
