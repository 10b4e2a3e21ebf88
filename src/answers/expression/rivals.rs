//! Other usual readings of a formula, which are tried where they could change its verdict.

use std::cell::Cell;

use super::cases::branches;
use super::phrases::is_statement;
use crate::answers::reader::{Token, single_words, tokens};
use crate::language::term::{Binder, Function, Operator, Quantifier, Range, Shape, Term, TermKind, Variable};
use crate::language::value::{Name, Sort};

/// Each costs a decision.
const MOST_RIVALS: usize = 4;
const LARGEST: u64 = 200;
const WHOLE_NUMBERS: &[&str] = &["natural", "naturals", "nat", "integer", "integers", "whole", "ℕ", "ℤ"];

fn says_whole_numbers(text: &str) -> bool {
    single_words(text).any(|word| word.spells(WHOLE_NUMBERS) || ["N", "Z"].contains(&word.text))
}

/// The conditions of `A ⇒ B ⇒ C` or `A iff B`, which may be one answer in several forms.
pub(crate) fn forms(mut term: &Term) -> Option<Vec<&Term>> {
    let mut found = Vec::new();
    while let TermKind::Binary(Operator::Iff | Operator::Implies, first, rest) = term.kind() {
        found.push(first);
        term = rest;
    }
    (1..MOST_RIVALS).contains(&found.len()).then(|| [found, vec![term]].concat())
}

/// The term with `x = y mod 3` as a congruence, and with the last modulus of `n = 0 or n = 2 (mod 7)` shared.
pub(crate) fn congruences(term: &Term, answer: &str) -> Option<Term> {
    fn moduli<'t>(term: &'t Term, found: &mut Vec<&'t Term>) {
        if let TermKind::Binary(Operator::Modulo, _, modulus) = term.kind() {
            found.push(modulus);
        }
        term.kind().children().into_iter().for_each(|child| moduli(child, found));
    }
    fn shared(term: &Term, modulus: &Term) -> Term {
        let reduced = |side: &Term| match side.kind() {
            TermKind::Binary(Operator::Modulo, ..) => side.clone(),
            _ => side.binary(Operator::Modulo, modulus),
        };
        match term.kind() {
            TermKind::Binary(sign @ (Operator::Equal | Operator::NotEqual), a, b) => {
                reduced(a).binary(*sign, &reduced(b))
            }
            TermKind::Binary(Operator::In, member, set) if matches!(set.kind(), TermKind::Collection(..)) => {
                let residue =
                    |it: &Term| if matches!(it.kind(), TermKind::Negate(_)) { reduced(it) } else { it.clone() };
                reduced(member).binary(Operator::In, &set.map_children(residue))
            }
            TermKind::Binary(Operator::In, member, set) => reduced(member).binary(Operator::In, set),
            TermKind::Binary(Operator::And | Operator::Or, ..) | TermKind::Not(_) | TermKind::If(..) => {
                term.map_children(|it| shared(it, modulus))
            }
            _ => term.clone(),
        }
    }
    // A modulus on an earlier condition alone does not reach those after it, and one on a case's value reaches none.
    fn last_condition(term: &Term) -> &Term {
        match term.kind() {
            TermKind::If(_, _, rest) if matches!(rest.kind(), TermKind::If(..)) => last_condition(rest),
            TermKind::If(inner, ..)
            | TermKind::Binary(Operator::And | Operator::Or, _, inner)
            | TermKind::Not(inner) => last_condition(inner),
            _ => term,
        }
    }
    let mut found = Vec::new();
    let term = Some(term).filter(|term| term.size() <= LARGEST)?;
    // A closing `(mod 4)` may stand for all the cases.
    let is_closing = answer.rsplit_once('(').is_some_and(|(_, last)| last.starts_with("mod ") && last.ends_with(')'));
    moduli(if is_closing && matches!(term.kind(), TermKind::If(..)) { term } else { last_condition(term) }, &mut found);
    Some(shared(term, found.last()?)).filter(|rival| rival != term)
}

/// The term with `[1, 3]`, `(0, 4)` and `1-3` as ranges, `0/2` as a choice, and tuples compared entry by entry.
pub(crate) fn ranges(term: &Term) -> Option<Term> {
    use Operator::*;
    fn interval(members: &Term) -> Option<Term> {
        let TermKind::Collection(shape, ends) = members.kind() else { return None };
        match (shape, &ends[..]) {
            (Shape::List, [low, high]) => Some(low.binary(Range, high)),
            (Shape::Tuple, [low, high]) => Some(low.plus(&Term::int(1)).binary(Range, &high.minus(&Term::int(1)))),
            _ => None,
        }
    }
    fn among(subject: &Term, numbers: &Term) -> Option<Term> {
        let TermKind::Binary(sign, a, b) = numbers.kind() else { return None };
        let is_pair = matches!((a.kind(), b.kind()), (TermKind::Literal(a), TermKind::Literal(b)) if a < b);
        match sign {
            Modulo => among(subject, a),
            Subtract if is_pair => Some(subject.binary(In, &a.binary(Range, b))),
            Divide if is_pair => Some(Term::any(&[subject.equals(a), subject.equals(b)])),
            _ => None,
        }
    }
    fn widened(term: &Term) -> Term {
        let changed = match term.kind() {
            TermKind::Binary(Equal, subject, numbers) => among(subject, numbers),
            TermKind::Binary(NotEqual, subject, numbers) => among(subject, numbers).map(|it| it.negated()),
            TermKind::Binary(In, subject, members) => match members.kind() {
                TermKind::Collection(Shape::Set, all) if all.iter().any(|it| among(subject, it).is_some()) => {
                    Some(Term::any(&Vec::from_iter(
                        all.iter().map(|it| among(subject, it).unwrap_or_else(|| subject.equals(it))),
                    )))
                }
                _ => interval(members).map(|range| subject.binary(In, &range)),
            },
            TermKind::Binary(sign @ (Less | LessOrEqual | Greater | GreaterOrEqual), left, right)
                if let (TermKind::Collection(Shape::Tuple, left), TermKind::Collection(Shape::Tuple, right)) =
                    (left.kind(), right.kind()) =>
            {
                Some(Term::all(&Vec::from_iter(left.iter().zip(right).map(|(a, b)| a.binary(*sign, b)))))
            }
            TermKind::Quantified(quantifier, binder, body) => {
                let binder =
                    Binder { range: binder.range.map(|it| interval(it).unwrap_or(it.clone())), ..binder.clone() };
                Some(Term::new(TermKind::Quantified(*quantifier, binder, widened(body))))
            }
            _ => None,
        };
        changed.unwrap_or_else(|| term.map_children(widened))
    }
    Some(widened(Some(term).filter(|term| term.size() <= LARGEST)?)).filter(|rival| rival != term)
}

/// The term with `n = 7n` as `n = 7k`.
pub(crate) fn families(term: &Term) -> Option<Term> {
    fn renamed(term: &Term) -> Term {
        match term.kind() {
            TermKind::Binary(sign @ (Operator::Equal | Operator::NotEqual), left, right)
                if let Some(name) = left.as_variable()
                    && right.free_variables() == [name.clone()]
                    && right
                        .find(|it| matches!(it.kind(), TermKind::Binary(Operator::Multiply | Operator::Power, ..)))
                        .is_some() =>
            {
                let own = Name::from(if &**name == "k" { "j" } else { "k" });
                let member = left.equals(&right.substitute(&[(name.clone(), Term::var(&own))]));
                let family = Term::quantified(Quantifier::Exists, &own, Range::Naturals, member);
                if *sign == Operator::Equal { family } else { family.negated() }
            }
            _ => term.map_children(renamed),
        }
    }
    Some(renamed(Some(term).filter(|term| term.size() <= LARGEST)?)).filter(|rival| rival != term)
}

/// The term with what the words around it may add: `period 7`, `as nimbers`, or `and symmetrically`.
pub(crate) fn completions(term: &Term, answer: &str, variables: &[Variable]) -> Vec<Term> {
    fn nim_sums(term: &Term) -> Term {
        match term.kind() {
            TermKind::Binary(Operator::Add, a, b) => nim_sums(a).binary(Operator::Xor, &nim_sums(b)),
            _ => term.map_children(nim_sums),
        }
    }
    let (words, lower) = (Vec::from_iter(tokens(answer)), answer.to_lowercase());
    let after = |leads: &'static [&str]| {
        (0..words.len()).filter(|at| words[*at].spells(leads)).flat_map(|at| words[at + 1..].iter().take(3))
    };
    let is_of_nim = |word: &Token| word.spells(&["nim", "nimbers", "xor", "⊕"]);
    let names_the_sum = ["nim sum", "nim-sum", "nimsum"].iter().any(|it| lower.contains(it));
    let added = (names_the_sum || after(&["as", "using", "by", "via"]).any(is_of_nim)).then(|| nim_sums(term));
    let completed = match variables {
        [only] => after(&["period"]).find_map(|word| word.text.parse().ok()).map(|period| {
            term.substitute(&[(only.name.clone(), Term::var(&only.name).binary(Operator::Modulo, &Term::int(period)))])
        }),
        [x, y] if ["symmetr", "mirror image", "wlog", "loss of generality"].iter().any(|it| lower.contains(it)) => {
            Some(mirrored(term, &x.name, &y.name))
        }
        _ => None,
    };
    added.into_iter().chain(completed).filter(|rival| term.size() <= LARGEST && rival != term).collect()
}

/// A condition or its mirror image, or cases and then their mirror images.
fn mirrored(term: &Term, x: &Name, y: &Name) -> Term {
    let image = term.substitute(&[(x.clone(), Term::var(y)), (y.clone(), Term::var(x))]);
    if is_statement(term) {
        return Term::any(&[term.clone(), image]);
    }
    let turned = |value: &Term| match value.kind() {
        TermKind::Collection(Shape::Tuple, fields) => {
            Term::new(TermKind::Collection(Shape::Tuple, fields.iter().rev().cloned().collect()))
        }
        _ => value.clone(),
    };
    let ((cases, rest), (images, _)) = (branches(term), branches(&image));
    let others = images.iter().rfold(rest.clone(), |no, (condition, yes)| condition.choose(&turned(yes), &no));
    cases.iter().rfold(others, |no, (condition, yes)| condition.choose(yes, &no))
}

/// The first few numbers that a term works out, any of which `it` may stand for.
pub(super) fn quantities(term: &Term) -> Vec<Term> {
    let mut found = Vec::new();
    term.find(|it| {
        let is_worked_out = matches!(it.kind(), TermKind::Binary(..) | TermKind::Call(..)) && !is_statement(it);
        if is_worked_out && it.size() <= LARGEST && !it.is_closed() && !found.contains(it) {
            found.push(it.clone());
        }
        found.len() == MOST_RIVALS
    });
    found
}

/// The term with `or` for one `and`, or for all, as when `A and B are losing` lists two families.
pub(crate) fn unions(term: &Term) -> Vec<Term> {
    match term.kind() {
        _ if term.size() > LARGEST => Vec::new(),
        TermKind::Quantified(quantifier, binder, body) => unions(body)
            .into_iter()
            .map(|body| Term::new(TermKind::Quantified(*quantifier, binder.clone(), body)))
            .collect(),
        TermKind::Binary(Operator::And, ..) => {
            let all = term.conjuncts();
            let halves = (1..all.len())
                .filter(|_| all.len() > 2)
                .map(|cut| Term::any(&[Term::all(&all[..cut]), Term::all(&all[cut..])]));
            [Term::any(&all)].into_iter().chain(halves).take(MOST_RIVALS).collect()
        }
        _ => Vec::new(),
    }
}

/// The term with each `a + b` that stands for a position as the two heaps `(a, b)`.
pub(crate) fn heaps(term: &Term) -> Option<Term> {
    fn apart(term: &Term) -> Term {
        match term.kind() {
            TermKind::Binary(Operator::Add, a, b) => {
                Term::new(TermKind::Collection(Shape::Tuple, vec![a.clone(), b.clone()]))
            }
            TermKind::If(condition, a, b) => condition.choose(&apart(a), &apart(b)),
            TermKind::Comprehension(shape, item, clauses) => {
                Term::new(TermKind::Comprehension(*shape, apart(item), clauses.clone()))
            }
            TermKind::Collection(Shape::Set | Shape::List, _) | TermKind::Binary(Operator::Union, ..) => {
                term.map_children(apart)
            }
            _ => term.clone(),
        }
    }
    Some(apart(Some(term).filter(|term| term.size() <= LARGEST)?)).filter(|rival| rival != term)
}

/// The term with each `n-1/2` as `(n - 1)/2`.
pub(crate) fn fractions(term: &Term) -> Option<Term> {
    fn regrouped(term: &Term) -> Term {
        match term.kind() {
            TermKind::Binary(sign @ (Operator::Add | Operator::Subtract), a, b)
                if let TermKind::Binary(Operator::Divide, above, below) = b.kind() =>
            {
                a.binary(*sign, above).binary(Operator::Divide, below)
            }
            _ => term.map_children(regrouped),
        }
    }
    Some(regrouped(Some(term).filter(|term| term.size() <= LARGEST)?)).filter(|rival| rival != term)
}

/// The term with each `a + b (mod 4)` as `a + (b mod 4)`.
pub(crate) fn last_remainders(term: &Term, answer: &str) -> Option<Term> {
    fn regrouped(term: &Term) -> Term {
        match term.kind() {
            TermKind::Binary(Operator::Modulo, sum, modulus)
                if let TermKind::Binary(sign @ (Operator::Add | Operator::Subtract), a, b) = sum.kind() =>
            {
                a.binary(*sign, &b.binary(Operator::Modulo, modulus))
            }
            _ => term.map_children(regrouped),
        }
    }
    let has_modulus = answer.contains("(mod") || answer.contains("\\pmod");
    (has_modulus && term.size() <= LARGEST).then(|| regrouped(term)).filter(|rival| rival != term)
}

/// The term with the `k` of `x = y + 2k` free to be negative.
pub(crate) fn signed(term: &Term) -> Option<Term> {
    fn widened(term: &Term) -> Term {
        match term.kind() {
            TermKind::Quantified(Quantifier::Exists, binder, body)
                if binder.range == Range::Naturals
                    && let [name] = &binder.pattern.names()[..] =>
            {
                Term::new(TermKind::Quantified(Quantifier::Exists, binder.clone(), either_sign(name, widened(body))))
            }
            _ => term.map_children(widened),
        }
    }
    let is_linear = |it: &Term| !matches!(it.kind(), TermKind::Binary(Operator::Power, ..) | TermKind::Call(..));
    let witnesses = Cell::new(0);
    let is_too_hard = |it: &Term| {
        witnesses.set(witnesses.get() + usize::from(matches!(it.kind(), TermKind::Quantified(..))));
        !is_linear(it) || witnesses.get() > MOST_RIVALS
    };
    (term.size() <= LARGEST && term.find(is_too_hard).is_none()).then(|| widened(term)).filter(|rival| rival != term)
}

/// The term with `{0, 1, 0}[n]` as a list's entry, `[n/4]` as rounded down, and `(n - 1, cap = 1)` as a position with a field named.
pub(crate) fn collections(term: &Term) -> Option<Term> {
    fn unnamed(field: &Term) -> Term {
        match field.kind() {
            TermKind::Binary(Operator::Equal, name, value) if name.as_variable().is_some() => value.clone(),
            _ => field.clone(),
        }
    }
    fn plain(term: &Term) -> Term {
        match term.kind() {
            TermKind::Index(set, place) if let TermKind::Collection(Shape::Set, entries) = set.kind() => {
                Term::new(TermKind::Index(Term::new(TermKind::Collection(Shape::List, entries.clone())), place.clone()))
            }
            TermKind::Collection(Shape::List, only)
                if let [only] = &only[..]
                    && matches!(only.kind(), TermKind::Binary(Operator::Divide, ..)) =>
            {
                Term::call(Function::Floor, vec![only.clone()])
            }
            TermKind::Collection(Shape::Tuple, _) | TermKind::Position(..) => {
                term.map_children(|it| plain(&unnamed(it)))
            }
            _ => term.map_children(plain),
        }
    }
    Some(plain(Some(term).filter(|term| term.size() <= LARGEST)?)).filter(|rival| rival != term)
}

/// That a statement holds of a natural or of its negative.
pub(super) fn either_sign(name: &Name, body: Term) -> Term {
    let mirrored = body.substitute(&[(name.clone(), Term::int(0).minus(&Term::var(name)))]);
    Term::any(&[body, mirrored])
}

/// The term with the `k` of `(k, k)` free to be any value of a variable that ranges over ordinals.
pub(crate) fn transfinite(term: &Term, answer: &str, variables: &[Variable]) -> Option<Term> {
    fn widened(term: &Term, range: &Range) -> Term {
        match term.kind() {
            TermKind::Quantified(quantifier, binder, body) if binder.range == Range::Naturals => {
                let binder = Binder { range: range.clone(), ..binder.clone() };
                Term::new(TermKind::Quantified(*quantifier, binder, widened(body, range)))
            }
            _ => term.map_children(|part| widened(part, range)),
        }
    }
    let is_infinite = |range: &&Range| {
        range.bound().is_none_or(Term::is_closed)
            && range.sort(|bound| bound.sort(Sort::NATURAL)).may_be(Sort::INFINITE)
    };
    let range =
        variables.iter().map(|variable| &variable.range).find(is_infinite).filter(|_| !says_whole_numbers(answer))?;
    Some(widened(Some(term).filter(|term| term.size() <= LARGEST)?, range)).filter(|rival| rival != term)
}

/// The term with each operand of `and` and `or` that has no value put last, as `6/n = 2` is in `6/n = 2 and n > 0`.
pub(crate) fn guarded(term: &Term, has_a_value: &dyn Fn(&Term) -> bool) -> Option<Term> {
    fn turned(term: &Term, has_a_value: &dyn Fn(&Term) -> bool) -> Term {
        if has_a_value(term) {
            return term.clone();
        }
        let term = term.map_children(|part| turned(part, has_a_value));
        match term.kind() {
            TermKind::Binary(sign @ (Operator::And | Operator::Or), a, b) if !has_a_value(a) => b.binary(*sign, a),
            _ => term,
        }
    }
    Some(turned(Some(term).filter(|term| term.size() <= LARGEST)?, has_a_value)).filter(|it| has_a_value(it))
}

/// The term with `a < b xor c < d` as one comparison or the other.
pub(crate) fn exclusive(term: &Term) -> Option<Term> {
    let TermKind::Binary(Operator::And, first, second) = term.kind() else { return None };
    let (TermKind::Binary(one, a, middle), TermKind::Binary(other, again, d)) = (first.kind(), second.kind()) else {
        return None;
    };
    let TermKind::Binary(Operator::Xor, b, c) = middle.kind() else { return None };
    (middle == again).then(|| a.binary(*one, b).binary(Operator::NotEqual, &c.binary(*other, d)))
}

/// The condition of `multiples of 7: 7, 14, 21, ...`, without the bound that its first example gives.
pub(crate) fn unbounded(term: &Term, answer: &str) -> Option<Term> {
    let TermKind::Binary(Operator::And, condition, bound) = term.kind() else { return None };
    (answer.contains("..") && matches!(bound.kind(), TermKind::Binary(Operator::GreaterOrEqual, ..)))
        .then(|| condition.clone())
}

/// The term without an opening `for any k`, where `k` is one of the question's variables.
pub(crate) fn unquantified(term: &Term, variables: &[Variable]) -> Option<Term> {
    let (bound, body) = term.opening(Quantifier::Forall);
    let is_own = |bound: &Variable| variables.iter().any(|own| own.name == bound.name);
    (!bound.is_empty() && bound.iter().all(is_own)).then(|| body.clone())
}
