//! Tries a proof's assumed facts on real positions, once a `model` has given their symbols a meaning.
//!
//! A quantifier whose own conditions leave it finitely many values runs over all of them. Any other
//! runs over a sample, so a fact is called false only where no sample could have misled.

use std::cell::Cell;
use std::sync::Arc;

use indexmap::IndexSet;

use crate::games::solve::Solver;
use crate::language::fault::Fault;
use crate::language::term::{Binder, Definition, Function, Operator, Pattern, Quantifier, Range, Term, TermKind};
use crate::language::value::{Bindings, Name, Ordinal, Value};
use crate::logic::proof::Vocabulary;

/// A `forall` tries the naturals below the first, and an `exists` those below the second.
const NATURALS: [i64; 2] = [5, 16];
/// The naturals at which the model's functions give members of a sort.
const SEEDS: i64 = 4;
const MOST_MEMBERS: usize = 400;
const MOST_EXACT: i64 = 1_000;
/// How deeply the meanings of symbols may use each other.
const MOST_NESTING: usize = 16;

#[derive(Debug, PartialEq)]
pub(super) enum Trial {
    /// It held wherever it was tried, and its conditions were met somewhere.
    Held,
    False(Bindings),
    /// It failed here, but perhaps only for want of a larger sample.
    Doubtful(Bindings),
    /// A symbol has no meaning, or no value tried met its conditions.
    Untried,
}

/// A truth value, and whether it is the real one or only that of a sample.
#[derive(Clone, Copy)]
struct Seen {
    truth: bool,
    is_sure: bool,
}

/// The variables that have values so far, from the outermost.
#[derive(Default)]
struct Point {
    values: Bindings,
    ranges: Vec<Range>,
}

impl Point {
    fn with<T>(&mut self, name: &Name, value: Value, range: &Range, look: impl FnOnce(&mut Point) -> T) -> T {
        self.values.push((name.clone(), value));
        self.ranges.push(range.clone());
        let found = look(self);
        self.values.pop();
        self.ranges.pop();
        found
    }
}

pub(super) struct Model<'a> {
    meanings: &'a [Arc<Definition>],
    solver: &'a Solver<'a>,
    members: Vec<(Name, IndexSet<Value>)>,
}

impl<'a> Model<'a> {
    pub fn new(meanings: &'a [Arc<Definition>], vocabulary: &Vocabulary, solver: &'a Solver<'a>) -> Model<'a> {
        let listed =
            |sort: &Name| members_of(&meanings.iter().find(|meaning| meaning.name == *sort)?.body, &[], solver);
        let members =
            vocabulary.sorts().map(|sort| (sort.clone(), listed(sort).into_iter().flatten().collect())).collect();
        let mut model = Model { meanings, solver, members };
        // The second round serves functions that take a member of a sort.
        for (name, parameters, result) in vocabulary.symbols().chain(vocabulary.symbols()) {
            let Some(sort) = model.members.iter().position(|(sort, _)| result == Range::Sort(sort.clone())) else {
                continue;
            };
            let mut points = vec![Vec::new()];
            for range in &parameters {
                let values = model.sample(range, SEEDS);
                let longer = points.iter().flat_map(|point: &Vec<Term>| {
                    values.iter().map(|it| [&point[..], &[Term::literal(it.clone())]].concat())
                });
                points = longer.take(4 * MOST_MEMBERS).collect();
            }
            let value = |point| {
                solver.evaluate(&model.interpret(&Term::new(TermKind::Symbol(name.clone(), point)), 0)?, &[]).ok()
            };
            let values: IndexSet<Value> = points.into_iter().filter_map(value).collect();
            model.members[sort].1.extend(values.into_iter().take(MOST_MEMBERS / 2));
        }
        for (_, members) in &mut model.members {
            for index in 0..MOST_MEMBERS {
                let (Some(Value::Position(position)), true) = (members.get_index(index), members.len() < MOST_MEMBERS)
                else {
                    continue;
                };
                let options = solver.options(position).or_else(|_| solver.winning_moves(position)).unwrap_or_default();
                members.extend(options.into_iter().map(Value::from));
            }
        }
        model
    }

    pub fn try_statement(&self, statement: &Term) -> Trial {
        let (Some(statement), conclusions) = (self.interpret(statement, 0), Cell::new(0)) else {
            return Trial::Untried;
        };
        match self.failure(&named_apart(&statement), &mut Point::default(), true, &conclusions) {
            Some((at, true)) => Trial::False(at),
            Some((at, false)) => Trial::Doubtful(at),
            None if conclusions.get() == 0 => Trial::Untried,
            None => Trial::Held,
        }
    }

    /// The term with each symbol's meaning in its place.
    fn interpret(&self, term: &Term, nesting: usize) -> Option<Term> {
        let term = term.try_map_children(|child| self.interpret(child, nesting).ok_or(())).ok()?;
        let TermKind::Symbol(name, arguments) = term.kind() else { return Some(term) };
        match self.meanings.iter().find(|meaning| meaning.name == *name) {
            Some(_) if nesting == MOST_NESTING => None,
            Some(meaning) => Some(self.interpret(&meaning.body, nesting + 1)?.substitute(&meaning.bindings(arguments))),
            None => [Function::Losing, Function::Winning]
                .into_iter()
                .find(|function| function.name() == &**name && arguments.len() == 1)
                .map(|function| Term::call(function, arguments.clone())),
        }
    }

    /// Values of the leading variables at which it fails, and whether that is sure. Sure failures are preferred.
    fn failure(&self, term: &Term, at: &mut Point, is_sure: bool, conclusions: &Cell<u64>) -> Option<(Bindings, bool)> {
        match term.kind() {
            TermKind::Quantified(Quantifier::Forall, Binder { pattern: Pattern::Name(name), range }, body) => {
                let mut doubt = None;
                for value in self.values(Quantifier::Forall, name, range, body, at).0 {
                    let is_sure = is_sure && self.is_member(&value, range, at);
                    let found = at.with(name, value, range, |at| self.failure(body, at, is_sure, conclusions));
                    match found {
                        Some((_, true)) => return found,
                        _ => doubt = doubt.or(found),
                    }
                }
                doubt
            }
            TermKind::Binary(Operator::Implies, condition, rest) => {
                let met = self.truth(condition, at).filter(|seen| seen.truth)?;
                self.failure(rest, at, is_sure && met.is_sure, conclusions)
            }
            _ => {
                let seen = self.truth(term, at)?;
                conclusions.set(conclusions.get() + 1);
                (!seen.truth).then(|| (at.values.clone(), is_sure && seen.is_sure))
            }
        }
    }

    /// `None` where it has no value, or none that the solver can find.
    fn truth(&self, term: &Term, at: &mut Point) -> Option<Seen> {
        let opposite = |seen: Seen| Seen { truth: !seen.truth, ..seen };
        match term.kind() {
            TermKind::Not(inner) => self.truth(inner, at).map(opposite),
            TermKind::Binary(Operator::And, a, b) => {
                any([a, b].into_iter().map(|it| self.truth(it, at).map(opposite)), true).map(opposite)
            }
            TermKind::Binary(Operator::Or, a, b) => any([a, b].into_iter().map(|it| self.truth(it, at)), true),
            TermKind::Binary(Operator::Implies, a, b) => self.truth(&a.negated().binary(Operator::Or, b), at),
            TermKind::Binary(Operator::Iff, a, b) => {
                let (a, b) = (self.truth(a, at)?, self.truth(b, at)?);
                Some(Seen { truth: a.truth == b.truth, is_sure: a.is_sure && b.is_sure })
            }
            TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(name), range }, body) => {
                let (values, is_all) = self.values(*quantifier, name, range, body, at);
                let turned = |seen| if *quantifier == Quantifier::Forall { opposite(seen) } else { seen };
                let each = values.into_iter().map(|value| {
                    let is_member = self.is_member(&value, range, at);
                    let seen = at.with(name, value, range, |at| self.truth(body, at)).map(turned);
                    let seen = seen.map(|seen| Seen { is_sure: seen.is_sure && (is_member || !seen.truth), ..seen });
                    // A value at which it means nothing is passed over, though it could have been the one.
                    Some(seen.unwrap_or(Seen { truth: false, is_sure: false }))
                });
                any(each, is_all).map(turned)
            }
            _ => self.atom(term, &at.values).ok().map(|truth| Seen { truth, is_sure: true }),
        }
    }

    /// Whether a value that [`Model::values`] gives is surely in the range. A sort has its members' options too.
    fn is_member(&self, value: &Value, range: &Range, at: &Point) -> bool {
        let Range::Sort(sort) = range else { return *range != Range::Lists };
        let leads_to_it = |known: &Value| match (known, value) {
            (Value::Position(from), Value::Position(to)) => self.solver.is_move(from, to) == Ok(true),
            _ => false,
        };
        let mut earlier = at.values.iter().zip(&at.ranges).filter(|(_, own)| *own == range).map(|((_, it), _)| it);
        self.members.iter().any(|(it, members)| it == sort && members.contains(value))
            || earlier.any(|known| known == value || leads_to_it(known))
    }

    /// A position may have infinitely many options, yet one can be recognised.
    fn atom(&self, term: &Term, at: &Bindings) -> Result<bool, Fault> {
        if let TermKind::Binary(Operator::In, to, options) = term.kind()
            && let TermKind::Call(Function::Options, from) = options.kind()
            && let (Value::Position(from), Value::Position(to)) =
                (self.solver.evaluate(&from[0], at)?, self.solver.evaluate(to, at)?)
        {
            return self.solver.is_move(&from, &to);
        }
        self.solver.evaluate(&term.negated(), at).map(|denial| denial == Value::Bool(false))
    }

    /// The values to try for a variable, and whether they are all that matter.
    fn values(
        &self,
        quantifier: Quantifier,
        name: &Name,
        range: &Range,
        body: &Term,
        point: &Point,
    ) -> (Vec<Value>, bool) {
        let variable = Term::var(name);
        let stated = match range {
            Range::Below(limit) => Some(variable.below(limit)),
            Range::In(members) => Some(variable.binary(Operator::In, members)),
            _ => None,
        };
        let condition = match (quantifier, body.opening(Quantifier::Forall)) {
            (Quantifier::Exists, _) => Some(body.clone()),
            (_, (inner, body)) if let TermKind::Binary(Operator::Implies, condition, _) = body.kind() => {
                let bound =
                    inner.iter().filter(|it| it.name != *name && point.values.iter().all(|(own, _)| *own != it.name));
                Some(bound.fold(condition.clone(), |body, it| {
                    Term::quantified(Quantifier::Exists, &it.name, it.range.clone(), body)
                }))
            }
            _ => None,
        };
        let (at, is_from_zero) =
            (point.values.clone(), matches!(range, Range::Naturals | Range::Ordinals | Range::Below(_)));
        let exact =
            stated.iter().chain(&condition).find_map(|condition| self.meeting(name, is_from_zero, condition, &at));
        let mut is_all = exact.is_some() || *range == Range::Booleans;
        let mut values = exact.unwrap_or_else(|| {
            let mut values = self.sample(range, NATURALS[usize::from(quantifier == Quantifier::Exists)]);
            for ((_, value), own) in point.values.iter().zip(&point.ranges) {
                let Value::Position(position) = value else { continue };
                match range {
                    Range::Sort(_) if own == range || values.contains(value) => {
                        values.extend(self.solver.winning_moves(position).into_iter().flatten().map(Value::from))
                    }
                    Range::Sort(_) | Range::Booleans => {}
                    _ => values.extend(position.summands.iter().flat_map(|summand| summand.fields.iter().cloned())),
                }
            }
            Vec::from_iter(IndexSet::<Value>::from_iter(values))
        });
        values.retain(|value| match (&stated, range) {
            (_, Range::Ordinals | Range::Below(_)) if !value.is_natural() && !matches!(value, Value::Ordinal(_)) => {
                false
            }
            (Some(stated), _) => {
                let is_member = self.atom(stated, &[&at[..], &[(name.clone(), value.clone())]].concat());
                // A value that cannot be placed is passed over, though it could have been the one.
                is_all &= is_member.is_ok();
                is_member == Ok(true)
            }
            (_, Range::Naturals) => value.is_natural(),
            _ => true,
        });
        (values, is_all)
    }

    /// Finitely many values, among which is each that meets the condition.
    fn meeting(&self, name: &Name, is_from_zero: bool, condition: &Term, at: &Bindings) -> Option<Vec<Value>> {
        use Operator::*;
        let value = |term: &Term| self.solver.evaluate(term, at).ok();
        let is_it = |term: &Term| term.as_variable() == Some(name);
        match condition.kind() {
            TermKind::Binary(And, a, b) => {
                self.meeting(name, is_from_zero, a, at).or_else(|| self.meeting(name, is_from_zero, b, at))
            }
            TermKind::Binary(Or, a, b) => {
                Some([self.meeting(name, is_from_zero, a, at)?, self.meeting(name, is_from_zero, b, at)?].concat())
            }
            TermKind::Quantified(Quantifier::Exists, binder, body) if !binder.pattern.names().contains(name) => {
                let outer = at.iter().filter(|(other, _)| !binder.pattern.names().contains(other));
                self.meeting(name, is_from_zero, body, &outer.cloned().collect())
            }
            TermKind::Binary(Equal, a, b) | TermKind::Binary(Equal, b, a) if is_it(a) && is_known(b, at) => {
                Some(vec![value(b)?])
            }
            TermKind::Binary(In, a, b) if is_it(a) && is_known(b, at) => members_of(b, at, self.solver),
            TermKind::Binary(Less | LessOrEqual, a, b) | TermKind::Binary(Greater | GreaterOrEqual, b, a)
                if is_from_zero && is_it(a) && is_known(b, at) =>
            {
                Some((0..=value(b)?.as_small().filter(|&limit| limit <= MOST_EXACT)?).map(Value::Int).collect())
            }
            _ => None,
        }
    }

    fn sample(&self, range: &Range, naturals: i64) -> Vec<Value> {
        let infinite = [&[0u32, 1][..], &[1, 1], &[0, 2], &[0, 0, 1]]
            .map(|row| Ordinal::from_coefficients(&Vec::from_iter(row.iter().map(|&it| it.into()))));
        let infinite = infinite.into_iter().chain([Ordinal::monomial(Ordinal::omega(), 1u8.into())]).map(Value::from);
        match range {
            Range::Booleans => vec![false.into(), true.into()],
            Range::Sort(sort) => {
                self.members.iter().filter(|(it, _)| it == sort).flat_map(|(_, all)| all.iter().cloned()).collect()
            }
            Range::Naturals | Range::Lists => (0..naturals).map(Value::Int).collect(),
            Range::Ordinals | Range::Below(_) | Range::In(_) => (0..naturals).map(Value::Int).chain(infinite).collect(),
        }
    }
}

/// Gives each quantifier a name of its own, so that its bound and its body can be tried at one point.
fn named_apart(term: &Term) -> Term {
    let term = term.map_children(named_apart);
    let TermKind::Quantified(quantifier, Binder { pattern: Pattern::Name(name), range }, body) = term.kind() else {
        return term;
    };
    let own = Name::fresh(name);
    Term::quantified(*quantifier, &own, range.clone(), body.substitute(&[(name.clone(), Term::var(&own))]))
}

fn members_of(collection: &Term, at: &[(Name, Value)], solver: &Solver) -> Option<Vec<Value>> {
    match solver.evaluate(&Term::call(Function::Sorted, vec![collection.clone()]), at) {
        Ok(Value::List(members)) => Some(members.to_vec()),
        _ => None,
    }
}

fn is_known(term: &Term, at: &Bindings) -> bool {
    term.free_variables().iter().all(|name| at.iter().any(|(bound, _)| bound == name))
}

/// Whether any of these holds. It stops at the first that surely does, or that has no value.
fn any(each: impl Iterator<Item = Option<Seen>>, is_all: bool) -> Option<Seen> {
    let mut found = Seen { truth: false, is_sure: is_all };
    for seen in each {
        match seen? {
            Seen { truth: true, is_sure: true } => return seen,
            seen => found = Seen { truth: found.truth || seen.truth, is_sure: found.is_sure && seen.is_sure },
        }
    }
    Some(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::syntax::{Scope, parse};
    use crate::meter::Meter;
    use crate::tests::{rules, term};

    #[test]
    fn a_fact_is_false_only_at_values_of_its_own_range() {
        let (rules, meter) = (rules("{}"), Meter::standard());
        let solver = Solver::new(&rules.rulebook, &meter);
        let members = vec![("heap".into(), [-1, 1, 3].into_iter().map(Value::Int).collect())];
        let model = Model { meanings: &[], solver: &solver, members };
        let scope = Scope { sorts: vec!["heap".into()], ..Scope::default() };
        let is_false = |fact| matches!(model.try_statement(&parse(fact, &scope).unwrap()), Trial::False(_));
        assert!(!is_false("not exists h in heap: h = 7"));
        assert!(!is_false("exists h in heap: h < 0"));
        assert!(!is_false("forall h in heap: h in 0..1 implies h = 1"));
        assert!(!is_false("forall a: a > 0 implies exists a < a: a = 0"));
        assert!(is_false("not exists h in heap: h = 3"));
        assert!(is_false("forall n: n < 10 implies n < 7"));
    }

    #[test]
    fn a_budget_that_ends_anywhere_makes_no_true_fact_false() {
        let rules = rules("{}");
        let fact = term("exists k < 9: k = 7", &rules);
        let trial = |steps| {
            let meter = Meter::with_limits(steps, 1 << 20);
            let solver = Solver::new(&rules.rulebook, &meter);
            Model { meanings: &[], solver: &solver, members: vec![] }.try_statement(&fact)
        };
        assert_eq!((0..2000).step_by(7).find(|&steps| matches!(trial(steps), Trial::False(_))), None);
        assert_eq!(trial(2000), Trial::Held);
    }
}
