//! Binds each letter of a family, as close to its members as it can stand.

use std::collections::BTreeSet;

use super::bonds::Node;
use super::declaration::Declaration;
use super::integers::over_the_integers;
use super::member::{Member, names_a_value, solves_for, turns};
use super::outline::{Cover, Outline};
use super::pieces::Quantity;
use crate::answers::expression::phrases::Reach;
use crate::language::term::{Operator, Quantifier, Range, Term, TermKind};
use crate::language::value::{Name, Ordinal, Sort};

/// So many may be bound together.
const MOST_LETTERS: usize = 3;

pub(super) fn bind(outline: &Outline, root: &Node) -> Option<Term> {
    let suits = |cover: &Cover| {
        let member = &outline.members[cover.member];
        let is_alike =
            |other: &Cover| other.ranges != cover.ranges || outline.members[other.member].is_denied == member.is_denied;
        match outline.ranges[cover.ranges].quantity {
            Quantity::Unsaid => !names_a_value(&member.term, &member.letters),
            Quantity::Some | Quantity::None => !member.is_denied,
            Quantity::Every if member.is_denied => {
                solves_for(&member.term, &cover.letter) && outline.covers.iter().all(is_alike)
            }
            Quantity::Every => member.lists_positions(),
        }
    };
    outline.covers.iter().all(suits).then_some(())?;
    let mut binder = Binder { outline, used: BTreeSet::new() };
    let term = binder.term(root, &[])?;
    let is_used = |at: usize| {
        let ranges = &outline.ranges[at];
        let has_letters = |it: &Term| ranges.letters.iter().any(|letter| it.mentions(letter));
        ranges.is_elsewhere
            || ranges.letters.iter().all(|letter| binder.used.contains(&(at, letter.clone())))
                && ranges.declaration.conditions.iter().flat_map(Term::conjuncts).all(|it| has_letters(&it))
    };
    (0..outline.ranges.len()).all(is_used).then_some(term)
}

struct Binder<'a> {
    outline: &'a Outline<'a>,
    /// Each letter that has been bound, with the place of each of its ranges.
    used: BTreeSet<(usize, Name)>,
}

fn members_of(node: &Node) -> Vec<usize> {
    match node {
        Node::Member(member) => vec![*member],
        Node::All(parts) | Node::Any(parts) => parts.iter().flat_map(members_of).collect(),
        Node::Not(inner) => members_of(inner),
    }
}

impl Binder<'_> {
    fn term(&mut self, node: &Node, bound: &[Name]) -> Option<Term> {
        let member = if let Node::Member(member) = node { Some(&self.outline.members[*member]) } else { None };
        let mut letters = match (node, member) {
            (Node::All(parts), _) => self.shared(parts)?,
            (Node::Any(ways), _) if self.deny_with_one_letter(ways) => return None,
            (_, Some(member)) if member.is_denied && member.letters.iter().any(|it| bound.contains(it)) => return None,
            _ => member.map(|member| member.letters.clone()).unwrap_or_default(),
        };
        letters.retain(|letter| !bound.contains(letter));
        let declared = self.declared(&mut letters, &members_of(node), bound)?;
        let bound = &[bound, &letters].concat();
        let mut each = |parts: &[Node]| parts.iter().map(|part| self.term(part, bound)).collect::<Option<Vec<_>>>();
        let body = match node {
            Node::Member(_) => member?.term.clone(),
            Node::All(parts) => Term::all(&each(parts)?),
            Node::Any(parts) => Term::any(&each(parts)?),
            Node::Not(inner) => self.term(inner, bound)?.negated(),
        };
        let term = quantified(&letters, &declared, body, &self.outline.words.scope.variable_sorts)?;
        Some(if member.is_some_and(|member| member.is_denied) { term.negated() } else { term })
    }

    fn users(&self, members: &[usize], letter: &Name) -> Vec<usize> {
        members.iter().copied().filter(|it| self.outline.members[*it].letters.contains(letter)).collect()
    }

    fn ranges_of(&self, users: &[usize], letter: &Name) -> BTreeSet<usize> {
        users.iter().flat_map(|member| self.outline.ranges_of(*member, letter)).collect()
    }

    /// Whether it is `x ≠ 2k or y ≠ 2k`, which could be said of each k, or have a k in each half.
    fn deny_with_one_letter(&self, ways: &[Node]) -> bool {
        let denied = |way: &Node| {
            let members = members_of(way).into_iter().map(|it| &self.outline.members[it]);
            BTreeSet::from_iter(members.filter(|it| it.is_denied).flat_map(|it| &it.letters))
        };
        let mut seen = BTreeSet::new();
        ways.iter().flat_map(denied).any(|letter| !seen.insert(letter))
    }

    /// The letters that are one number in several of these conjuncts.
    fn shared(&self, parts: &[Node]) -> Option<Vec<Name>> {
        let (parts, reach) = (Vec::from_iter(parts.iter().map(members_of)), self.outline.words.sense.reach);
        let letters = BTreeSet::from_iter(parts.iter().flatten().flat_map(|it| &self.outline.members[*it].letters));
        let mut found = Vec::new();
        for letter in letters {
            let users = Vec::from_iter(parts.iter().map(|it| self.users(it, letter)).filter(|it| !it.is_empty()));
            let ranges = Vec::from_iter(users.iter().map(|users| self.ranges_of(users, letter)));
            let all = self.ranges_of(&users.concat(), letter);
            let has_its_own = ranges.iter().all(|it| !it.is_empty())
                && ranges.iter().map(BTreeSet::len).sum::<usize>() == all.len()
                && reach != Reach::Wide;
            // A denial has its own letter, unless it may compare two numbers, as in `x = 2k and y ≠ 2k`.
            let members = Vec::from_iter(users.concat().into_iter().map(|it| &self.outline.members[it]));
            let stated = members.iter().filter(|it| !it.is_denied).count();
            let are_denied = stated == 0 || stated == 1 && members.iter().all(|it| it.subject == members[0].subject);
            let is_apart = has_its_own || are_denied || reach == Reach::Apart && ranges.iter().any(BTreeSet::is_empty);
            // In `x = 2j and y = 2k for j < k`, the range ties them together.
            let is_anothers = |other: &Name| {
                parts.iter().any(|it| self.users(it, letter).is_empty() && !self.users(it, other).is_empty())
            };
            let mut conditions = all
                .iter()
                .flat_map(|it| self.outline.ranges[*it].declaration.about(std::slice::from_ref(letter)).conditions);
            let is_tied = conditions.any(|it| it.free_variables().iter().any(is_anothers));
            if users.len() > 1 && !is_apart || users.len() == 1 && is_tied {
                let has_all = |member: &usize| self.ranges_of(&[*member], letter) == all;
                (reach == Reach::Wide || users.concat().iter().all(has_all)).then_some(())?;
                found.push(letter.clone());
            }
        }
        Some(found)
    }

    /// All that is said of some letters in these members. The letters that it ties them to are added.
    fn declared(&mut self, letters: &mut Vec<Name>, members: &[usize], bound: &[Name]) -> Option<Declaration> {
        let (outline, mut places, mut at) = (self.outline, BTreeSet::new(), 0);
        while let Some(letter) = letters.get(at).cloned() {
            let users = self.users(members, &letter);
            let own = self.ranges_of(&users, &letter);
            let any = |test: &dyn Fn(&Member) -> bool| users.iter().any(|it| test(&outline.members[*it]));
            let is_solved_for = solves_for(
                &Term::all(&Vec::from_iter(users.iter().map(|it| outline.members[*it].term.clone()))),
                &letter,
            );
            let is_clear = if users.is_empty() {
                // A range brought it in, and must not speak of a letter that some other member uses.
                outline.members.iter().all(|member| !member.letters.contains(&letter))
            } else if own.is_empty() {
                is_solved_for && any(&|member| member.shows_a_pattern_in(&letter))
            } else {
                own.iter().any(|it| matches!(outline.ranges[*it].quantity, Quantity::Some | Quantity::None))
                    || is_solved_for
                    || any(&|member| member.is_denied)
            };
            is_clear.then_some(())?;
            places.extend(own);
            for ranges in places.iter().map(|place| &outline.ranges[*place]) {
                for condition in ranges.declaration.about(std::slice::from_ref(&letter)).conditions {
                    // `k ≠ 2j for any j` speaks of every j.
                    let is_universal = ranges.quantity == Quantity::Every || condition.find(turns).is_some();
                    (!users.is_empty() || !is_universal).then_some(())?;
                    let tied = ranges.letters.iter().filter(|it| condition.mentions(it) && !letters.contains(it));
                    letters.extend(Vec::from_iter(tied.cloned()));
                }
            }
            at += 1;
        }
        (letters.len() <= MOST_LETTERS && !letters.iter().any(|it| bound.contains(it))).then_some(())?;
        letters.sort();
        self.used.extend(places.iter().flat_map(|place| letters.iter().map(|letter| (*place, letter.clone()))));
        Some(places.into_iter().map(|place| outline.ranges[place].declaration.about(letters)).collect())
    }
}

/// That some values of the letters meet both their ranges and the members.
fn quantified(letters: &[Name], declared: &Declaration, members: Term, sorts: &[(Name, Sort)]) -> Option<Term> {
    let body = Term::all(&[&declared.conditions[..], std::slice::from_ref(&members)].concat());
    let is_whole = |name: &Name| declared.numbers(name).is_some();
    let range = |name: &Name| ordinal_range(name, &declared.conditions).filter(|_| !is_whole(name));
    let leaves = |it: &Term| leaves_the_naturals(it, letters, !letters.iter().all(is_whole) || letters.len() > 1);
    // In `for k < a`, k could be any ordinal below a.
    let is_infinite = |it: &Term| sorts.iter().any(|(name, sort)| sort.may_hold(Sort::INFINITE) && it.mentions(name));
    // In `n ≡ r (mod 4) where r ≠ 0`, r is meant to be below 4.
    let is_a_residue = |name: &Name| {
        let reduces = |it: &Term| match it.kind() {
            TermKind::Binary(Operator::Modulo, number, _) => match number.kind() {
                TermKind::Binary(Operator::Subtract, _, residue) => residue.as_variable() == Some(name),
                _ => number.as_variable() == Some(name),
            },
            _ => false,
        };
        !declared.has_a_top(name) && members.find(reduces).is_some()
    };
    if letters.iter().any(is_a_residue)
        || letters.iter().any(|name| range(name).is_none()) && body.find(leaves).is_some()
        || !letters.iter().all(is_whole) && declared.conditions.iter().any(is_infinite)
    {
        return None;
    }
    letters.iter().rev().try_fold(body, |body, name| {
        let body = if declared.may_be_negative(name) { over_the_integers(&body, name, sorts)? } else { body };
        Some(Term::quantified(Quantifier::Exists, name, range(name).unwrap_or(Range::Naturals), body))
    })
}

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
