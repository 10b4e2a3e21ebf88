//! Positions such as `Nim(heaps)`, which have a heap for each member of a list.
//!
//! In normal play the Sprague–Grundy theorem gives their value. Misère play has no such theorem. There, the description
//! that fits Conway's tame games is proved by the recurrence for all lists, or not used.

use super::family::{Family, Form, Piece, entries};
use super::moves::has_move;
use super::recurrence::{Aspect, nim_sum};
use super::{Theory, Unproved};
use crate::language::term::{
    Abort, Clause, Function, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind, Variable,
};
use crate::language::value::{GameId, Name, Sort};

/// A sum with one heap of a game for each member of a list of naturals.
pub(super) struct Heaps {
    game: GameId,
    list: Term,
}

/// The heaps, and a name that stands for any one of them.
struct Each<'h> {
    heaps: &'h Heaps,
    name: Name,
}

impl Heaps {
    fn family(&self) -> Family {
        Family::new(Form::Game(self.game.clone()))
    }
}

impl Each<'_> {
    fn piece(&self) -> Piece {
        Piece { family: self.heaps.family(), fields: vec![Term::var(&self.name)] }
    }

    fn quantify(&self, quantifier: Quantifier, body: Term) -> Term {
        Term::quantified(quantifier, &self.name, Range::In(self.heaps.list.clone()), body)
    }

    fn fold(&self, function: Function, item: Term) -> Term {
        let each = Clause::For(Pattern::Name(self.name.clone()), self.heaps.list.clone());
        Term::call(function, vec![Term::new(TermKind::Comprehension(Shape::List, item, vec![each]))])
    }
}

/// 1 for a heap whose Grundy value is above 1, and otherwise 0.
fn is_large(value: &Term) -> Term {
    value.at_least(&Term::int(2)).choose(&Term::int(1), &Term::int(0))
}

/// A tame sum loses in misère play when it does in normal play, unless no heap is large.
fn tame_losing(nim_sum: &Term, large: &Term) -> Term {
    nim_sum.equals(&large.equals(&Term::int(0)).choose(&Term::int(1), &Term::int(0)))
}

impl Theory<'_> {
    /// The position as heaps of one game, if some of them come from a list that is not written out.
    pub(super) fn heaps(&mut self, position: &Term) -> Result<Option<Heaps>, Unproved> {
        let mut pending = vec![position];
        let (mut games, mut lists, mut is_open) = (Vec::new(), Vec::new(), false);
        while let Some(term) = pending.pop() {
            match term.kind() {
                TermKind::Binary(Operator::Add, a, b) => pending.extend([b, a]),
                TermKind::Position(game, arguments) => {
                    let list = match &arguments[..] {
                        [list] if self.sort_of(list).may_be(Sort::LIST) => list.clone(),
                        _ => Term::new(TermKind::Collection(Shape::List, arguments.clone())),
                    };
                    is_open |= entries(&list, Shape::List).is_none();
                    games.push(game);
                    lists.push(list);
                }
                _ => return Ok(None),
            }
        }
        let list = Term::joined(Operator::Add, &lists)
            .filter(|list| self.sort_of(list).fits(Sort::LIST.holding([Sort::INTEGER])));
        let Some(list) = list.filter(|_| is_open && games.iter().all(|game| *game == games[0])) else {
            return Ok(None);
        };
        let game = self.game_of(games[0])?;
        Ok(if self.rules.is_played_on_heaps(&game) { Some(Heaps { game, list: self.translate(&list)? }) } else { None })
    }

    fn each<'h>(&mut self, heaps: &'h Heaps) -> Each<'h> {
        Each { heaps, name: self.fresh("h", self.sort_of(&heaps.list).members()) }
    }

    pub(super) fn heaps_are_valid(&mut self, heaps: &Heaps) -> Result<Term, Unproved> {
        let each = self.each(heaps);
        let valid = self.heap_is_valid(&each.piece())?;
        let is_plain = valid == Term::literal(true) && heaps.list.as_variable().is_some();
        Ok(if is_plain { valid } else { each.quantify(Quantifier::Forall, valid) })
    }

    /// It leaves out that a natural is a size, since each condition on the members of a list makes a proof dearer.
    fn heap_is_valid(&self, piece: &Piece) -> Result<Term, Unproved> {
        let is_size = |field: &Term| field.as_variable().is_some() && self.sort_of(field).fits(Sort::NATURAL);
        self.validity(piece, if piece.fields.iter().all(is_size) { &piece.fields } else { &[] })
    }

    /// The Grundy value of one heap, or 0 if it is not valid.
    fn value_of(&mut self, piece: &Piece) -> Result<Term, Unproved> {
        let (valid, value) = (self.heap_is_valid(piece)?, self.grundy(std::slice::from_ref(piece))?);
        Ok(if valid == Term::literal(true) { value } else { valid.choose(&value, &Term::int(0)) })
    }

    /// The Grundy value, or whether the heaps are losing in misère play. It has no value where one is not valid.
    pub(super) fn aspect_of_heaps(&mut self, heaps: &Heaps, aspect: Aspect) -> Result<Term, Unproved> {
        let each = self.each(heaps);
        let value = self.value_of(&each.piece())?;
        let mut found = each.fold(Function::NimSum, value.clone());
        if aspect == Aspect::MisereLosing {
            self.establish_tame(&heaps.game)?;
            found = tame_losing(&found, &each.fold(Function::Sum, is_large(&value)));
        }
        Ok(self.heaps_are_valid(heaps)?.choose(&found, &Term::abort(Abort::InvalidPosition)))
    }

    /// That for any heaps of the game, [`tame_losing`] is what its own values one move away make it. Play ends, since it
    /// does in each heap.
    pub(super) fn tame_recurrence(&mut self, game: &GameId) -> Result<(Variable, Term), Unproved> {
        game.allow_misere_play()?;
        let list = Variable { name: self.fresh("heaps", Sort::LIST.holding([Sort::NATURAL])), range: Range::Lists };
        let heaps = Heaps { game: game.clone(), list: Term::var(&list.name) };
        self.ranking(&heaps.family())?;
        let (all, moved) = (self.each(&heaps), self.each(&heaps));
        let value = self.value_of(&all.piece())?;
        let (total, large) = (all.fold(Function::NimSum, value.clone()), all.fold(Function::Sum, is_large(&value)));
        let (moves, before, mut wins) = (self.moves(&moved.piece())?, self.value_of(&moved.piece())?, Vec::new());
        for rule in &moves {
            if rule.left.iter().any(|piece| piece.family != heaps.family()) {
                return Err(Unproved::Splits);
            }
            let after = rule.left.iter().map(|piece| self.value_of(piece)).collect::<Result<Vec<_>, _>>()?;
            let large = after.iter().fold(large.minus(&is_large(&before)), |large, value| large.plus(&is_large(value)));
            let total = nim_sum(&[&[total.clone(), before.clone()], &after[..]].concat());
            wins.push(rule.quantify(Quantifier::Exists, tame_losing(&total, &large)));
        }
        let valid = self.validity(&moved.piece(), &[])?;
        let some = |condition: Term| moved.quantify(Quantifier::Exists, Term::all(&[valid.clone(), condition]));
        let step =
            tame_losing(&total, &large).iff(&Term::all(&[some(has_move(&moves)), some(Term::any(&wins)).negated()]));
        Ok((list, self.heaps_are_valid(&heaps)?.implies(&step)))
    }
}
