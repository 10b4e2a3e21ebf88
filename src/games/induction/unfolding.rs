//! A game's own recurrence as one statement, which a student's proof may cite.
//!
//! Positions keep the shape in which they were written, since a proof compares them as terms.

use super::family::{Form, Piece};
use super::inline::opened;
use super::moves::has_move;
use super::{Theory, Unproved};
use crate::language::term::{
    Binder, Function, GameTerm, Operator, Pattern, Quantifier, Shape, Term, TermKind, Variable,
};
use crate::language::value::{GameId, Name, Sort, Value};
use crate::verdict::Grounds;

/// What the amount of a built-in game's move is called, unless the name is taken.
const NAMES: [&str; 4] = ["a", "k", "c", "j"];

pub(crate) struct Unfolding {
    /// For all valid values, the position is losing iff no move reaches a losing one.
    pub statement: Term,
    /// Whether play is proved to end, and no constant in it is only cited. Otherwise the statement may be contradictory.
    pub is_proved: bool,
}

/// One `Game(…)` of a written sum.
struct Written {
    term: Term,
    pieces: Vec<Piece>,
}

impl Theory<'_> {
    pub fn unfold(&mut self, variables: &[Variable], position: &Term) -> Result<Unfolding, Unproved> {
        for Variable { name, range } in variables {
            self.declare(&Pattern::Name(name.clone()), range.sort(|bound| self.sort_of(bound)));
        }
        let (mut sum, mut misere) = (Vec::new(), false);
        self.summands(position, &mut sum, Some(&mut misere))?;
        let losing = |terms: &[Term]| {
            let position = Term::joined(Operator::Add, terms).expect("a move leaves a position");
            Term::call(
                Function::Losing,
                vec![if misere { Term::call(Function::Misere, vec![position]) } else { position }],
            )
        };
        let terms: Vec<Term> = sum.iter().map(|written| written.term.clone()).collect();
        let (mut conditions, mut all_moves, mut ends) = (Vec::new(), Vec::new(), true);
        for (index, written) in sum.iter().enumerate() {
            for (place, piece) in written.pieces.iter().enumerate() {
                let is_finite = piece.fields.iter().all(|field| !self.sort_of(field).may_be(Sort::INFINITE));
                let is_written = matches!(piece.family.form, Form::Game(GameId::Written(_)));
                ends &= !is_written || is_finite && self.ranking(&piece.family).is_ok();
                for rule in self.moves(piece)? {
                    [piece]
                        .into_iter()
                        .chain(&rule.left)
                        .filter(|_| misere)
                        .try_for_each(|it| it.family.game().allow_misere_play())?;
                    let after = [&terms[..index], &written.after(place, &rule.left)?, &terms[index + 1..]].concat();
                    conditions.push(rule.quantify(Quantifier::Forall, losing(&after).negated()));
                    all_moves.push(rule);
                }
            }
        }
        conditions.splice(..0, misere.then(|| has_move(&all_moves)));
        let pieces: Vec<Piece> = sum.into_iter().flat_map(|written| written.pieces).collect();
        let body = self
            .all_valid(&pieces)?
            .binary(Operator::Implies, &losing(&terms).binary(Operator::Iff, &Term::all(&conditions)));
        let mut taken: Vec<Name> = variables.iter().map(|variable| variable.name.clone()).collect();
        body.find(|term| {
            match term.kind() {
                TermKind::Defined(definition, _) => taken.push(definition.name.to_string().into()),
                TermKind::Literal(Value::Node(name)) => taken.push(name.clone()),
                _ => {}
            }
            false
        });
        let body = readable(&self.plain(&body), &mut taken);
        let close =
            |body, Variable { name, range }: &Variable| Term::quantified(Quantifier::Forall, name, range.clone(), body);
        Ok(Unfolding {
            statement: variables.iter().rev().fold(body, close),
            is_proved: ends && self.known.grounds() == Grounds::Computed,
        })
    }

    /// `misere` may stand only around the whole.
    fn summands(&mut self, term: &Term, sum: &mut Vec<Written>, misere: Option<&mut bool>) -> Result<(), Unproved> {
        match (term.kind(), misere) {
            (TermKind::Call(Function::Misere, inner), Some(misere)) => {
                *misere = true;
                self.summands(&inner[0], sum, None)
            }
            (TermKind::Binary(Operator::Add, a, b), _) => {
                [a, b].into_iter().try_for_each(|it| self.summands(it, sum, None))
            }
            (TermKind::Defined(definition, arguments), misere) => {
                self.summands(&opened(definition, &definition.body, arguments, self.meter)?, sum, misere)
            }
            _ => self.pieces(term).map(|pieces| sum.push(Written { term: term.clone(), pieces })),
        }
    }

    /// The term without the conditions that hold of every value of their variables.
    pub(super) fn plain(&self, term: &Term) -> Term {
        self.plain_under(term, &[])
    }

    /// The sorts on record are not those of the names that are `rebound` around it.
    fn plain_under(&self, term: &Term, rebound: &[Name]) -> Term {
        use Operator::*;
        let own = term.kind().bound_names().into_iter().filter(|name| !name.is_fresh());
        let inner = Vec::from_iter(rebound.iter().cloned().chain(own));
        let term = term.map_children(|child| self.plain_under(child, &inner));
        let (zero, truth) = (Term::int(0), Term::literal(true));
        let is_size = |term: &Term| {
            term.find(|it| {
                !matches!(
                    it.kind(),
                    TermKind::Var(_)
                        | TermKind::Literal(_)
                        | TermKind::Binary(Add | Multiply, ..)
                        | TermKind::Call(Function::Min | Function::Max, _)
                )
            })
            .is_none()
                && !rebound.iter().any(|name| term.mentions(name))
                && self.sort_of(term).fits(Sort::ORDINAL)
        };
        match term.kind() {
            TermKind::Binary(GreaterOrEqual, a, b) | TermKind::Binary(LessOrEqual, b, a) if *b == zero => {
                match a.kind() {
                    _ if is_size(a) => truth,
                    TermKind::Binary(Subtract, a, b) => a.at_least(b),
                    _ => term,
                }
            }
            TermKind::Call(Function::Max, of) if of.len() == 2 && of[1] == zero && is_size(&of[0]) => of[0].clone(),
            // The rules hold for every ordinal, though a description may not.
            TermKind::Binary(Or, _, b) if matches!(b.kind(), TermKind::Abort(_)) => truth,
            TermKind::Binary(And | Implies, a, b) | TermKind::Binary(And, b, a) if *a == truth => b.clone(),
            TermKind::Binary(Implies, a, b) => match b.kind() {
                TermKind::Binary(Implies, c, rest) if is_same(a, c) => a.binary(Implies, rest),
                TermKind::Binary(Implies, c, rest) => a.binary(And, c).binary(Implies, rest),
                _ => term,
            },
            _ => term,
        }
    }
}

/// Whether two conditions are one, perhaps turned round.
pub(super) fn is_same(a: &Term, b: &Term) -> bool {
    let turned = |term: &Term| match term.kind() {
        TermKind::Binary(Operator::GreaterOrEqual, x, y) => y.binary(Operator::LessOrEqual, x),
        _ => term.clone(),
    };
    turned(a) == turned(b)
}

impl Written {
    /// The summands that stand in its place when a move turns one of its pieces into `left`.
    fn after(&self, place: usize, left: &[Piece]) -> Result<Vec<Term>, Unproved> {
        let pieces = [&self.pieces[..place], left, &self.pieces[place + 1..]].concat();
        let own = &self.pieces[place].family;
        let TermKind::Position(game, _) = self.term.kind() else { return Err(Unproved::NotASum(self.term.clone())) };
        let position = |piece: &Piece, fields| {
            let game =
                if piece.family.game() == own.game() { game.clone() } else { GameTerm::Fixed(piece.family.game()) };
            Term::new(TermKind::Position(game, fields))
        };
        let is_heap =
            |piece: &Piece| piece.family.form == own.form && (own.form == Form::UpTo || piece.fields.len() == 1);
        if pieces.is_empty() && !is_heap(&self.pieces[place]) {
            return Ok(vec![Term::new(TermKind::Position(GameTerm::Fixed(GameId::Nim), vec![Term::int(0)]))]);
        } else if pieces.iter().all(is_heap) {
            return Ok(vec![position(
                &self.pieces[place],
                pieces.iter().map(|piece| piece.fields[0].clone()).collect(),
            )]);
        }
        let list = |rows: &[Term]| Term::new(TermKind::Collection(Shape::List, rows.to_vec()));
        let arguments = |piece: &Piece| match (&piece.family.form, &piece.fields[..]) {
            (Form::Hook | Form::Tail, [rows @ .., ones]) => {
                Ok(vec![list(rows).binary(Operator::Add, &list(&[Term::int(1)]).binary(Operator::Multiply, ones))])
            }
            (Form::UpTo, _) => Err(Unproved::VaryingAmounts(self.term.clone())),
            (_, fields) => Ok(fields.to_vec()),
        };
        pieces.iter().map(|piece| Ok(position(piece, arguments(piece)?))).collect()
    }
}

/// Gives each bound variable a name that can be typed, and that hides no other.
fn readable(term: &Term, taken: &mut Vec<Name>) -> Term {
    let TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(old), range }, body) = term.kind() else {
        return term.map_children(|child| readable(child, taken));
    };
    let own = old.to_string();
    let choices = NAMES.iter().filter(|_| {
        own == "k" && !matches!(range.bound().map(Term::kind), Some(TermKind::Binary(Operator::Range, ..)))
    });
    let primed = std::iter::successors(Some(own.clone()), |name| Some(format!("{name}'")));
    let name = choices.map(|name| Name::from(*name)).chain(primed.map(Name::from)).find(|name| !taken.contains(name));
    let name = name.expect("there is no end of primes");
    taken.push(name.clone());
    let body = readable(&body.substitute(&[(old.clone(), Term::var(&name))]), taken);
    taken.pop();
    Term::quantified(*quantifier, &name, range.clone(), body)
}
