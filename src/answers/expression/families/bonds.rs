//! What `and`, `or` and a comma mean between the members of a family.

use std::ops::Range;

use super::member::{Form, Member};
use super::pieces::{Joint, Link, is_numeral};
use crate::answers::expression::joining::{connective, is_denial};
use crate::answers::expression::phrases::{Reach, Vocabulary};
use crate::language::term::{Operator, Term, TermKind};

pub(super) enum Node {
    /// By its place in the outline.
    Member(usize),
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
}

/// A member or a bracket, with the ranges before and after it.
pub(super) struct Entry<'t> {
    pub joint: Joint,
    pub text: &'t str,
    pub node: Node,
    pub members: Range<usize>,
    pub opening: Option<usize>,
    pub tail: Option<usize>,
}

/// What joins an entry to the one before, from the loosest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bond {
    /// In `A or B, and C`.
    SetOffAnd,
    Or,
    And,
    /// In `n = 4k or 4k + 1`.
    SameSubject,
}

/// What joins each entry to the one before. The first has an `Or`.
pub(super) fn bonds(words: &Vocabulary, members: &[Member], entries: &[Entry]) -> Option<Vec<Bond>> {
    let level = Level { words, members, entries };
    [Some(Bond::Or)].into_iter().chain((1..entries.len()).map(|at| level.bond(at))).collect()
}

pub(super) fn tree(entries: Vec<Entry>, bonds: Vec<Bond>) -> Option<Node> {
    let all = bonds.into_iter().zip(entries.into_iter().map(|entry| entry.node)).collect();
    joined(all, &[Bond::SetOffAnd, Bond::Or, Bond::And, Bond::SameSubject])
}

/// All that stands inside one pair of brackets, or outside any.
struct Level<'a> {
    words: &'a Vocabulary<'a>,
    members: &'a [Member],
    entries: &'a [Entry<'a>],
}

impl Level<'_> {
    fn bond(&self, at: usize) -> Option<Bond> {
        let (left, right, joint) = (&self.entries[at - 1], &self.entries[at], self.entries[at].joint);
        let (last, next) = (&self.members[left.members.end - 1], &self.members[right.members.start]);
        let is_a_point = last.subject.as_ref().is_some_and(|it| matches!(it.kind(), TermKind::Collection(..)));
        let is_listed = matches!(last.form, Form::Number | Form::Point)
            || is_a_point && next.form == Form::Point
            || self.is_a_set(left);
        // After a statement, `and of the form 4k` says more of the same number.
        let says_more = right.text.contains("the form") && joint.link != Link::Or && (!is_listed || next.is_denied);
        let is_bare = next.form != Form::Statement && matches!(right.node, Node::Member(_)) && !says_more;
        let has_same_subject = last.subject.is_some() && last.subject == next.subject && !last.is_denied;
        let shares_a_letter = last.letters.iter().any(|it| next.letters.contains(it));
        let is_unclear = [
            // `4k + 1 or 2` could mean `4k + 2`.
            is_numeral(right.text)
                && left.tail.is_none()
                && !last.letters.is_empty()
                && left.text.contains(['+', '-', '^']),
            // A denial could reach what has no subject.
            is_denial(left.text) && (is_bare || !self.words.stands_alone(right.text)),
            // `2k and 3j` could be the multiples of 6.
            is_bare
                && joint.link == Link::And
                && has_same_subject
                && !shares_a_letter
                && self.has_letters(at - 1..at)
                && self.has_letters(at..at + 1),
            // In `n + 1 ∈ {7k} or {7k + 2}`, the second set may not be one of positions.
            self.is_a_set(right) && right.text.starts_with(['{', '\\']) && last.term.find(tests_a_quantity).is_some(),
            joint.lead.is_some() && joint.link < Link::And,
            matches!(joint.link, Link::None | Link::Stop | Link::Colon),
        ];
        let closing = self.entries[at..].iter().map(|it| it.joint.link).find(|link| *link != Link::Comma);
        let has_or = self.has(|joint| joint.link == Link::Or);
        match joint.link {
            _ if is_unclear.contains(&true) => None,
            Link::Or if is_bare && has_same_subject => Some(Bond::SameSubject),
            Link::Or => Some(Bond::Or),
            _ if is_bare && has_same_subject && last.lists_positions() => Some(Bond::SameSubject),
            Link::Comma if has_same_subject => (closing == Some(Link::Or)).then_some(Bond::Or),
            // Between positions, or sets of them, `and` means `or`.
            _ if is_listed || is_bare || self.is_a_set(right) => {
                (is_listed && (is_bare || self.is_a_set(right))).then_some(Bond::Or)
            }
            // `n = 7k and n = 7k + 2` may list two families.
            _ if has_same_subject && shares_a_letter && !next.is_denied => None,
            Link::And => Some(if self.joins_all(at) { Bond::SetOffAnd } else { Bond::And }),
            _ => {
                let is_a_system = last.subject.is_some() && next.subject.is_some();
                (!has_or && (is_a_system || closing == Some(Link::And))).then_some(Bond::And)
            }
        }
    }

    /// Whether an `and` binds less tightly than any `or`.
    fn joins_all(&self, at: usize) -> bool {
        let is_set_off = self.entries[at].joint.is_set_off
            && self.has(|joint| joint.link == Link::Or)
            && !self.has(|joint| joint.link == Link::Or && joint.is_set_off);
        // `A or B and n > 0` may bound them both.
        let is_a_bound = !self.has_letters(0..at) || !self.has_letters(at..self.entries.len());
        is_set_off || self.words.sense.reach == Reach::Wide && is_a_bound
    }

    fn has(&self, test: impl Fn(&Joint) -> bool) -> bool {
        self.entries.iter().any(|entry| test(&entry.joint))
    }

    fn has_letters(&self, entries: Range<usize>) -> bool {
        self.entries[entries].iter().flat_map(|it| &self.members[it.members.clone()]).any(|it| !it.letters.is_empty())
    }

    /// Whether it is `{4k : k ≥ 0}` or `multiples of 4`.
    fn is_a_set(&self, entry: &Entry) -> bool {
        self.members[entry.members.start].form == Form::Statement
            && connective(Operator::And, &[entry.text]) == Some(Operator::Or)
    }
}

fn tests_a_quantity(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Binary(Operator::In, member, _) if matches!(member.kind(), TermKind::Binary(..) | TermKind::Call(..)))
}

/// Nests nodes by their bonds, of which the first binds least.
fn joined(mut nodes: Vec<(Bond, Node)>, bonds: &[Bond]) -> Option<Node> {
    let Some((loosest, tighter)) = bonds.split_first().filter(|_| nodes.len() > 1) else { return Some(nodes.pop()?.1) };
    let mut groups = Vec::<Vec<_>>::new();
    for (bond, node) in nodes {
        match groups.last_mut().filter(|_| bond != *loosest) {
            Some(last) => last.push((bond, node)),
            None => groups.push(vec![(bond, node)]),
        }
    }
    let mut parts = groups.into_iter().map(|group| joined(group, tighter)).collect::<Option<Vec<_>>>()?;
    match loosest {
        _ if parts.len() == 1 => parts.pop(),
        Bond::SetOffAnd | Bond::And => Some(Node::All(parts)),
        Bond::Or | Bond::SameSubject => Some(Node::Any(parts)),
    }
}
