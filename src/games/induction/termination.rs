//! Proves that play ends, by a lexicographic ranking function: a tuple of naturals or ordinals that
//! falls, comparing from the left, at every move.
//!
//! When a move leaves several summands of the same family, the rank must fall for each of them. A
//! summand of another family needs that family to end without coming back.

use super::basis::Premise;
use super::bound::strict_bound;
use super::family::{Family, Form, Piece, in_order};
use super::moves::{Move, has_move};
use super::{Theory, Unproved};
use crate::games::rules::WrittenGame;
use crate::language::term::{Operator, Quantifier, Term, Variable};
use crate::language::value::{Bindings, GameId, Name};
use crate::logic::decide::{Decision, decide, decide_any};

/// Differences of two fields are tried as components only in games with this few.
const MOST_FIELDS_FOR_DIFFERENCES: usize = 4;

/// A ranking function, over the variables of its family's general piece.
#[derive(Clone, Debug)]
pub(super) enum Ranking {
    SumOfFields,
    Tuple(Vec<Term>),
}

/// What became of a `decreases:` or `losing:` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LineCheck {
    Proved,
    FailsAt(Bindings),
    Unproved(Unproved),
}

/// A family's generic position, with the moves that stay in the family.
struct Transitions {
    start: Piece,
    variables: Vec<Variable>,
    valid: Term,
    moves: Vec<Move>,
}

/// A statement about one piece that a move leaves.
type Claim<'c> = &'c dyn Fn(&Piece) -> Result<Term, Unproved>;

impl Transitions {
    /// That `claim` holds of whatever any of the moves leaves in the family.
    fn after(&self, moves: &[Move], claim: Claim) -> Result<Term, Unproved> {
        let mut claims = Vec::new();
        for rule in moves {
            let staying = rule.left.iter().filter(|next| next.family == self.start.family);
            let each: Vec<Term> = staying.map(claim).collect::<Result<_, _>>()?;
            claims.push(rule.quantify(Quantifier::Forall, Term::all(&each)));
        }
        Ok(self.valid.implies(&Term::all(&claims)))
    }
}

pub(super) fn sum_of(terms: &[Term]) -> Term {
    Term::joined(Operator::Add, terms).unwrap_or_else(|| Term::int(0))
}

/// That `after` comes before `before`, comparing from the left.
fn falls(after: &[Term], before: &[Term]) -> Term {
    let changing = after.iter().zip(before).filter(|(after, before)| after != before);
    changing.rev().fold(Term::literal(false), |rest, (after, before)| {
        Term::any(&[after.below(before), Term::all(&[after.equals(before), rest])])
    })
}

impl Theory<'_> {
    pub(super) fn ranking(&mut self, family: &Family) -> Result<Ranking, Unproved> {
        if let Some(known) = self.known.rankings.get(family) {
            return known.clone();
        }
        // A game that leads back here while the proof is under way finds this entry, and so fails.
        self.known.rankings.insert(family.clone(), Err(Unproved::MutualRecursion(family.game())));
        let ranking = self.find_ranking(family);
        self.known.rankings.insert(family.clone(), ranking.clone());
        ranking
    }

    /// Checks a game's `decreases:` line.
    pub fn check_decreases(&mut self, game: &WrittenGame, decreases: &Term) -> LineCheck {
        let transitions = self.transitions(&Family::new(Form::Game(game.id())));
        match transitions.and_then(|transitions| {
            let components = self.ranks_at(&components(decreases), &transitions.start.bindings())?;
            Ok(decide(&transitions.variables, &self.tuple_falls(&transitions, &components)?, self.meter)?)
        }) {
            Ok(Decision::Valid(_)) => LineCheck::Proved,
            Ok(Decision::Fails(at)) => LineCheck::FailsAt(at),
            Err(reason) => LineCheck::Unproved(reason),
        }
    }

    fn transitions(&mut self, family: &Family) -> Result<Transitions, Unproved> {
        let (start, variables) = self.generic(family);
        Ok(Transitions { valid: self.validity(&start, &start.fields)?, moves: self.moves(&start)?, start, variables })
    }

    fn find_ranking(&mut self, family: &Family) -> Result<Ranking, Unproved> {
        let transitions = self.transitions(family)?;
        for other in transitions.moves.iter().flat_map(|rule| &rule.left).filter(|next| next.family != *family) {
            self.ranking(&other.family)?;
        }
        let fields = &transitions.start.fields;
        let finite = transitions.variables.iter().all(|variable| variable.range.bound().is_none());
        let by_sum = transitions.after(&transitions.moves, &|next| Ok(sum_falls(&next.fields, fields)))?;
        if finite && self.shows_termination(&transitions, &by_sum)? {
            return Ok(Ranking::SumOfFields);
        }
        if let Form::Game(GameId::Written(signature)) = &family.form
            && let Some(decreases) = &self.written(signature)?.decreases
            && let Ok(stated) = self.ranks_at(&components(decreases), &transitions.start.bindings())
            && let Ok(falling) = self.tuple_falls(&transitions, &stated)
            && let Ok(true) = self.shows_termination(&transitions, &falling)
        {
            return Ok(Ranking::Tuple(stated));
        }
        let from_the_left = transitions.after(&transitions.moves, &|next| Ok(falls(&next.fields, fields)))?;
        if self.shows_termination(&transitions, &from_the_left)? {
            return Ok(Ranking::Tuple(fields.clone()));
        }
        if finite
            && let Some(components) = self.synthesise_ranking(&transitions)?
            && self.shows_termination(&transitions, &self.tuple_falls(&transitions, &components)?)?
        {
            return Ok(Ranking::Tuple(components));
        }
        Err(Unproved::NoRanking(family.game()))
    }

    /// Whether the claim that some rank is `falling` can be proved. If so, it becomes a premise.
    fn shows_termination(&mut self, transitions: &Transitions, falling: &Term) -> Result<bool, Unproved> {
        let Decision::Valid(theorem) = decide_any(&transitions.variables, falling, self.meter)? else {
            return Ok(false);
        };
        self.known.basis.add(Premise::Termination { game: transitions.start.family.game(), theorem });
        Ok(true)
    }

    fn holds_of(&self, transitions: &Transitions, moves: &[Move], claim: Claim) -> Result<bool, Unproved> {
        let decision = decide_any(&transitions.variables, &transitions.after(moves, claim)?, self.meter)?;
        Ok(matches!(decision, Decision::Valid(_)))
    }

    pub(super) fn ranks_at(&self, components: &[Term], fields: &[(Name, Term)]) -> Result<Vec<Term>, Unproved> {
        components.iter().map(|component| self.substituted(component, fields)).collect()
    }

    /// That a tuple holds naturals at both ends of every move, and falls.
    fn tuple_falls(&self, transitions: &Transitions, before: &[Term]) -> Result<Term, Unproved> {
        transitions.after(&transitions.moves, &|next| {
            let after = self.ranks_at(before, &transitions.start.bindings_to(next))?;
            let mut claims: Vec<Term> = before.iter().chain(&after).map(|term| self.is_size(term, false)).collect();
            claims.push(falls(&after, before));
            Ok(Term::all(&claims))
        })
    }

    /// Greedy synthesis of a lexicographic ranking function. The next component is the first candidate
    /// that no remaining rule increases and that some always decrease. Those rules are then dropped.
    fn synthesise_ranking(&mut self, transitions: &Transitions) -> Result<Option<Vec<Term>>, Unproved> {
        let candidates = self.candidate_components(transitions)?;
        let mut remaining = transitions.moves.clone();
        let mut components = Vec::new();
        'rounds: while !remaining.is_empty() {
            for component in &candidates {
                let after = |next: &Piece| self.substituted(component, &transitions.start.bindings_to(next));
                if !self.holds_of(transitions, &remaining, &|next| Ok(component.at_least(&after(next)?)))? {
                    continue;
                }
                let is_lower = |next: &Piece| Ok(after(next)?.below(component));
                let mut undecreased = Vec::new();
                for rule in &remaining {
                    if !self.holds_of(transitions, std::slice::from_ref(rule), &is_lower)? {
                        undecreased.push(rule.clone());
                    }
                }
                if undecreased.len() < remaining.len() {
                    remaining = undecreased;
                    components.push(component.clone());
                    continue 'rounds;
                }
            }
            return Ok(None);
        }
        Ok(Some(components))
    }

    /// The fields and their sum, the distance from each to its bound, and their differences.
    fn candidate_components(&self, transitions: &Transitions) -> Result<Vec<Term>, Unproved> {
        let fields = &transitions.start.fields;
        let mut sizes = fields.clone();
        sizes.extend((fields.len() > 1).then(|| sum_of(fields)));
        let distance = |from: &Term, to: &Term| to.minus(from).max(&Term::int(0));
        let playable = Term::all(&[transitions.valid.clone(), has_move(&transitions.moves)]);
        let mut candidates = sizes.clone();
        for size in &sizes {
            let bound = strict_bound(&transitions.variables, &playable, size, self.meter)?;
            candidates.extend(bound.map(|bound| distance(size, &Term::literal(bound))));
        }
        if fields.len() <= MOST_FIELDS_FOR_DIFFERENCES {
            for (a, b) in fields.iter().flat_map(|a| fields.iter().map(move |b| (a, b))).filter(|(a, b)| a != b) {
                candidates.push(distance(a, &b.plus(&Term::int(1))));
            }
        }
        Ok(candidates)
    }
}

fn components(decreases: &Term) -> Vec<Term> {
    let entries = in_order(decreases);
    entries.unwrap_or_else(|| vec![decreases.clone()])
}

/// That the sum of the fields falls, leaving out those that stay as they are.
fn sum_falls(after: &[Term], before: &[Term]) -> Term {
    let changing = after.iter().cloned().zip(before.iter().cloned()).filter(|(after, before)| after != before);
    let (after, before): (Vec<Term>, Vec<Term>) = changing.unzip();
    sum_of(&after).below(&sum_of(&before))
}
