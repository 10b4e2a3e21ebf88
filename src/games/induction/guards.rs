//! Writes out the range that a statement's positions give its variables, for a proof, which takes it word for word.

use num_bigint::BigUint;

use super::inline::{inline_games, mentions_games};
use super::statement::{Demand, Requirement, requirements};
use super::unfolding::is_same;
use super::{Theory, Unproved};
use crate::language::term::{GameTerm, Operator, Pattern, Quantifier, Range, Term, TermKind, Variable};
use crate::language::value::{GameId, Ordinal, Sort};
use crate::logic::decide::{Decision, decide};

impl Theory<'_> {
    /// A closed statement, with the condition that its positions are valid unless they surely are. It is `None` if no
    /// value could meet that condition, or it has no place.
    pub fn guarded(&mut self, statement: &Term) -> Result<Option<Term>, Unproved> {
        let (variables, body) = statement.opening(Quantifier::Forall);
        for Variable { name, range } in &variables {
            // A position in a range may narrow the variables before it.
            if range.bound().is_some_and(|bound| !bound.is_closed() && mentions_games(bound)) {
                return Ok(None);
            }
            self.declare(&Pattern::Name(name.clone()), range.sort(|bound| self.sort_of(bound)));
        }
        let (mut known, mut rest) = (Vec::new(), body);
        while let Some((hypothesis, conclusion)) = plain_hypothesis(rest) {
            known.extend(hypothesis.conjuncts());
            rest = conclusion;
        }
        let hypotheses = known.len();
        for Requirement { reached_when, demand } in requirements(None, &inline_games(rest, self.meter)?) {
            let Demand::IsValid(position) = demand else { continue };
            let valid = self.validity_as_written(&position)?;
            let (path, mut needed) =
                (with_consequences([known.clone(), reached_when.conjuncts()].concat()), Vec::new());
            for condition in self.plain(&valid).conjuncts() {
                let given = [&path[..], &needed].concat();
                if !self.surely(&variables, &given, &condition) {
                    if self.surely(&variables, &given, &condition.negated()) {
                        return Ok(None);
                    }
                    needed.push(condition);
                }
            }
            if !needed.is_empty() {
                known.extend(reached_when.implies(&Term::all(&needed)).conjuncts());
            }
        }
        let guard = &known[hypotheses..];
        Ok(Some(if guard.is_empty() { statement.clone() } else { with_guard(statement, rest, guard) }))
    }

    /// This covers games and boards that induction does not.
    fn validity_as_written(&mut self, position: &Term) -> Result<Term, Unproved> {
        let numbers = position.kind().children();
        if let TermKind::Position(GameTerm::Subtraction(amounts), _) = position.kind()
            && numbers.iter().all(|number| self.sort_of(number).fits(Sort::NUMBER))
        {
            let sizes = numbers.iter().map(|number| self.is_size(number, false));
            return Ok(Term::all(&Vec::from_iter(sizes.chain(amounts.iter().map(|it| it.at_least(&Term::int(1)))))));
        }
        let TermKind::Position(GameTerm::Fixed(game), fields) = position.kind() else {
            return self.pieces(position).and_then(|pieces| self.all_valid(&pieces));
        };
        let are_numbers = fields.iter().all(|field| self.sort_of(field).fits(Sort::NUMBER));
        let mut conditions = Vec::from_iter(fields.iter().map(|field| self.is_size(field, game.allows_ordinals())));
        match game {
            GameId::Chomp if are_numbers && fields.len() > 2 => {
                conditions.push(fields[0].at_least(&Term::int(1)));
                conditions.extend(fields.windows(2).map(|rows| rows[0].at_least(&rows[1])));
            }
            GameId::Written(own) if are_numbers && own.nodes.is_empty() && fields.len() % own.fields.len() == 0 => {
                for summand in fields.chunks(own.fields.len()) {
                    let at = Vec::from_iter(own.fields.iter().cloned().zip(summand.iter().cloned()));
                    conditions.extend(self.rules.written(own)?.valid.as_ref().map(|valid| valid.substitute(&at)));
                }
            }
            _ => return self.pieces(position).and_then(|pieces| self.all_valid(&pieces)),
        }
        Ok(Term::all(&conditions))
    }

    /// Whether `condition` is shown to follow from those of the `given` that can be decided.
    fn surely(&self, variables: &[Variable], given: &[Term], condition: &Term) -> bool {
        let is_decidable = |term: &&Term| !mentions_games(term) && decide(variables, term, self.meter).is_ok();
        let follows = |given: &[Term]| {
            matches!(decide(variables, &Term::all(given).implies(condition), self.meter), Ok(Decision::Valid(_)))
        };
        *condition == Term::literal(true)
            || given.iter().any(|known| is_same(known, condition))
            || matches!(condition.kind(), TermKind::Binary(Operator::GreaterOrEqual, a, b) if self.plainly_reaches(a, b))
            || follows(given)
            || follows(&Vec::from_iter(given.iter().filter(is_decidable).cloned()))
            || self.follows_by_order(variables, given, condition)
    }

    /// A sum of ordinals is at least each of its terms.
    fn plainly_reaches(&self, sum: &Term, low: &Term) -> bool {
        match (sum.kind(), low.kind()) {
            _ if is_same(sum, low) => true,
            (TermKind::Literal(a), TermKind::Literal(b)) => a.is_natural() && b.is_natural() && a >= b,
            (TermKind::Binary(Operator::Add, a, b), _) => {
                [a, b].iter().all(|term| self.sort_of(term).fits(Sort::ORDINAL))
                    && (self.plainly_reaches(a, low) || self.plainly_reaches(b, low))
            }
            _ => false,
        }
    }

    /// The decision procedure cannot range over all ordinals, but those below ω^2 can stand in any order that they can.
    fn follows_by_order(&self, variables: &[Variable], given: &[Term], condition: &Term) -> bool {
        let square = Range::Below(Term::literal(Ordinal::monomial(BigUint::from(2u8).into(), 1u8.into())));
        let bounded = variables.iter().map(|Variable { name, range }| Variable {
            name: name.clone(),
            range: if *range == Range::Ordinals { square.clone() } else { range.clone() },
        });
        let claim = Term::all(&Vec::from_iter(given.iter().filter(|it| only_compares(it)).cloned())).implies(condition);
        variables.iter().filter_map(|variable| variable.range.bound()).chain([condition]).all(only_compares)
            && matches!(decide(&Vec::from_iter(bounded), &claim, self.meter), Ok(Decision::Valid(_)))
    }
}

/// Whether a term does nothing but compare variables, naturals and ω.
fn only_compares(term: &Term) -> bool {
    use Operator::{And, Implies, Or};
    let compares = |term: &Term| match term.kind() {
        TermKind::Literal(value) => value.is_natural() || *value == Ordinal::omega().into(),
        TermKind::Binary(operator, ..) => operator.is_comparison() || matches!(operator, And | Or | Implies),
        kind => matches!(kind, TermKind::Var(_) | TermKind::Not(_)),
    };
    term.find(|part| !compares(part)).is_none()
}

/// Conditions with the conclusion of each implication among them whose hypothesis is there too, as a guard's is.
fn with_consequences(mut conditions: Vec<Term>) -> Vec<Term> {
    for condition in conditions.clone() {
        if let TermKind::Binary(Operator::Implies, hypothesis, conclusion) = condition.kind()
            && hypothesis.conjuncts().iter().all(|part| conditions.contains(part))
        {
            conditions.extend(conclusion.conjuncts());
        }
    }
    conditions
}

/// The two sides of an implication whose first has no position in it.
fn plain_hypothesis(term: &Term) -> Option<(&Term, &Term)> {
    let TermKind::Binary(Operator::Implies, hypothesis, conclusion) = term.kind() else { return None };
    (!mentions_games(hypothesis)).then_some((hypothesis, conclusion))
}

/// The statement with a guard on `rest`, which is what follows its opening quantifiers and hypotheses.
fn with_guard(statement: &Term, rest: &Term, guard: &[Term]) -> Term {
    let and =
        |first: &Term, more: &[Term]| more.iter().fold(first.clone(), |all, next| all.binary(Operator::And, next));
    match statement.kind() {
        // So that a proof may assume the statement's own hypothesis first.
        TermKind::Binary(Operator::Implies, hypothesis, last) if statement == rest => {
            and(&and(&guard[0], &guard[1..]), &hypothesis.conjuncts()).implies(last)
        }
        _ if statement == rest => and(&guard[0], &guard[1..]).implies(rest),
        TermKind::Binary(_, hypothesis, last) if last == rest => and(hypothesis, guard).implies(rest),
        TermKind::Binary(_, hypothesis, more) => hypothesis.binary(Operator::Implies, &with_guard(more, rest, guard)),
        TermKind::Quantified(quantifier, binder, body) => {
            Term::new(TermKind::Quantified(*quantifier, binder.clone(), with_guard(body, rest, guard)))
        }
        _ => unreachable!("only quantifiers and hypotheses stand before the rest"),
    }
}
