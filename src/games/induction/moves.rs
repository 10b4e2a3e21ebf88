//! The moves of a position whose fields are terms: binders and conditions, then what is left.

use std::sync::Arc;

use super::family::{Form, Piece, entries};
use super::inline::opened;
use super::unproved::impartial;
use super::{Theory, Unproved};
use crate::games::rules::{MoveRule, ROOK_BOARD, WrittenGame};
use crate::language::term::{Binder, Clause, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind};
use crate::language::value::{GameId, GameSignature, Name, Sort, Value};

#[derive(Clone, Debug)]
enum MoveClause {
    For(Binder),
    If(Term),
}

/// The moves of one rule. Its clauses ensure that what is left is valid.
#[derive(Clone, Debug)]
pub(super) struct Move {
    clauses: Vec<MoveClause>,
    pub left: Vec<Piece>,
}

impl Move {
    /// That `body` holds for some move, or for every move.
    pub fn quantify(&self, quantifier: Quantifier, body: Term) -> Term {
        let connective = if quantifier == Quantifier::Exists { Operator::And } else { Operator::Implies };
        self.clauses.iter().rev().fold(body, |body, clause| match clause {
            MoveClause::For(binder) => Term::new(TermKind::Quantified(quantifier, binder.clone(), body)),
            MoveClause::If(condition) => condition.binary(connective, &body),
        })
    }
}

pub(super) fn has_move(moves: &[Move]) -> Term {
    Term::any(&moves.iter().map(|rule| rule.quantify(Quantifier::Exists, Term::literal(true))).collect::<Vec<_>>())
}

/// One way through the `if`s of a target: the conditions met, and the value reached.
pub(super) struct Branch {
    pub conditions: Vec<Term>,
    pub value: Term,
}

impl<'a> Theory<'a> {
    pub(super) fn written(&self, signature: &Arc<GameSignature>) -> Result<&'a WrittenGame, Unproved> {
        if !signature.nodes.is_empty() {
            return Err(Unproved::Graph(GameId::Written(signature.clone())));
        }
        impartial(&GameId::Written(signature.clone()))?;
        Ok(self.rules.written(signature)?)
    }

    /// The moves of a sum, each leaving the whole sum that results.
    pub(super) fn moves_of_sum(&mut self, pieces: &[Piece]) -> Result<Vec<Move>, Unproved> {
        let mut all = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            for Move { clauses, left } in self.moves(piece)? {
                self.meter.charge(20 * pieces.len() as u64)?;
                all.push(Move { clauses, left: [&pieces[..index], &left, &pieces[index + 1..]].concat() });
            }
        }
        Ok(all)
    }

    /// The moves of a piece that is known to be valid.
    pub(super) fn moves(&mut self, piece: &Piece) -> Result<Vec<Move>, Unproved> {
        // It lies below a field, or in an interval of naturals.
        let finite = piece.fields.iter().all(|field| !self.sort_of(field).may_be(Sort::INFINITE));
        let name = self.fresh("k", if finite { Sort::NATURAL } else { Sort::ORDINAL });
        let (k, zero, one) = (Term::var(&name), Term::int(0), Term::int(1));
        let each = |range| MoveClause::For(Binder { pattern: Pattern::Name(name.clone()), range });
        let among = |low: &Term, high: &Term| each(Range::In(low.binary(Operator::Range, high)));
        let under = |bound: &Term| each(Range::Below(bound.clone()));
        let to = |clauses: Vec<MoveClause>, fields: &[&Term]| Move {
            clauses,
            left: vec![piece.with(fields.iter().copied().cloned().collect())],
        };
        let split = |whole: &Term, last: &Term| Move {
            clauses: vec![among(&one, last)],
            left: vec![piece.with(vec![k.clone()]), piece.with(vec![whole.minus(&k)])],
        };
        let lower = |field: &Term| vec![under(field)];
        let shorten = |row: &Term| vec![under(row), MoveClause::If(k.at_least(&one))];
        let field = |place: usize| piece.fields.get(place).unwrap_or(&zero);
        let (a, b, c) = (field(0), field(1), field(2));
        Ok(match &piece.family.form {
            Form::TwoRows => vec![to(shorten(a), &[&k, &b.min(&k)]), to(lower(b), &[a, &k])],
            Form::UpTo => vec![to(vec![among(&one, b), MoveClause::If(a.at_least(&k))], &[&a.minus(&k), b])],
            Form::Hook => vec![to(shorten(a), &[&k, b]), to(lower(b), &[a, &k])],
            Form::Tail => vec![
                to(shorten(a), &[&k, &b.min(&k), c]),
                to(shorten(b), &[a, &k, c]),
                to(vec![MoveClause::If(b.at_least(&one))], &[a, &zero, &zero]),
                to(lower(c), &[a, b, &k]),
            ],
            Form::Game(GameId::Chomp) => return Err(Unproved::ChompShape),
            Form::Game(GameId::Rook) => {
                let onward = |field: &Term| vec![among(&field.plus(&one), &Term::int(ROOK_BOARD))];
                vec![to(onward(a), &[&k, b]), to(onward(b), &[a, &k])]
            }
            Form::Game(GameId::Wythoff) => vec![
                to(lower(a), &[&k, b]),
                to(lower(b), &[a, &k]),
                to(vec![among(&one, a), MoveClause::If(b.at_least(&k))], &[&a.minus(&k), &b.minus(&k)]),
            ],
            Form::Game(GameId::Nim) => vec![to(lower(a), &[&k])],
            Form::Game(GameId::Subtraction(amounts)) => {
                let amounts = amounts.iter().map(|&amount| Term::literal(amount));
                amounts.map(|amount| to(vec![MoveClause::If(a.at_least(&amount))], &[&a.minus(&amount)])).collect()
            }
            Form::Game(GameId::GrundysGame) => {
                vec![split(a, &a.minus(&one).binary(Operator::FloorDivide, &Term::int(2)))]
            }
            Form::Game(GameId::Octal(code)) => {
                let mut moves = Vec::new();
                for (taken, digit) in code.digits.iter().enumerate() {
                    let rest = a.minus(&Term::literal(taken));
                    moves.extend((digit & 1 != 0).then(|| to(vec![MoveClause::If(rest.equals(&zero))], &[&zero])));
                    moves.extend((digit & 2 != 0).then(|| to(vec![MoveClause::If(rest.at_least(&one))], &[&rest])));
                    moves.extend((digit & 4 != 0).then(|| split(&rest, &rest.minus(&one))));
                }
                moves
            }
            Form::Game(game @ GameId::Conway) => return Err(Unproved::NotImpartial(game.clone())),
            Form::Game(game @ GameId::Written(signature)) => {
                let rules = self.written(signature)?.moves.iter().map(|rule| self.rule_moves(piece, game, rule));
                rules.collect::<Result<Vec<_>, _>>()?.concat()
            }
        })
    }

    fn rule_moves(&mut self, piece: &Piece, game: &GameId, rule: &MoveRule) -> Result<Vec<Move>, Unproved> {
        let mut terms = rule.clauses.iter().map(Clause::term).chain([&rule.target]);
        if terms.any(|term| term.find_source_of(Sort::INFINITE).is_some()) {
            return Err(Unproved::OrdinalMoves(game.clone()));
        }
        let mut bindings = piece.bindings();
        let mut clauses = Vec::new();
        for clause in &rule.clauses {
            let term = self.substituted(clause.term(), &bindings)?;
            clauses.push(match clause {
                Clause::If(_) => MoveClause::If(term),
                Clause::For(pattern, _) => {
                    let pattern = self.renamed(pattern, self.sort_of(&term).members(), &mut bindings);
                    MoveClause::For(Binder { pattern, range: Range::In(term) })
                }
            });
        }
        let mut moves = Vec::new();
        for Branch { conditions, value } in self.branches(&self.substituted(&rule.target, &bindings)?)? {
            let mut left = match entries(&value, Shape::Tuple) {
                Some(fields) => self.pieces_of(game, &fields)?,
                None if self.sort_of(&value).may_be(Sort::POSITION) => self.pieces(&value)?,
                // In a rule, a list is one field and not several heaps.
                None if self.sort_of(&value).may_be(Sort::LIST) => {
                    return Err(Unproved::NotANumber { field: value, game: game.clone() });
                }
                None => self.pieces_of(game, &[value])?,
            };
            let mut clauses = clauses.clone();
            clauses.extend(conditions.into_iter().map(MoveClause::If));
            for next in &mut left {
                let sizes = if next.family.form == piece.family.form { &piece.fields[..] } else { &[] };
                clauses.push(MoveClause::If(self.validity(next, sizes)?));
                let keeps_pins =
                    piece.family.pinned.iter().all(|(place, _)| next.fields.get(*place) == piece.fields.get(*place));
                if next.family.form == piece.family.form && keeps_pins {
                    next.family = piece.family.clone();
                }
            }
            moves.push(Move { clauses, left });
        }
        Ok(moves)
    }

    /// Gives a pattern fresh names, and lets them hide any field that has the same name.
    fn renamed(&mut self, pattern: &Pattern, sort: Sort, bindings: &mut Vec<(Name, Term)>) -> Pattern {
        match pattern {
            Pattern::Tuple(parts) => {
                Pattern::Tuple(parts.iter().map(|part| self.renamed(part, sort.members(), bindings)).collect())
            }
            Pattern::Name(name) => {
                let fresh = self.fresh(name, sort);
                bindings.retain(|(bound, _)| bound != name);
                bindings.push((name.clone(), Term::var(&fresh)));
                Pattern::Name(fresh)
            }
        }
    }

    /// Opens the `if`s and definitions around the tuples and positions of a target.
    pub(super) fn branches(&self, target: &Term) -> Result<Vec<Branch>, Unproved> {
        self.meter.charge(target.size())?;
        let is_compound = || self.sort_of(target).may_be(Sort::TUPLE | Sort::LIST | Sort::POSITION);
        match target.kind() {
            TermKind::If(condition, then, otherwise) if is_compound() => {
                let mut all = Vec::new();
                for (condition, branch) in [(condition.clone(), then), (condition.negated(), otherwise)] {
                    for mut inner in self.branches(branch)? {
                        inner.conditions.insert(0, condition.clone());
                        all.push(inner);
                    }
                }
                Ok(all)
            }
            TermKind::Defined(definition, arguments) if is_compound() => {
                self.branches(&opened(definition, &definition.body, arguments, self.meter)?)
            }
            _ => Ok(vec![Branch { conditions: vec![], value: target.clone() }]),
        }
    }

    /// Narrows a piece's family to its constant fields, where no move changes them.
    pub(super) fn pinned(&mut self, mut piece: Piece) -> Piece {
        let constant = |(place, field): (usize, &Term)| match field.kind() {
            TermKind::Literal(value) if value.is_natural() => Some((place, value.clone())),
            _ => None,
        };
        let constants: Vec<(usize, Value)> = piece.fields.iter().enumerate().filter_map(constant).collect();
        if constants.is_empty()
            || !matches!(&piece.family.form, Form::Game(GameId::Written(game)) if game.fields.len() > 1)
        {
            return piece;
        }
        let (generic, _) = self.generic(&piece.family);
        let Ok(moves) = self.moves(&generic) else { return piece };
        let successors = || moves.iter().flat_map(|rule| &rule.left).filter(|next| next.family == generic.family);
        piece.family.pinned = constants;
        piece.family.pinned.retain(|&(place, _)| successors().all(|next| next.fields[place] == generic.fields[place]));
        piece
    }
}
