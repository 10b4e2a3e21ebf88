//! The members and ranges of a family, and which ranges cover each letter of each member.

use std::ops::Range;

use super::bonds::{Bond, Entry, Node, bonds, tree};
use super::declaration::Declaration;
use super::member::{Before, Member, names_a_value};
use super::pieces::{Joint, Lead, Link, Piece, Quantity, is_numeral, spelt_out};
use crate::answers::expression::joining::following;
use crate::answers::expression::phrases::{Reach, Vocabulary};
use crate::answers::reader::{Role, lists, single_words, tokens};
use crate::answers::text::{after_words, inside_brackets};
use crate::language::term::{Operator, Term};
use crate::language::value::Name;

const DEEPEST_BRACKETS: usize = 3;

/// What one stretch of the answer says of some letters.
pub(super) struct Ranges {
    pub declaration: Declaration,
    pub letters: Vec<Name>,
    pub quantity: Quantity,
    /// It stands outside the condition, and may be meant for another.
    pub is_elsewhere: bool,
}

/// That a letter of a member is covered by some ranges.
pub(super) struct Cover {
    pub member: usize,
    pub letter: Name,
    pub ranges: usize,
}

pub(super) struct Outline<'a> {
    pub words: &'a Vocabulary<'a>,
    pub members: Vec<Member>,
    pub ranges: Vec<Ranges>,
    pub covers: Vec<Cover>,
    depth: usize,
}

impl<'a> Outline<'a> {
    pub fn new(words: &'a Vocabulary<'a>, depth: usize) -> Outline<'a> {
        Outline { words, members: Vec::new(), ranges: Vec::new(), covers: Vec::new(), depth }
    }

    pub fn read(&mut self, text: &str) -> Option<Node> {
        let text = &as_one_line(text);
        let root = self.level(&self.words.pieces(text)?, 0)?;
        for text in self.words.sense.ranges {
            let (ranges, is_fallback) = (self.declare(text, Quantity::Unsaid)?, self.words.sense.reach == Reach::Wide);
            self.ranges[ranges].is_elsewhere = true;
            for (member, letter) in self.uses(0..self.members.len()) {
                if self.ranges[ranges].letters.contains(&letter) && !(is_fallback && self.is_covered(member, &letter)) {
                    self.cover_from_before(member, letter, ranges)?;
                }
            }
        }
        Some(root)
    }

    /// The ranges that cover a letter of a member.
    pub fn ranges_of(&self, member: usize, letter: &Name) -> impl Iterator<Item = usize> {
        self.covers.iter().filter(move |it| it.member == member && it.letter == *letter).map(|it| it.ranges)
    }

    fn is_covered(&self, member: usize, letter: &Name) -> bool {
        self.ranges_of(member, letter).next().is_some()
    }

    fn uses(&self, members: Range<usize>) -> Vec<(usize, Name)> {
        members.flat_map(|at| self.members[at].letters.iter().map(move |letter| (at, letter.clone()))).collect()
    }

    /// Reads all that stands inside one pair of brackets, or outside any.
    fn level(&mut self, mut pieces: &[Piece], brackets: usize) -> Option<Node> {
        let mut entries = Vec::<Entry>::new();
        while let Some(first) = pieces.first() {
            let (count, quantity) = (self.length_of_opening(pieces), first.quantifier().map(|(it, _)| it));
            let (start, (head, rest)) = (self.members.len(), pieces.split_at(count));
            let opening = if count == 0 { None } else { Some(self.ranges_in(head)?) };
            // In `s > 0 where s = x - y`, the first piece opens nothing.
            let is_quantified = quantity.is_some() || after_words(first.text, "some").is_some();
            let is_opened = |it: &Piece| it.joint.link != Link::Or && (is_quantified || it.joint.lead.is_none());
            let piece = rest.first().filter(|piece| count == 0 || is_opened(piece))?;
            let (text, rest) = self.with_fragments(piece, &rest[1..]);
            let before = entries.last().filter(|_| count == 0).map(|it| (it.members.end - 1, it.text));
            let node = self.node(text, before, brackets)?;
            let (tail, rest) = rest.split_at(self.length_of_tail(rest));
            // In `for k ≥ 1, A; for k < 5, B`, the second range could close A or open B.
            let has_opened = opening.is_some() || entries.iter().any(|it| it.opening.is_some());
            let may_open = has_opened || tail.iter().any(|it| it.joint.link == Link::Or);
            if !tail.is_empty() && may_open && rest.first().is_some_and(|next| next.joint.link < Link::And) {
                return None;
            }
            if tail.last().zip(rest.first()).is_some_and(|(last, next)| last.may_share_with(next)) {
                return None;
            }
            let tail = if tail.is_empty() { None } else { Some(self.ranges_in(tail)?) };
            let joint = Joint { lead: first.joint.lead.filter(|_| count == 0), ..first.joint };
            (quantity != Some(Quantity::None) || entries.is_empty()).then_some(())?;
            entries.push(Entry { joint, text, node, members: start..self.members.len(), opening, tail });
            pieces = rest;
        }
        let bonds = bonds(self.words, &self.members, &entries)?;
        (0..entries.len()).try_for_each(|at| self.cover(&entries, &bonds, at))?;
        let first = entries.first().filter(|first| first.joint.link == Link::None && first.joint.lead.is_none())?;
        let denial = first.opening.filter(|it| self.ranges[*it].quantity == Quantity::None);
        // `There is no k with A, or B` could deny B or not.
        let is_inside = |member: usize| self.covers.iter().any(|it| it.member == member && Some(it.ranges) == denial);
        if denial.is_some() && !(first.members.start..self.members.len()).all(is_inside) {
            return None;
        }
        let node = tree(entries, bonds)?;
        Some(if denial.is_some() { Node::Not(Box::new(node)) } else { node })
    }

    fn length_of_opening(&self, pieces: &[Piece]) -> usize {
        let first = &pieces[0];
        let is_led = first.joint.lead == Some(Lead::For) && first.joint.link == Link::None;
        let opens = first.quantifier().is_some()
            || self.words.speaks_only_of_letters(first.text)
            || is_led && self.words.gives_a_range(first);
        let goes_on = |piece: &&Piece| {
            piece.joint.link != Link::Colon && (self.words.speaks_only_of_letters(piece.text) || is_numeral(piece.text))
        };
        if opens { 1 + pieces[1..].iter().take_while(goes_on).count() } else { 0 }
    }

    fn length_of_tail(&self, pieces: &[Piece]) -> usize {
        let goes_on = |at: &usize| {
            let (piece, last) = (&pieces[*at], pieces[..*at].last());
            let has_no_name = !self.words.has_letters(piece.text) && !self.words.has_variables(piece.text);
            match (last, piece.joint.link) {
                (None, Link::Or) => false,
                // In `for k > 1 or 0`, the 0 could be k's or the variable's.
                (Some(last), Link::Or) if has_no_name && is_numeral(piece.text) => {
                    last.may_list_more() || !piece.joint.is_set_off && last.joint.lead != Some(Lead::Bracket)
                }
                // So could the `even` of `k is odd or even`.
                (Some(last), Link::Or) if has_no_name && !piece.joint.is_set_off && last.ends_in_a_word() => true,
                (Some(_), Link::Or) => piece.joint.lead.is_none() && self.words.gives_a_range(piece),
                (Some(_), _) if has_no_name => !piece.text.starts_with('('),
                _ => self.words.gives_a_range(piece),
            }
        };
        (0..pieces.len()).take_while(goes_on).count()
    }

    /// A piece with those after it that complete it, as in `x and y are odd` and `n ≡ 0 or 2 (mod 7)`.
    fn with_fragments<'t, 'p>(&self, first: &Piece<'t>, rest: &'p [Piece<'t>]) -> (&'t str, &'p [Piece<'t>]) {
        let states = |text: &str| {
            self.words.has_variables(text) && tokens(text).nth(1).is_some()
                || tokens(text).any(|word| word.is_any(&[Role::Is, Role::Relation]))
                || text.starts_with(['(', '{'])
        };
        let mut whole = *first;
        let completes = |next: &&Piece<'t>| {
            let is_one = !self.words.has_letters(whole.text)
                && !self.words.has_letters(next.text)
                && next.joint.lead.is_none()
                && [whole.text, next.text].into_iter().any(|text| !states(text))
                && !(is_numeral(next.text) && (is_numeral(whole.text) || whole.text.contains(" = ")));
            whole.through(next).filter(|_| is_one).map(|longer| whole = longer).is_some()
        };
        let count = rest.iter().take_while(completes).count();
        (whole.text, &rest[count..])
    }

    fn node(&mut self, text: &str, before: Option<(usize, &str)>, brackets: usize) -> Option<Node> {
        let inside = inside_brackets(text).filter(|inside| {
            let states = tokens(inside).any(|word| word.is_any(&[Role::Relation, Role::Is, Role::Or]));
            let is_closed = || !self.words.prefers_a_family(inside) && self.words.statement(inside).is_some();
            text.starts_with('(') && states && self.words.has_letters(inside) && !is_closed()
        });
        if let Some(inside) = inside.filter(|_| brackets < DEEPEST_BRACKETS) {
            return self.level(&self.words.pieces(inside)?, brackets + 1);
        }
        let before = before.map(|(at, text)| Before { member: &self.members[at], text });
        self.members.push(self.words.member(text, before, self.depth).filter(|_| inside.is_none())?);
        Some(Node::Member(self.members.len() - 1))
    }

    fn ranges_in(&mut self, pieces: &[Piece]) -> Option<usize> {
        let says = |words: &[&str]| {
            pieces.iter().any(|piece| single_words(piece.text).next().is_some_and(|first| first.spells(words)))
        };
        let quantity = match pieces[0].quantifier() {
            Some((quantity, _)) => quantity,
            None if says(&["some"]) => Quantity::Some,
            None if says(lists::EVERY) => Quantity::Every,
            None => Quantity::Unsaid,
        };
        // `For some k and all j` is a matter for the expression language.
        (quantity == Quantity::Every || !says(&["all", "each", "every"])).then_some(())?;
        self.declare(&spelt_out(pieces), quantity)
    }

    fn declare(&mut self, text: &str, quantity: Quantity) -> Option<usize> {
        let letters = self.words.letters_in(text);
        let declaration = self.words.with(&letters).declaration(text, &letters)?;
        let defines = |condition: Term| names_a_value(&condition, &letters);
        let is_a_name =
            quantity == Quantity::Unsaid && declaration.conditions.iter().flat_map(Term::conjuncts).any(defines);
        (!is_a_name).then_some(())?;
        self.ranges.push(Ranges { declaration, letters, quantity, is_elsewhere: false });
        Some(self.ranges.len() - 1)
    }

    /// Finds the ranges of each letter of an entry.
    fn cover(&mut self, entries: &[Entry], bonds: &[Bond], at: usize) -> Option<()> {
        let reach = self.words.sense.reach;
        let between = |other: usize| at.min(other) + 1..=at.max(other);
        let is_beside = |other: usize| bonds[between(other)].iter().all(|it| matches!(it, Bond::And | Bond::SetOffAnd));
        for (member, letter) in self.uses(entries[at].members.clone()) {
            let has_it = |ranges: Option<usize>| ranges.filter(|it| self.ranges[*it].letters.contains(&letter));
            let reaches = |other: &usize| reach != Reach::Narrow || is_beside(*other);
            let opening = (0..=at).rev().take_while(reaches).find_map(|other| has_it(entries[other].opening));
            // What has been opened ends at `, or`, if what follows closes itself.
            let goes_on = |other: &usize| {
                let joint = entries[*other].joint;
                let is_closed = opening.is_some() && joint.link == Link::Or && joint.is_set_off;
                *other == at || reaches(other) && has_it(entries[*other].opening).is_none() && !is_closed
            };
            let later = (at..entries.len()).take_while(goes_on).find_map(|other| has_it(entries[other].tail));
            let mut earlier =
                (0..at).rev().take_while(|other| reach == Reach::Wide || reach != Reach::Apart && is_beside(*other));
            let earlier = earlier.find_map(|other| has_it(entries[other].tail));
            // In `x = 2k for k ≥ 1 and y = k, or x = k for k ≥ 0`, the range beside it counts.
            let beside = (at..entries.len()).take_while(|it| is_beside(*it)).find_map(|it| has_it(entries[it].tail));
            let tail = if reach == Reach::Wide { later.or(earlier) } else { beside.or(earlier).or(later) };
            if let Some(ranges) = tail.filter(|_| !self.is_covered(member, &letter)) {
                self.covers.push(Cover { member, letter: letter.clone(), ranges });
            }
            opening.map_or(Some(()), |ranges| self.cover_from_before(member, letter, ranges))?;
        }
        Some(())
    }

    /// Adds ranges that came first, unless a nearer one may be meant to replace them.
    fn cover_from_before(&mut self, member: usize, letter: Name, ranges: usize) -> Option<()> {
        let starts = |ranges: usize| self.ranges[ranges].declaration.has_a_lower_bound(&letter);
        let restarts = |nearer: usize| starts(nearer) || self.ranges[nearer].declaration.numbers(&letter).is_some();
        if starts(ranges) && self.ranges_of(member, &letter).any(restarts) {
            return None;
        }
        self.covers.push(Cover { member, letter, ranges });
        Some(())
    }
}

/// The text with the lines below `one of the following` joined by words.
fn as_one_line(text: &str) -> String {
    let Some((operator, lines)) = following(text) else {
        // After `or`, the dash of a line that states something is a bullet.
        let (lines, mut plain) = (text.split("\n- "), String::new());
        for line in lines {
            let is_stated = single_words(line).any(|word| word.is(Role::Relation));
            let is_bullet = plain.is_empty() || is_stated && plain.ends_with(" or ");
            plain.extend([if is_bullet { "" } else { "- " }, line, " "]);
        }
        return plain;
    };
    let joint = |at: usize| match tokens(lines[at]).next() {
        _ if at == 0 => "",
        Some(first) if first.is(Role::Where) || first.spells(&["for"]) => " ",
        _ if operator == Operator::Or => ", or ",
        _ => ", and ",
    };
    (0..lines.len()).map(|at| format!("{}{}", joint(at), lines[at])).collect()
}
