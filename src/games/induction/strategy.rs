//! Proves that a strategy moves from every winning position to a losing one.

use super::family::{Form, Piece, in_order};
use super::moves::{Branch, Move, has_move};
use super::recurrence::Aspect;
use super::termination::sum_of;
use super::translate::Query;
use super::{Theory, Unproved};
use crate::language::term::{Quantifier, Term, TermKind, Variable};
use crate::language::value::{GameId, Sort};

/// How a strategy's target is matched with what a move leaves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Matching {
    /// Summand by summand and field by field. This is cheap, and enough for most right answers.
    InPlace,
    /// In any order that the games allow, with empty heaps left out.
    AnyOrder,
}

/// One way through a strategy's `if`s.
struct Choice {
    conditions: Term,
    /// That the target is a position at all.
    valid: Term,
    target: Vec<Piece>,
}

/// A strategy for one pattern of positions.
pub(super) struct Strategy {
    aspect: Aspect,
    pieces: Vec<Piece>,
    moves: Vec<Move>,
    choices: Vec<Choice>,
}

impl Theory<'_> {
    pub(super) fn read_strategy(
        &mut self,
        variables: &[Variable],
        position: &Term,
        strategy: &Term,
    ) -> Result<Strategy, Unproved> {
        let Query { aspect, position, .. } = Query::losing(position);
        let pieces: Vec<Piece> = self.pieces(position)?.into_iter().map(|piece| self.pinned(piece)).collect();
        let moves = self.moves_of_sum(&pieces)?;
        let choices = self.choices(&pieces, &moves, strategy)?;
        if let Err(unknown) = self.aspect(aspect, &pieces) {
            // A strategy that offers no legal move at losing positions describes them.
            let proposal = self.proposal(aspect, &pieces, variables).ok_or(unknown)?;
            let mut stuck = self.follows(&choices, &moves, Matching::InPlace, None)?.negated();
            if aspect == Aspect::MisereLosing {
                stuck = Term::all(&[has_move(&moves), stuck]);
            }
            self.establish(&proposal.generic.topic, &self.in_topic(&proposal, &stuck)?)?;
        }
        Ok(Strategy { aspect, pieces, moves, choices })
    }

    /// That wherever `range` holds and the player must move and can win, the strategy makes a winning move.
    pub(super) fn strategy_wins(
        &mut self,
        strategy: &Strategy,
        range: &Term,
        matching: Matching,
    ) -> Result<Term, Unproved> {
        let Strategy { aspect, pieces, moves, choices } = strategy;
        let mut must_move = vec![range.clone(), self.aspect(*aspect, pieces)?.negated()];
        must_move.extend((*aspect == Aspect::MisereLosing).then(|| has_move(moves)));
        Ok(Term::all(&must_move).implies(&self.follows(choices, moves, matching, Some(*aspect))?))
    }

    /// Whether a position's fields are distinct natural variables and every move keeps its form, so that
    /// play from any instance of it meets only other instances.
    pub fn is_closed_pattern(&mut self, position: &Term) -> bool {
        self.known.sorts.extend(position.free_variables().into_iter().map(|name| (name, Sort::NATURAL)));
        let Ok(pieces) = self.pieces(Query::losing(position).position) else { return false };
        let fields: Vec<&Term> = pieces.iter().flat_map(|piece| &piece.fields).collect();
        let general =
            fields.iter().all(|field| field.as_variable().is_some()) && position.free_variables().len() == fields.len();
        let keeps_form =
            |rule: &Move| rule.left.iter().map(|piece| &piece.family).eq(pieces.iter().map(|piece| &piece.family));
        general && self.moves_of_sum(&pieces).is_ok_and(|moves| moves.iter().all(keeps_form))
    }

    /// That one move leads from one position to the other.
    pub(super) fn reaches(&mut self, from: &Term, to: &Term) -> Result<Term, Unproved> {
        let pieces = self.pieces(from)?;
        let moves = self.moves_of_sum(&pieces)?;
        let choices = self.choices(&pieces, &moves, to)?;
        self.follows(&choices, &moves, Matching::AnyOrder, None)
    }

    fn choices(&mut self, from: &[Piece], moves: &[Move], strategy: &Term) -> Result<Vec<Choice>, Unproved> {
        let mut choices = Vec::new();
        for Branch { conditions, value } in self.branches(strategy)? {
            let value = Query::losing(&value).position;
            let arity: usize = from.iter().map(|piece| piece.fields.len()).sum();
            let target = match (in_order(value), value.kind()) {
                (Some(fields), _) => self.bare_target(from, &fields)?,
                (None, _) if self.sort_of(value).may_be(Sort::POSITION) => self.pieces(value)?,
                (None, TermKind::Index(table, _)) if arity > 1 && has_rows_of(arity, table) => {
                    let entry = |place: usize| Term::new(TermKind::Index(value.clone(), Term::literal(place)));
                    let fields: Vec<Term> = (0..arity).map(entry).collect();
                    self.bare_target(from, &fields)?
                }
                (None, _) if self.sort_of(value).may_be(Sort::TUPLE | Sort::LIST) => {
                    return Err(Unproved::HeapsOrOne(value.clone()));
                }
                (None, _) => self.bare_target(from, std::slice::from_ref(value))?,
            };
            // With constant amounts, the same game would go by another family.
            let varies = |pieces: &[Piece]| pieces.iter().filter(|piece| piece.family.form == Form::UpTo).count();
            if moves.iter().any(|rule| varies(&rule.left) != varies(&target)) {
                return Err(Unproved::VaryingAmounts(value.clone()));
            }
            let mut valid = Vec::new();
            for piece in &target {
                // Being equal to what a move leaves will make an unordered piece valid.
                valid.extend((!is_unordered(piece)).then(|| self.validity(piece, &[])).transpose()?);
            }
            choices.push(Choice { conditions: Term::all(&conditions), valid: Term::all(&valid), target });
        }
        Ok(choices)
    }

    /// Fields without a game's name belong to the games of the question.
    fn bare_target(&mut self, from: &[Piece], fields: &[Term]) -> Result<Vec<Piece>, Unproved> {
        let game = |piece: &Piece| piece.family.game();
        if from.iter().any(|piece| piece.family.form == Form::UpTo) {
            let ([piece], [heap]) = (from, fields) else { return Err(Unproved::UnassignedFields(fields.to_vec())) };
            return Ok(vec![piece.with(vec![heap.clone(), piece.fields[1].clone()])]);
        }
        if let [first, rest @ ..] = from
            && (rest.is_empty() || (game(first).is_one_heap() && rest.iter().all(|piece| game(piece) == game(first))))
        {
            return self.pieces_of(&game(first), fields);
        }
        let sizes = || from.iter().map(|piece| piece.fields.len());
        if sizes().sum::<usize>() != fields.len() || from.iter().any(|piece| game(piece) == GameId::Chomp) {
            return Err(Unproved::UnassignedFields(fields.to_vec()));
        }
        let mut rest = fields.iter().cloned();
        Ok(from.iter().map(|piece| piece.with(rest.by_ref().take(piece.fields.len()).collect())).collect())
    }

    /// That the strategy's target is one move away and, given an aspect, is losing.
    fn follows(
        &mut self,
        choices: &[Choice],
        moves: &[Move],
        matching: Matching,
        aspect: Option<Aspect>,
    ) -> Result<Term, Unproved> {
        let mut cases = Vec::new();
        for choice in choices {
            let mut ways = Vec::new();
            for rule in moves {
                let same = match matching {
                    Matching::InPlace => same_in_place(&rule.left, &choice.target),
                    Matching::AnyOrder => self.same_sum(&rule.left, &choice.target)?,
                };
                let mut conditions = vec![same];
                conditions.extend(aspect.map(|aspect| self.aspect(aspect, &rule.left)).transpose()?);
                ways.push(rule.quantify(Quantifier::Exists, Term::all(&conditions)));
            }
            cases.push(choice.conditions.implies(&Term::all(&[choice.valid.clone(), Term::any(&ways)])));
        }
        let follows = Term::all(&cases);
        self.meter.charge(follows.size())?;
        Ok(follows)
    }

    /// That every summand but an empty heap occurs equally often in both sums.
    fn same_sum(&mut self, left: &[Piece], right: &[Piece]) -> Result<Term, Unproved> {
        if let ([a], [b]) = (left, right)
            && a.family.form == b.family.form
        {
            let are_empty = [a, b].map(|piece| piece.fields[0].equals(&Term::int(0)));
            let is_of_any_amounts = a.family.form == Form::UpTo;
            return Ok(if is_of_any_amounts {
                Term::any(&[same_piece(a, b), Term::all(&are_empty)])
            } else {
                same_piece(a, b)
            });
        }
        let nodes_per_pair = 8 * left.iter().map(|piece| piece.fields.len() as u64).max().unwrap_or(1).pow(2);
        self.meter
            .hold(((left.len() + right.len()) as u64).pow(2).saturating_mul(nodes_per_pair * super::BYTES_PER_NODE))?;
        let mut conditions = Vec::new();
        for piece in left.iter().chain(right) {
            self.meter.charge(100 * (left.len() + right.len()) as u64)?;
            let mut excuses = Vec::new();
            if let [heap] = &piece.fields[..] {
                let stuck = has_move(&self.moves(&piece.with(vec![Term::int(0)]))?).negated();
                excuses.push(Term::all(&[heap.equals(&Term::int(0)), stuck]));
            }
            excuses.extend((piece.family.form == Form::UpTo).then(|| piece.fields[0].equals(&Term::int(0))));
            let times_in = |sum: &[Piece]| times_true(sum.iter().map(|other| same_piece(piece, other)));
            excuses.push(times_in(left).equals(&times_in(right)));
            conditions.push(Term::any(&excuses));
        }
        Ok(Term::all(&conditions))
    }
}

fn is_unordered(piece: &Piece) -> bool {
    matches!(&piece.family.form, Form::Game(GameId::Written(signature)) if signature.unordered && signature.fields.len() > 1)
}

fn times_true(conditions: impl Iterator<Item = Term>) -> Term {
    sum_of(&conditions.map(|condition| condition.choose(&Term::int(1), &Term::int(0))).collect::<Vec<_>>())
}

fn same_in_place(left: &[Piece], right: &[Piece]) -> Term {
    if left.len() != right.len() {
        return Term::literal(false);
    }
    Term::all(&left.iter().zip(right).map(|(a, b)| same_fields(a, b)).collect::<Vec<_>>())
}

fn same_fields(a: &Piece, b: &Piece) -> Term {
    let (a, b) = if a.family.form == b.family.form { (a.clone(), b.clone()) } else { (a.widened(), b.widened()) };
    if a.family.form != b.family.form {
        return Term::literal(false);
    }
    Term::all(&a.fields.iter().zip(&b.fields).map(|(a, b)| a.equals(b)).collect::<Vec<_>>())
}

fn same_piece(a: &Piece, b: &Piece) -> Term {
    if !is_unordered(a) || a.family.form != b.family.form {
        return same_fields(a, b);
    }
    let times_in = |field: &Term, piece: &Piece| times_true(piece.fields.iter().map(|other| field.equals(other)));
    Term::all(&a.fields.iter().map(|field| times_in(field, a).equals(&times_in(field, b))).collect::<Vec<_>>())
}

/// Whether it is written out, with this many entries in every row.
fn has_rows_of(length: usize, table: &Term) -> bool {
    in_order(table).is_some_and(|rows| rows.iter().all(|row| in_order(row).is_some_and(|row| row.len() == length)))
}
