//! Questions about single positions that are too large to search, or whose moves are too many to list.

use super::family::{Family, Form, Piece};
use super::recurrence::{Aspect, Topic, position_term};
use super::{Theory, Unproved};
use crate::games::discovery::{Describes, SummandShape};
use crate::language::term::{Quantifier, Range, Term, Variable};
use crate::language::value::{Name, Sort, Summand, Value};
use crate::logic::decide::{Decision, decide};

/// Each move is found by a decision of its own, so more than this are left to be listed.
const MOST_MOVES: usize = 64;

fn aspect(describes: Describes) -> Aspect {
    match describes {
        Describes::Outcomes => Aspect::Losing,
        Describes::MisereOutcomes => Aspect::MisereLosing,
        Describes::Values => Aspect::Grundy,
    }
}

fn family(summand: &Summand) -> Family {
    Family::new(Form::Game(summand.game.clone()))
}

/// A summand of a game with a fixed number of fields, which are all naturals.
fn piece(summand: &Summand) -> Piece {
    Piece { family: family(summand), fields: summand.fields.iter().cloned().map(Term::literal).collect() }
}

impl Theory<'_> {
    /// The places of the summand's fields that no move changes.
    pub fn fixed_fields(&mut self, summand: &Summand) -> Vec<usize> {
        self.pinned(piece(summand)).family.pinned.into_iter().map(|(place, _)| place).collect()
    }

    /// A proved description of the sums of these shapes, and its variables. A shape's constants are fixed fields.
    pub fn describe(&mut self, describes: Describes, shapes: &[SummandShape]) -> Result<(Vec<Name>, Term), Unproved> {
        let generic = self
            .generic_sum(&Topic { aspect: aspect(describes), families: shapes.iter().map(pinned_family).collect() });
        let description = self.aspect(generic.topic.aspect, &generic.pieces)?;
        Ok((generic.variables.into_iter().map(|variable| variable.name).collect(), description))
    }

    /// What the moves of a sum leave, where that has the `wanted` value. `None` if they are left to be listed.
    pub fn moves_to(
        &mut self,
        describes: Describes,
        shapes: &[SummandShape],
        sum: &[Summand],
        wanted: &Value,
    ) -> Result<Option<Vec<Vec<Summand>>>, Unproved> {
        let in_family = |(summand, shape)| Piece { family: pinned_family(shape), ..piece(summand) };
        let pieces: Vec<Piece> = sum.iter().zip(shapes).map(in_family).collect();
        let mut found = Vec::new();
        for rule in self.moves_of_sum(&pieces)? {
            // The fields of any other form are not those of its game.
            if rule.left.iter().any(|piece| !matches!(piece.family.form, Form::Game(_))) {
                return Ok(None);
            }
            let fields: Vec<&Term> = rule.left.iter().flat_map(|piece| &piece.fields).collect();
            let mut unknown = |_| Variable { name: self.fresh("field", Sort::NATURAL), range: Range::Naturals };
            let variables: Vec<Variable> = fields.iter().map(&mut unknown).collect();
            let mut conditions: Vec<Term> =
                variables.iter().zip(fields).map(|(it, field)| Term::var(&it.name).equals(field)).collect();
            conditions.push(self.aspect(aspect(describes), &rule.left)?.equals(&Term::literal(wanted.clone())));
            let (reached, first) = (rule.quantify(Quantifier::Exists, Term::all(&conditions)), found.len());
            let mut listed = Vec::new();
            while let Decision::Fails(at) = decide(&variables, &reached.implies(&Term::any(&listed)), self.meter)? {
                // A fault in the rule would pass for a move, so this one is shown to be real.
                if found.len() == MOST_MOVES || !self.is_true(&reached.at(&at))? {
                    return Ok(None);
                }
                listed.push(Term::equalities(&at));
                let mut values = at.into_iter().map(|(_, value)| value);
                let summand =
                    |piece: &Piece| Summand::new(piece.family.game(), values.by_ref().take(piece.fields.len()));
                found.push(rule.left.iter().map(summand).collect());
            }
            // Rules mostly list the least change first.
            found[first..].reverse();
        }
        Ok(Some(found))
    }

    /// Whether one move leads from one sum to the other, if that can be proved either way.
    pub fn is_move(&mut self, from: &[Summand], to: &[Summand]) -> Option<bool> {
        let term = |sum: &[Summand]| position_term(Aspect::Losing, &sum.iter().map(piece).collect::<Vec<_>>());
        let reaches = self.reaches(&term(from)?, &term(to)?).ok()?;
        [true, false].into_iter().find(|&holds| self.is_true(&reaches.equals(&Term::literal(holds))) == Ok(true))
    }

    fn is_true(&self, closed: &Term) -> Result<bool, Unproved> {
        Ok(matches!(decide(&[], closed, self.meter)?, Decision::Valid(_)))
    }
}

fn pinned_family(shape: &SummandShape) -> Family {
    let pinned = shape.fields.iter().enumerate().filter_map(|(place, fixed)| Some((place, fixed.clone()?)));
    Family { pinned: pinned.collect(), ..Family::new(Form::Game(shape.game.clone())) }
}
