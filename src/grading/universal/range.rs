//! The values over which a question ranges, as points to try: an axis for each variable, and a test of each
//! [`Requirement`] that narrows the range.

use crate::games::induction::{Demand, Requirement, requirements};
use crate::games::solve::Solver;
use crate::language::eval::{Host, Machine, Program};
use crate::language::fault::Fault;
use crate::language::points::{Axis, points};
use crate::language::term::{Clause, Domain, Function, Operator, Pattern, Range, Shape, Term, TermKind, Variable};
use crate::language::value::{Bindings, Name, Sort, Value};
use crate::verdict::Grounds;

#[derive(Debug)]
pub(super) struct QuestionRange {
    pub variables: Vec<Variable>,
    pub names: Vec<Name>,
    /// For a search in order. An ordinal variable has only its finite values here.
    pub axes: Vec<Axis>,
    /// For a wider search, with ordinals.
    pub wide_axes: Vec<Axis>,
    /// Whether the axes hold every value but the infinite ones.
    pub axes_cover_range: bool,
    /// What the ends of the axes rest on.
    pub grounds: Grounds,
    pub sorts: Vec<(Name, Sort)>,
    requirements: Vec<CompiledRequirement>,
}

/// What becomes of one of a question's positions, at the points that meet the requirements before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Unreached,
    OnlyInvalid,
    /// At some point.
    Valid,
}

#[derive(Debug)]
struct CompiledRequirement {
    requirement: Requirement,
    /// Whether the demand is reached, unless it always is. This also works out the positions within a position's
    /// arguments. Only the demanded position narrows the range, so an invalid one here is the question's fault.
    reached: Option<Program>,
    demand: Program,
}

impl CompiledRequirement {
    fn new(requirement: Requirement, names: &[Name]) -> CompiledRequirement {
        let is_game = |term: &Term| matches!(term.kind(), TermKind::Position(..) | TermKind::Game(_));
        let mut reached = requirement.reached_when.clone();
        if let Demand::IsValid(position) = &requirement.demand {
            let nested = position.kind().children().into_iter().filter(|argument| argument.find(is_game).is_some());
            let nested: Vec<Term> = nested.cloned().collect();
            if !nested.is_empty() {
                let nested = Term::new(TermKind::Collection(Shape::List, nested));
                reached = Term::all(&[reached, Term::call(Function::Count, vec![nested]).at_least(&Term::int(0))]);
            }
        }
        let reached = (reached != Term::literal(true)).then(|| Program::new(&reached, names));
        CompiledRequirement { reached, demand: Program::new(requirement.term(), names), requirement }
    }

    fn is_reached(&self, machine: &mut Machine, point: &[Value]) -> Result<bool, Fault> {
        self.reached.as_ref().map_or(Ok(true), |reached| machine.holds(reached, point))
    }

    fn is_met(&self, machine: &mut Machine, point: &[Value]) -> Result<bool, Fault> {
        if !self.is_reached(machine, point)? {
            return Ok(true);
        }
        match self.requirement.demand {
            Demand::Holds(_) => machine.holds(&self.demand, point),
            Demand::IsValid(_) => match machine.run(&self.demand, point) {
                Err(Fault::InvalidPosition(_)) if !point.is_empty() => Ok(false),
                other => other.map(|_| true),
            },
        }
    }
}

impl QuestionRange {
    /// The range of a question about `subject`, whose definitions have been expanded.
    pub fn new(domain: Domain, subject: &Term, solver: &Solver) -> Result<QuestionRange, Fault> {
        let names: Vec<Name> = domain.variables.iter().map(|variable| variable.name.clone()).collect();
        let (axes, wide_axes, sorts, tests) = Default::default();
        let (variables, grounds) = (domain.variables.clone(), Grounds::Computed);
        let mut range = QuestionRange {
            variables,
            names,
            axes,
            wide_axes,
            axes_cover_range: true,
            grounds,
            sorts,
            requirements: tests,
        };
        let mut required = Vec::new();
        for variable in &domain.variables {
            required.extend(range.add_axis(variable, solver)?.map(Requirement::always));
        }
        for requirement in required.into_iter().chain(requirements(domain.condition.as_ref(), subject)) {
            let size = requirement.reached_when.size().saturating_add(requirement.term().size());
            solver.meter().charge(size.saturating_mul(60))?;
            range.requirements.push(CompiledRequirement::new(requirement, &range.names));
        }
        Ok(QuestionRange { grounds: solver.grounds(), ..range })
    }

    /// Gives the condition for lying in the variable's range, if its axis does not say that.
    fn add_axis(&mut self, variable: &Variable, solver: &Solver) -> Result<Option<Term>, Fault> {
        let Variable { name, range } = variable;
        let is_interval = |members: &Term| matches!(members.kind(), TermKind::Binary(Operator::Range, ..));
        let sort = range.sort(|bound| bound.sort_with(&self.sorts, Sort::ANY));
        let wide = match range {
            // Where the bound depends on other variables, each value of its sort is tried against the condition.
            _ if range.bound().is_some_and(|bound| !bound.is_closed()) => {
                self.axes_cover_range &= sort.fits(Sort::INTEGER) || sort.fits(Sort::ORDINAL);
                match (sort.may_be(Sort::NEGATIVE), sort.may_be(Sort::INFINITE)) {
                    (true, _) => Axis::Integers { count: None },
                    (false, true) => Axis::of(&Range::Ordinals, &[], solver)?,
                    (false, false) => Axis::NATURALS,
                }
            }
            Range::In(members) if !is_interval(members) => {
                // `sorted` alone would take a lone value for a collection.
                let each = vec![Clause::For(Pattern::Name(name.clone()), members.clone())];
                let listed = Term::new(TermKind::Comprehension(Shape::List, Term::var(name), each));
                Axis::of_members(&Term::call(Function::Sorted, vec![listed]), &[], solver)?
            }
            _ => Axis::of(range, &[], solver)?,
        };
        let axis = if let Axis::Ordinals(_) = wide { Axis::NATURALS } else { wide.clone() };
        let condition = variable.is_in_bounds().filter(|_| axis.small_count().is_none());
        let sort = match &wide {
            Axis::Interval { low, .. } if *low >= 0.into() => sort & Sort::NATURAL,
            _ => sort,
        };
        self.sorts.push((name.clone(), sort));
        self.wide_axes.push(wide);
        self.axes.push(axis);
        Ok(condition)
    }

    pub fn is_on_axes(&self, point: &[Value]) -> bool {
        self.axes.iter().zip(point).all(|(axis, value)| axis.contains(value))
    }

    /// Whether each variable has a value from its own range, on its axis or not.
    pub fn admits(&self, point: &[Value], solver: &Solver) -> Result<bool, Fault> {
        Ok(first_outside(&self.variables, &self.bindings(point), solver)?.is_none())
    }

    /// Whether a point of the axes lies in the range.
    pub fn contains(&self, machine: &mut Machine, point: &[Value]) -> Result<bool, Fault> {
        for requirement in &self.requirements {
            if !requirement.is_met(machine, point)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Of the requirement at `place`, unless it takes more than the first `most` points to tell.
    pub fn usage(&self, place: usize, axes: &[Axis], most: usize, solver: &Solver) -> Result<Option<Usage>, Fault> {
        let (position, mut machine, mut usage) = (&self.requirements[place], Machine::new(solver), Usage::Unreached);
        'points: for (tried, point) in points(axes).enumerate() {
            if tried == most {
                return Ok(None);
            }
            for earlier in &self.requirements[..place] {
                if !earlier.is_met(&mut machine, &point)? {
                    continue 'points;
                }
            }
            if !position.is_met(&mut machine, &point)? {
                usage = Usage::OnlyInvalid;
            } else if position.is_reached(&mut machine, &point)? {
                return Ok(Some(Usage::Valid));
            }
        }
        Ok(Some(usage))
    }

    pub fn requirements(&self) -> impl Iterator<Item = &Requirement> {
        self.requirements.iter().map(|compiled| &compiled.requirement)
    }

    pub fn bindings(&self, point: &[Value]) -> Bindings {
        self.names.iter().cloned().zip(point.iter().cloned()).collect()
    }
}

/// The first variable whose value `at` a point lies outside its range.
pub(super) fn first_outside<'v>(
    variables: &'v [Variable],
    at: &Bindings,
    solver: &Solver,
) -> Result<Option<&'v Name>, Fault> {
    for (place, Variable { name, range }) in variables.iter().enumerate() {
        if !is_in_range(range, &at[place].1, &at[..place], solver)? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn is_in_range(range: &Range, value: &Value, earlier: &[(Name, Value)], solver: &Solver) -> Result<bool, Fault> {
    let holds = |operator, bound| {
        Ok(solver.evaluate(&Term::literal(value.clone()).binary(operator, bound), earlier)? == Value::Bool(true))
    };
    match range {
        Range::Naturals => Ok(value.is_natural()),
        Range::Ordinals => Ok(value.as_ordinal().is_some()),
        Range::Lists => Ok(Axis::Lists.contains(value)),
        Range::Booleans => Ok(matches!(value, Value::Bool(_))),
        Range::Below(bound) if value.as_ordinal().is_some() => holds(Operator::Less, bound),
        Range::In(members) => holds(Operator::In, members),
        Range::Below(_) | Range::Sort(_) => Ok(false),
    }
}
