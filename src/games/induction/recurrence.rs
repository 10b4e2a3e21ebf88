//! Well-founded induction over moves. When play ends, a description that obeys the game's
//! recurrence at every position of a closed family is the truth there.

use super::bound::{exists, least_failure};
use super::family::{Family, Form, Piece};
use super::moves::has_move;
use super::termination::{LineCheck, Ranking, sum_of};
use super::{Theory, Unproved};
use crate::games::rules::WrittenGame;
use crate::language::term::{Function, GameTerm, Operator, Quantifier, Range, Term, TermKind, Variable};
use crate::language::value::{Bindings, Name, Sort};
use crate::logic::decide::{Decision, decide};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Aspect {
    Losing,
    MisereLosing,
    /// Always of one family, since a sum's value is the nim-sum of its parts'.
    Grundy,
}

/// What a description describes: one aspect of a sum with a piece from each family.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Topic {
    pub aspect: Aspect,
    pub families: Vec<Family>,
}

impl Topic {
    pub fn of(aspect: Aspect, pieces: &[Piece]) -> Topic {
        Topic { aspect, families: pieces.iter().map(|piece| piece.family.clone()).collect() }
    }
}

/// A topic's general position. Its variables are fresh, and are printed as the games' own fields.
#[derive(Clone, Debug)]
pub(super) struct Generic {
    pub topic: Topic,
    pub pieces: Vec<Piece>,
    pub variables: Vec<Variable>,
}

impl Generic {
    /// Each variable with the field that stands in its place in `pieces`.
    pub fn bindings(&self, pieces: &[Piece]) -> Vec<(Name, Term)> {
        self.pieces.iter().zip(pieces).flat_map(|(own, other)| own.bindings_to(other)).collect()
    }

    /// The call that asks a solver for the topic's aspect of this position.
    pub fn solver_call(&self) -> Option<Term> {
        let function = if self.topic.aspect == Aspect::Grundy { Function::Grundy } else { Function::Losing };
        Some(Term::call(function, vec![position_term(self.topic.aspect, &self.pieces)?]))
    }
}

impl Theory<'_> {
    /// It is the same at each call, and for each aspect.
    pub(super) fn generic_sum(&mut self, topic: &Topic) -> Generic {
        if let Some(generic) = self.known.generics.get(&topic.families) {
            return Generic { topic: topic.clone(), ..generic.clone() };
        }
        let (pieces, variables): (Vec<_>, Vec<_>) =
            topic.families.iter().map(|family| self.fresh_piece(family)).unzip();
        let generic = Generic { topic: topic.clone(), pieces, variables: variables.concat() };
        self.known.generics.insert(topic.families.clone(), generic.clone());
        generic
    }

    /// The general piece of one family, and its variables.
    pub(super) fn generic(&mut self, family: &Family) -> (Piece, Vec<Variable>) {
        let mut generic = self.generic_sum(&Topic { aspect: Aspect::Losing, families: vec![family.clone()] });
        (generic.pieces.remove(0), generic.variables)
    }

    /// That valid `pieces` are losing in normal play.
    pub(super) fn losing(&mut self, pieces: &[Piece]) -> Result<Term, Unproved> {
        if pieces.len() == 1 || self.is_described(&Topic::of(Aspect::Losing, pieces)) {
            match self.described(Aspect::Losing, pieces) {
                Err(_) if self.is_described(&Topic::of(Aspect::Grundy, pieces)) => {}
                described => return described,
            }
        }
        // Equality needs no binary digits, so two parts also work in Zeckendorf numeration.
        match pieces {
            [left, right] => {
                Ok(self.grundy(std::slice::from_ref(left))?.equals(&self.grundy(std::slice::from_ref(right))?))
            }
            _ => Ok(self.grundy(pieces)?.equals(&Term::int(0))),
        }
    }

    pub(super) fn grundy(&mut self, pieces: &[Piece]) -> Result<Term, Unproved> {
        let values =
            pieces.chunks(1).map(|piece| self.described(Aspect::Grundy, piece)).collect::<Result<Vec<_>, _>>()?;
        Ok(nim_sum(&values))
    }

    pub(super) fn aspect(&mut self, aspect: Aspect, pieces: &[Piece]) -> Result<Term, Unproved> {
        match aspect {
            Aspect::Losing => self.losing(pieces),
            Aspect::Grundy => self.grundy(pieces),
            Aspect::MisereLosing => self.described(aspect, pieces),
        }
    }

    fn described(&mut self, aspect: Aspect, pieces: &[Piece]) -> Result<Term, Unproved> {
        let topic = Topic::of(aspect, pieces);
        let description = self.description(&topic)?;
        let generic = self.generic_sum(&topic);
        self.substituted(&description, &generic.bindings(pieces))
    }

    /// Checks a game's `losing:` line.
    pub fn check_losing(&mut self, game: &WrittenGame, losing: &Term) -> LineCheck {
        let topic = Topic { aspect: Aspect::Losing, families: vec![Family::new(Form::Game(game.id()))] };
        let (general, _) = self.generic(&topic.families[0]);
        let check = self.substituted(losing, &general.bindings()).and_then(|losing| {
            let Decision::Fails(at) = self.establish(&topic, &losing)? else { return Ok(LineCheck::Proved) };
            Ok(LineCheck::FailsAt(self.real_failure(&topic, &losing, at.clone()).unwrap_or(at)))
        });
        check.unwrap_or_else(LineCheck::Unproved)
    }

    /// That the description, at the generic position, is what its own values one move away make it.
    pub(super) fn recurrence(&mut self, generic: &Generic, description: &Term) -> Result<Term, Unproved> {
        if generic.topic.aspect == Aspect::MisereLosing {
            generic.pieces.iter().try_for_each(|piece| piece.family.game().allow_misere_play())?;
        }
        let moves = self.moves_of_sum(&generic.pieces)?;
        let value = self.fresh("value", Sort::ORDINAL);
        let mut reached = Vec::new();
        for rule in &moves {
            let after = self.after_move(generic, description, &rule.left)?;
            let wanted = if generic.topic.aspect == Aspect::Grundy { after.equals(&Term::var(&value)) } else { after };
            reached.push(rule.quantify(Quantifier::Exists, wanted));
        }
        let reached = Term::any(&reached);
        let step = match generic.topic.aspect {
            Aspect::Losing => description.iff(&reached.negated()),
            Aspect::MisereLosing => description.iff(&Term::all(&[has_move(&moves), reached.negated()])),
            Aspect::Grundy => {
                let is_mex = Term::var(&value).below(description).iff(&reached);
                let up_to_it = Range::Below(description.plus(&Term::int(1)));
                Term::all(&[
                    self.is_size(description, true),
                    Term::quantified(Quantifier::Forall, &value, up_to_it, is_mex),
                ])
            }
        };
        let valid: Vec<Term> =
            generic.pieces.iter().map(|piece| self.validity(piece, &piece.fields)).collect::<Result<_, _>>()?;
        Ok(Term::all(&valid).implies(&step))
    }

    /// The topic's aspect of what a move leaves: by the hypothesis within the topic's families,
    /// and by what is already proved outside them.
    fn after_move(&mut self, generic: &Generic, description: &Term, left: &[Piece]) -> Result<Term, Unproved> {
        let topic = &generic.topic;
        let inside = |piece: &Piece| topic.families.contains(&piece.family);
        if left.iter().map(|piece| &piece.family).eq(&topic.families) {
            return self.substituted(description, &generic.bindings(left));
        }
        if topic.aspect == Aspect::Grundy {
            let value = |piece: &[Piece]| match inside(&piece[0]) {
                true => self.substituted(description, &generic.bindings(piece)),
                false => self.grundy(piece),
            };
            return Ok(nim_sum(&left.chunks(1).map(value).collect::<Result<Vec<_>, _>>()?));
        }
        if left.iter().any(inside) {
            return Err(Unproved::Splits);
        }
        self.aspect(topic.aspect, left)
    }

    /// A position where `description` is really wrong, given the least at which its recurrence
    /// fails. Where the recurrence fails and holds at all later positions, it is wrong; a failure
    /// of least rank is such a position.
    pub(super) fn real_failure(
        &mut self,
        topic: &Topic,
        description: &Term,
        least: Bindings,
    ) -> Result<Bindings, Unproved> {
        let generic = self.generic_sum(topic);
        let mut ranks = Vec::new();
        let mut all_sums = true;
        for piece in &generic.pieces {
            match self.ranking(&piece.family)? {
                Ranking::SumOfFields => ranks.push(sum_of(&piece.fields)),
                Ranking::Tuple(components) => {
                    all_sums = false;
                    let (general, _) = self.generic(&piece.family);
                    ranks.extend(self.ranks_at(&components, &general.bindings_to(piece))?);
                }
            }
        }
        if all_sums {
            return Ok(least);
        }
        let recurrence = self.recurrence(&generic, description)?;
        let mut failing = vec![recurrence.negated()];
        // A stated rank is proved natural only where it is needed, at either end of a move.
        let at_an_end = has_move(&self.moves_of_sum(&generic.pieces)?).negated();
        let valid = self.all_valid(&generic.pieces)?;
        if let Decision::Fails(at) =
            decide(&generic.variables, &Term::all(&[valid, at_an_end]).implies(&recurrence), self.meter)?
        {
            return Ok(at);
        }
        for component in ranks.iter().map(|component| component.max(&Term::int(0))) {
            let none_at = |level: &Term| {
                exists(&generic.variables, Term::all(&[Term::all(&failing), component.equals(level)])).negated()
            };
            let level = least_failure(none_at, self.meter)?.ok_or(Unproved::NoLeastFailure)?;
            failing.push(component.equals(&Term::literal(level)));
        }
        let failing = Term::all(&failing);
        match decide(&generic.variables, &failing.negated(), self.meter)? {
            // A fault can pass for a failure, so this one is shown to be true.
            Decision::Fails(at) if matches!(decide(&[], &failing.at(&at), self.meter)?, Decision::Valid(_)) => Ok(at),
            _ => Err(Unproved::NoLeastFailure),
        }
    }
}

pub(super) fn nim_sum(values: &[Term]) -> Term {
    Term::joined(Operator::Xor, values).unwrap_or_else(|| Term::int(0))
}

/// The sum of the pieces, in the kind of play that the aspect is about.
pub(super) fn position_term(aspect: Aspect, pieces: &[Piece]) -> Option<Term> {
    let position = |Piece { family, fields }: &Piece| {
        let position = Term::new(TermKind::Position(GameTerm::Fixed(family.game()), fields.clone()));
        (!matches!(family.form, Form::UpTo | Form::Hook | Form::Tail)).then_some(position)
    };
    let sum = Term::joined(Operator::Add, &pieces.iter().map(position).collect::<Option<Vec<_>>>()?)?;
    Some(if aspect == Aspect::MisereLosing { Term::call(Function::Misere, vec![sum]) } else { sum })
}
